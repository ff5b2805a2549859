import type { ConsoleEvent, RequestEvent } from '../../model/page-events.js';
import { recordedErrorOf, withErrors } from '../../model/recorded-error.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { earlyErrorsOf, hasRunScripts } from '../../observe/early-errors.js';
import { networkProbe } from '../../observe/network.js';
import { watchUncaught } from '../../observe/uncaught.js';
import type { RecorderContext } from '../context.js';

/** Keeps each error of the app with the step before it, so that a replay can tell it from a new one. */
export function recordErrors(context: RecorderContext): PageWatcher {
  const { stepList, secrets } = context;
  // Only the pages that are there already can have run scripts unseen.
  let isStarting = true;
  queueMicrotask(() => (isStarting = false));

  function note(event: ConsoleEvent | RequestEvent): void {
    const cause = context.lastAction;
    const error = recordedErrorOf(event, secrets.redactor.logText);
    if (!cause || !error) return;
    const errors = withErrors(cause.step.errors ?? [], [error]);
    if (errors !== cause.step.errors) stepList.revise(cause, { errors });
  }

  const network = networkProbe(note);
  return {
    ...network,
    document(window, signal) {
      network.document?.(window, signal);
      watchUncaught(window, note, signal);
      const cause = context.lastAction;
      if (!isStarting || !cause) return;
      const early = earlyErrorsOf(window);
      early?.events.forEach(note);
      if (hasRunScripts(window.document) && cause.step.unwatched !== 'all')
        stepList.revise(cause, { unwatched: early?.complete ? 'dialogs' : 'all' });
    },
  };
}
