import type { ConsoleEvent, RequestEvent } from '../../model/page-events.js';
import { recordedErrorOf, withErrors } from '../../model/recorded-error.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { earlyErrorsOf, hasRunScripts } from '../../observe/early-errors.js';
import type { Observer } from '../../observe/observer.js';
import { pageEventOf } from '../../observe/page-event.js';
import { watchUncaught } from '../../observe/uncaught.js';
import type { RecorderContext } from '../context.js';

/** Keeps each error of the app with the step before it, so that a replay can tell it from a new one. */
export function recordErrors(context: RecorderContext, observer: Observer): PageWatcher {
  const { stepList, secrets } = context;
  // Only the pages that are there already can have run scripts unseen.
  let isStarting = true;
  queueMicrotask(() => (isStarting = false));

  function note(event: ConsoleEvent | RequestEvent | undefined): void {
    const error = event && recordedErrorOf(event, secrets.redactor.logText);
    const cause = error && context.lastAction;
    if (!cause) return;
    const errors = withErrors(cause.step.errors ?? [], [error]);
    if (errors !== cause.step.errors) stepList.revise(cause, { errors });
  }

  observer.listen((observation) => note(pageEventOf(observation)));
  return {
    document(window, signal) {
      // Not the rest of the console: a patch would show as the source of each line in the browser's tools.
      watchUncaught(window, (event) => observer.emit({ type: 'console', from: window, event }), signal);
      const cause = context.lastAction;
      if (!isStarting || !cause) return;
      const early = earlyErrorsOf(window);
      early?.events.forEach(note);
      if (hasRunScripts(window.document) && cause.step.unwatched !== 'all')
        stepList.revise(cause, { unwatched: early?.complete ? 'dialogs' : 'all' });
    },
  };
}
