import { documentOf } from '../sdk/dom/frames.js';
import type { Flow } from '../sdk/model/flow.js';
import { usageError } from '../sdk/model/problem.js';
import {
  clearResumeState,
  frameDepth,
  saveResumeState,
  readResumeState,
  withSteps,
} from '../sdk/record/resume-state.js';
import { keepStartState, newRecording, NO_START_STATE } from '../sdk/record/new-recording.js';
import { Recorder, type RecordingState } from '../sdk/record/recorder.js';
import { loadPart } from '../sdk/runtime/assets.js';
import type { Rrweb } from '../sdk/observe/capture/page-capture.js';
import type { PageWatcher } from '../sdk/observe/pages/watch-pages.js';
import { ensureRecordingStored } from '../sdk/store/unfinished-recordings.js';
import { leaveNotice } from './left-notice.js';
import { RECORDING, recordWithToolbar, type ToolbarPart } from './recording-ui.js';
import type { OutcomePart } from '../sdk/record/actions/outcomes.js';

export interface InPlaceOptions {
  testIdAttributes(): readonly string[] | undefined;
  /** The toolbar's Finish was pressed. */
  onFinished(flow: Flow): void;
  onActive(active: boolean): void;
}

const LOST_POPUP =
  'A tab or pop-up is no longer recorded, since the page that opened it has been left. ' +
  'To go on there, open it again from here, or record with the bookmarklet.';

const NOT_RECORDED_HERE = 'This window is no longer recorded, since the page that opened it has been left.';

const openPopups = ({ context }: Recorder): Document[] =>
  context.tabs.slice(1).flatMap((tab) => (!tab?.closed && documentOf(tab)) || []);

/** Records the page that this script is in, and goes on in the next page that has the script. */
export class InPlaceRecording {
  readonly #options: InPlaceOptions;
  #recorder: Recorder | undefined;
  #starting: Promise<unknown> = Promise.resolve();

  constructor(options: InPlaceOptions) {
    this.#options = options;
  }

  /** Does nothing while a recording is going on. */
  async start({
    name,
    traffic,
    toolbar,
  }: {
    name?: string | undefined;
    traffic?: boolean | undefined;
    toolbar: boolean;
  }): Promise<void> {
    if (!Reflect.get(window, RECORDING) && !readResumeState()) {
      const state = newRecording(name ?? (document.title || 'New flow'), location.href, {
        width: innerWidth,
        height: innerHeight,
      });
      const kept = keepStartState(state.head.id, location.href);
      const recorder = this.#attach({ ...state, keepsTraffic: traffic }, toolbar);
      this.#starting = Promise.all([kept.then((ok) => ok || recorder.notify(NO_START_STATE)), recorder.outcomes.ready]);
    }
    await this.#starting;
  }

  /** Goes on with the recording of the page before, if there was one. */
  resume(): boolean {
    const saved = Reflect.get(window, RECORDING) ? undefined : readResumeState();
    if (!saved) return false;
    this.#starting = withSteps(saved, (state) => {
      const recorder = this.#attach(state, saved.toolbar);
      if (saved.lostPopup) recorder.notify(LOST_POPUP);
    });
    return true;
  }

  async #finish(): Promise<void> {
    const { saveOrOffer } = await loadPart<ToolbarPart>('toolbar');
    if (!this.#recorder) return;
    const flow = await this.stop();
    // The launcher would cover the offer.
    this.#options.onActive(true);
    if (await saveOrOffer(flow, () => ensureRecordingStored(flow))) this.#options.onFinished(flow);
    this.#options.onActive(false);
  }

  async stop(): Promise<Flow> {
    await this.#starting;
    const recorder = this.#recorder;
    if (!recorder)
      throw usageError(
        'There is no recording to stop.',
        'None was started in this tab.',
        'Call heal.record.start() first.',
      );
    this.#recorder = undefined;
    return recorder.finish().finally(() => this.#end());
  }

  #end(): void {
    this.#recorder = undefined;
    clearResumeState();
    this.#options.onActive(false);
  }

  #attach(state: RecordingState, toolbar: boolean): Recorder {
    const popups: PageWatcher = { document: (page) => page === page.top && page !== window && clearResumeState(page) };
    const rrweb = loadPart<Rrweb>('capture');
    const options = {
      window,
      rrweb,
      outcomes: loadPart<OutcomePart>('outcomes'),
      testIdAttributes: this.#options.testIdAttributes(),
      watchers: [popups],
    };
    const onDiscard = (): void => void recorder.discard().finally(() => this.#end());
    const onFinish = (): void => (recorder.canUndo ? void (this.#recorder && this.#finish()) : onDiscard());
    this.#options.onActive(true);
    const recorder = toolbar
      ? recordWithToolbar(state, { ...options, toolbarPart: loadPart('toolbar'), onFinish, onDiscard })
      : new Recorder(state, options);
    const { signal } = recorder;
    this.#recorder = recorder;
    Reflect.set(window, RECORDING, true);
    signal.addEventListener('abort', () => Reflect.deleteProperty(window, RECORDING));

    const about = { depth: frameDepth(), toolbar };
    // Should the tab crash, the steps in IndexedDB are newer than any that were left here.
    saveResumeState({ ...recorder.state, ...about, steps: undefined });
    // Not in the capture phase: the app's own handlers, which may clear sessionStorage, go first.
    addEventListener(
      'pagehide',
      () => {
        const lost = openPopups(recorder);
        recorder.detach();
        saveResumeState({ ...recorder.state, ...about, lostPopup: lost.length > 0 || recorder.notice === LOST_POPUP });
        if (toolbar) for (const page of lost) leaveNotice(page, NOT_RECORDED_HERE);
      },
      { signal },
    );
    return recorder;
  }
}
