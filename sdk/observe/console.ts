import { patch } from '../dom/patch.js';
import { messageOf } from '../model/problem.js';
import type { PageEvent } from '../model/run.js';
import type { PageWatcher } from './pages/watch-pages.js';
import { loggedText, watchUncaught } from './uncaught.js';

const LEVELS = ['log', 'info', 'warn', 'error', 'debug'] as const;

function show(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if ('stack' in value && 'message' in value) return messageOf(value);
  try {
    // Apps log whole stores and DOM trees.
    let budget = 200;
    return JSON.stringify(value, (_, item: unknown) => (budget-- > 0 ? item : undefined));
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** Reports what the app logs, and the errors that it does not catch. */
export function consoleProbe(emit: (event: PageEvent & { type: 'console' }, from: Window) => void): PageWatcher {
  return {
    globals(window, signal) {
      for (const level of LEVELS) {
        const report =
          (log: (...args: unknown[]) => void) =>
          (...args: unknown[]) => {
            emit({ type: 'console', level, text: loggedText(args.map(show).join(' ')) }, window);
            log.apply(window.console, args);
          };
        patch(window.console, level, report, signal);
      }
    },
    document: (window, signal) => watchUncaught(window, (event) => emit(event, window), signal),
  };
}
