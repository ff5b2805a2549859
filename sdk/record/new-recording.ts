import { hereAndNow } from '../flow/clock.js';
import { relativeUrl } from '../model/url.js';
import { FLOW_FORMAT, type Viewport } from '../model/flow.js';
import { newId } from '../util/id.js';
import { readAppState } from '../frame-stage/app-data/app-state.js';
import { folderOf } from '../frame-stage/app-data/cookies.js';
import { saveStartState } from '../store/app-states.js';
import type { RecordingState } from './recorder.js';
import { Secrets } from './secrets.js';

/** A recording that starts by opening `url`. */
export function newRecording(name: string, url: string, { width, height }: Viewport): RecordingState {
  const viewport = { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(height)) };
  const names: string[] = [];
  const secrets = new Secrets(names);
  const args = { url: secrets.url(relativeUrl(url)) };
  return {
    head: {
      format: FLOW_FORMAT,
      id: newId(),
      name,
      viewport,
      recordedAt: hereAndNow(),
      errorsRecorded: true,
      secrets: names,
      steps: [],
    },
    steps: [{ step: { id: newId(), command: 'goto', args }, at: Date.now() }],
    secretValues: secrets.redactor.values,
  };
}

/** Keeps the app's storage as it is now, for replays to start from. False if it could not be kept. */
export function keepStartState(flowId: string, url: string): Promise<boolean> {
  return readAppState(folderOf(url))
    .then((state) => saveStartState(flowId, state))
    .then(
      () => true,
      () => false,
    );
}

export const NO_START_STATE =
  "The app's storage could not be copied, so replays will start from the storage as it is then.";
