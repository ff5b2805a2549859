import type { RecordWindow } from '../frame-stage/tools/frame-tools.js';
import { newRecording } from './new-recording.js';
import { Recorder } from './recorder.js';
import * as outcomes from './outcomes.lazy.js';

/** Records a stage's tab from outside, with no toolbar and nothing stored. */
export const recordWindow: RecordWindow = (view, { name, testIdAttributes }) => {
  const state = newRecording(name, view.location.href, { width: view.innerWidth, height: view.innerHeight });
  const recorder = new Recorder(state, { window: view, stored: false, outcomes, testIdAttributes });
  return async () => ({
    flow: await recorder.finish(),
    secrets: Object.values(recorder.context.secrets.redactor.values),
  });
};
