import { appError, errorText, judgeError, type ErrorContext, type ErrorEvent } from '../checks/app-errors.js';
import { commandNamed } from '../commands/catalogue.js';
import type { Flow } from '../model/flow.js';
import { problemOf, type Problem } from '../model/problem.js';
import type { PageEvent } from '../model/run.js';
import type { Step } from '../model/step.js';
import { MAX_WRITE_WAIT_MS } from '../observe/work.js';
import { matchesRoute } from '../stage/tools/routes.js';
import { Deadline, throwIfStopped } from './deadline.js';
import type { RunState } from './run-step.js';
import { surpriseIn } from './step-effects.js';

const POLL_MS = 20;

/** Keeps the app's errors that would fail the run, until a step takes the blame. */
export class ErrorWatch {
  readonly #flow: Flow;
  readonly #run: RunState;
  readonly #context: ErrorContext;
  /** The patterns of requests that the flow itself makes fail. */
  readonly #mocked: string[] = [];
  #failure: ErrorEvent | undefined;
  #suspect: ErrorEvent | undefined;
  #mayHaveLeft = false;
  /** The recorder saw what this step did on its own page, but not how the next one loaded. */
  #leadsToUnwatched = false;
  #timeout: number | undefined;

  constructor(flow: Flow, run: RunState, mask: ErrorContext['mask']) {
    this.#flow = flow;
    this.#run = run;
    const opened = flow.steps.flatMap(({ command, args }) => (command === 'goto' ? String(args.url) : []));
    this.#context = {
      app: [run.baseUrl, ...opened].filter((url) => URL.canParse(url)),
      recorded: flow.steps.flatMap(({ errors = [] }) => errors),
      ignored: run.settings.ignoredErrors ?? [],
      mask,
      watched: !!flow.errorsRecorded,
      simulatedInput: !run.stage.capabilities.has('real-input'),
    };
  }

  beginStep({ command, args, unwatched, warning, timeout }: Step): void {
    this.#timeout = timeout;
    if (command === 'route' && (args.abort || args.status)) this.#mocked.push(String(args.pattern));
    // What the app does during a check is still its answer to the step before.
    if (!unwatched && commandNamed(command)?.access === 'read') return;
    this.#leadsToUnwatched = unwatched === 'all';
    this.#context.watched = !!this.#flow.errorsRecorded;
    this.#mayHaveLeft = warning?.code === 'cross-origin';
  }

  /** True for the error that will fail the step. */
  note(event: PageEvent): boolean {
    if (event.type === 'navigated' && this.#leadsToUnwatched) this.#context.watched = false;
    if (this.#failure || (event.type !== 'console' && event.type !== 'request')) return false;
    if (event.type === 'request' && this.#mocked.some((pattern) => matchesRoute(event.url, pattern))) return false;
    const verdict = judgeError(event, this.#context);
    if (verdict === 'fails') this.#failure = event;
    if (verdict === 'fails-if-blank') this.#suspect ??= event;
    return verdict === 'fails';
  }

  /** A page that is still drawing itself gets a step's time. */
  async #staysBlank(): Promise<boolean> {
    const { stage, settings, signal } = this.#run;
    const [timeout, extendedTimeout] = [this.#timeout ?? settings.timeout, settings.navigationTimeout];
    const deadline = new Deadline({ stage, signal, timeout, extendedTimeout, emit: (event) => this.#run.emit(event) });
    while (await stage.call('isBlank').catch(() => false)) if (!(await deadline.pause())) return true;
    return false;
  }

  /** For a step that has passed so far. */
  async takeProblem(): Promise<Problem | undefined> {
    const suspect = this.#suspect;
    this.#suspect = undefined;
    const blanked = !this.#failure && suspect && (await this.#staysBlank());
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) return appError(failure, 'fails', this.#context);
    return blanked ? appError(suspect, 'fails-if-blank', this.#context) : undefined;
  }

  /** For a step that has failed by itself. An error is often why. */
  takeNotes(): string[] {
    const thrown = this.#failure?.type === 'console' ? this.#failure : this.#suspect;
    this.#failure = this.#suspect = undefined;
    return thrown ? [errorText(thrown)] : [];
  }

  /** After the last step, no other would notice what the app does late. */
  async awaitLastWork(): Promise<Problem | undefined> {
    const { stage, signal } = this.#run;
    const events: PageEvent[] = [];
    const stopListening = stage.listen((event) => event.type === 'dialog' && events.push(event));
    try {
      const end = performance.now() + MAX_WRITE_WAIT_MS;
      let activity = await stage.activity();
      while (activity.unfinished && !this.#failure && performance.now() < end) {
        throwIfStopped(signal);
        await stage.sleep(POLL_MS);
        activity = await stage.activity();
        if (!activity.unfinished) await stage.settle();
      }
      // A stage in the page cannot read the browser's own error page, and says why when it is asked.
      if (activity.navigations) await stage.call('url');
    } catch (error) {
      const problem = problemOf(error);
      const isLost = /^(navigation-failed|framing-refused)$/.test(problem.code) && !this.#mayHaveLeft;
      if (isLost || problem.code === 'stopped') return problem;
    } finally {
      stopListening();
    }
    return surpriseIn(events);
  }
}
