// A host runs this in each page of a tab that it records. The recorder ends with its page, so the host keeps the steps.
import type { Step } from '../model/step.js';
import { RECORDER_BINDING, RECORDER_KEY } from '../injected/host/wire.js';
import type { HostedOptions, RecorderBinding } from './hosted-wire.js';
import { newRecording } from './new-recording.js';
import { Recorder } from './recorder.js';
import * as outcomes from './outcomes.lazy.js';

const key = Symbol.for(RECORDER_KEY);
const host = Reflect.get(window, RECORDER_BINDING) as RecorderBinding;

function record({ name, state: earlier, secrets, testIdAttributes }: HostedOptions): void {
  let sent: Step[] = earlier?.steps.map(({ step }) => step) ?? [];
  const state = earlier ?? newRecording(name, location.href, { width: innerWidth, height: innerHeight });
  const recorder = new Recorder(state, { window, stored: false, outcomes, testIdAttributes });
  const { redactor } = recorder.context.secrets;
  redactor.setAll(secrets);

  /** A step that is revised becomes another object. */
  function report(): Promise<unknown> {
    const { steps, state } = recorder;
    const changed = steps.findIndex((step, index) => step !== sent[index]);
    const from = changed < 0 ? steps.length : changed;
    sent = steps;
    return host({ state: { ...state, steps: state.steps.slice(from) }, from, secrets: redactor.values });
  }

  const { signal } = recorder;
  const reportSoon = (): void => queueMicrotask(() => void report());
  recorder.addEventListener('change', reportSoon, { signal });
  // The next page must know whether this one asked to leave.
  (window as Partial<Window>).navigation?.addEventListener('navigate', reportSoon, { signal });
  addEventListener('pagehide', () => (recorder.detach(), Reflect.deleteProperty(window, key)), { signal });
  Reflect.set(window, key, async () => {
    Reflect.deleteProperty(window, key);
    await recorder.finish();
    await report();
  });
  reportSoon();
}

async function begin(): Promise<void> {
  const options = await host();
  if (options && !(key in window)) record(options);
}

// A page that Back brings out of the browser's cache runs no script again.
addEventListener('pageshow', ({ persisted }) => persisted && void begin());
void begin();
