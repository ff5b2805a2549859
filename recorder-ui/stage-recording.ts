import { documentOf } from '../sdk/dom/frames.js';
import type { Flow } from '../sdk/model/flow.js';
import { HealError } from '../sdk/model/problem.js';
import type { Step } from '../sdk/model/step.js';
import type { Variables } from '../sdk/model/variables.js';
import { keepStartState, newRecording, NO_START_STATE } from '../sdk/record/new-recording.js';
import type { Recorder, RecorderOptions, RecordingState } from '../sdk/record/recorder.js';
import { rememberSecrets } from '../sdk/run/secret-vault.js';
import type { FrameStage } from '../sdk/frame-stage/frame-stage.js';
import * as rrweb from '../sdk/observe/capture/capture.lazy.js';
import { sleep } from '../sdk/runtime/clock.js';
import { diagnose, otherOrigin } from '../sdk/frame-stage/diagnose.js';
import type { PageWatcher } from '../sdk/observe/pages/watch-pages.js';
import { isFrameBusting } from '../sdk/observe/blocked.js';
import { consoleProbe } from '../sdk/observe/console.js';
import { openFrame, openWindow, type TabView } from '../sdk/frame-stage/tab-views.js';
import { ensureRecordingStored } from '../sdk/store/unfinished-recordings.js';
import { DOCK_HEIGHT_PX } from './dock.js';
import { pageSettings } from './page-api.js';
import { RECORDING, recordWithToolbar } from './recording-ui.js';
import * as toolbarPart from './toolbar.lazy.js';
import * as outcomes from '../sdk/record/outcomes.lazy.js';

export interface StageRecordingOptions {
  /** Gets the app's frame, and must have a size. */
  container: HTMLElement;
  url: string;
  /** Unset: the title of the first page. */
  name?: string;
  /** Also keeps the app's calls and their answers. */
  traffic?: boolean;
  /** `auto` uses a frame, and a window if the app refuses that. */
  mode?: 'auto' | 'window';
  testIdAttributes?: readonly string[] | undefined;
  /** Ends the recording as Finish does. */
  signal?: AbortSignal;
  /** Told where the app turned out to run. */
  onOpened?(kind: TabView['kind']): void;
  /** Finish was pressed before any step, so no flow is stored. */
  onEmpty?(): void;
}

export const NOTHING_RECORDED = 'Nothing was recorded, so no flow was stored.';

interface Recording {
  recorder: Recorder;
  /** True for Finish, false for Discard. */
  ended: Promise<boolean>;
}

function record(
  state: RecordingState,
  options: Omit<RecorderOptions, 'outcomes'> & { docked?: boolean },
  signal?: AbortSignal,
): Recording {
  let end: (finished: boolean) => void = () => undefined;
  const ended = new Promise<boolean>((resolve) => (end = resolve));
  const testIdAttributes = options.testIdAttributes ?? pageSettings.testIdAttributes;
  const recorder = recordWithToolbar(state, {
    ...options,
    outcomes,
    testIdAttributes,
    toolbarPart: Promise.resolve(toolbarPart),
    onFinish: () => end(true),
    onDiscard: () => end(false),
  });
  signal?.addEventListener('abort', () => end(recorder.canUndo), { signal: recorder.signal });
  Reflect.set(window, RECORDING, true);
  recorder.signal.addEventListener('abort', () => Reflect.deleteProperty(window, RECORDING));
  return { recorder, ended };
}

/** Waits for the first page. Undefined if the tab shows something that we cannot read. */
async function firstPage({ window }: TabView, { signal }: Recorder): Promise<Document | undefined> {
  for (;;) {
    const page = window.closed ? undefined : documentOf(window);
    if (!page || signal.aborted || (page.URL !== 'about:blank' && page.readyState !== 'loading')) return page;
    await sleep(10);
  }
}

/** Undefined if the app does not run in this kind of view. Then nothing is left of the attempt. */
async function open(
  kind: TabView['kind'],
  url: string,
  options: StageRecordingOptions,
): Promise<(Recording & { view: TabView; title: string }) | undefined> {
  const { container, name = 'New flow', testIdAttributes, signal } = options;
  const viewport = { width: container.clientWidth, height: container.clientHeight - DOCK_HEIGHT_PX };
  const state = { ...newRecording(name, url, viewport), keepsTraffic: options.traffic };
  const kept = await keepStartState(state.head.id, url);
  const view =
    kind === 'frame' ? openFrame(container, url, { marginBottom: DOCK_HEIGHT_PX }) : openWindow(url, viewport);
  let busts = false;
  const errors: PageWatcher = consoleProbe(
    (event) => (busts ||= event.type === 'console' && isFrameBusting(event.text)),
  );
  const watchers = [{ document: errors.document?.bind(errors) }];
  const recording = record(
    state,
    { window: view.window, docked: kind === 'frame', rrweb, testIdAttributes, watchers },
    signal,
  );
  const page = await Promise.race([firstPage(view, recording.recorder), recording.ended.then(() => document)]);
  if (!page || busts) {
    view.close();
    await recording.recorder.discard();
    return undefined;
  }
  if (kind === 'window' && view.window.innerWidth)
    state.head.viewport = { width: view.window.innerWidth, height: view.window.innerHeight };
  if (!kept) recording.recorder.notify(NO_START_STATE);
  return { ...recording, view, title: page.title };
}

/** Opens the app and records from outside it, so that page loads cannot interrupt. Undefined if no flow was stored. */
export async function recordOnStage(options: StageRecordingOptions): Promise<Flow | undefined> {
  const url = new URL(options.url, location.href).href;
  if (new URL(url).origin !== location.origin) {
    const next = "Use the bookmarklet on that site, or serve Heal's folder from it.";
    throw new HealError({ ...otherOrigin(url), what: `${options.url} cannot be recorded from here.`, next });
  }
  let opened = options.mode === 'window' ? undefined : await open('frame', url, options);
  if (!opened && options.mode !== 'window') {
    const problem = await diagnose(url, 'frame');
    // The policy of this page may forbid our asking, too, so a window gets its try unless the app has left the origin.
    if (problem.code === 'cross-origin') throw new HealError(problem);
  }
  opened ??= await open('window', url, options);
  if (!opened) throw new HealError(await diagnose(url, 'window'));

  const { recorder, ended, view, title } = opened;
  options.onOpened?.(view.kind);
  let flow: Flow;
  try {
    const isFinished = await ended;
    if (isFinished && !recorder.canUndo) options.onEmpty?.();
    if (!isFinished || !recorder.canUndo) return void (await recorder.discard());
    flow = await recorder.finish(options.name ?? title);
    rememberSecrets(flow.id, recorder.context.secrets.redactor.values);
  } finally {
    for (const tab of recorder.context.tabs.slice(1)) tab?.close();
    view.close();
  }
  return (await toolbarPart.saveOrOffer(flow, () => ensureRecordingStored(flow))) ? flow : undefined;
}

export interface RecordMoreOptions {
  /** The names of the flow's own secrets, which new ones must not take. */
  secrets?: readonly string[];
  /** The secrets that the replay has typed, and that the page may show. */
  secretValues?: Variables;
  testIdAttributes?: readonly string[] | undefined;
}

/** Records more steps where a replay has stopped. */
export async function recordMore(
  stage: FrameStage,
  { secrets: secretsInUse = [], secretValues = {}, testIdAttributes }: RecordMoreOptions = {},
): Promise<{ steps: Step[]; secrets: string[]; values: Record<string, string> } | undefined> {
  stage.release();
  const { head } = newRecording('', location.href, { width: 1, height: 1 });
  const { recorder, ended } = record(
    { head: { ...head, secrets: [...secretsInUse] }, steps: [] },
    { window: stage.window, stored: false, testIdAttributes },
  );
  recorder.context.secrets.redactor.setAll(secretValues);
  if (!(await ended)) return void (await recorder.discard());
  const { steps, secrets } = await recorder.finish();
  return { steps, secrets, values: recorder.context.secrets.redactor.values };
}
