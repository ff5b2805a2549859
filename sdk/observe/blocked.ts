import { patch } from '../dom/patch.js';
import { messageOf, type Problem } from '../model/problem.js';
import type { PageWatcher } from './pages/watch-pages.js';

export const USE_REAL_INPUT = 'Run this flow with real input, on the Playwright stage: `heal run`.';

type Gated = Record<string, (...args: unknown[]) => Promise<unknown>>;

const needsRealInput = (feature: string, why: string): Problem => ({
  code: 'needs-real-input',
  what: `The app tried to use ${feature}, and the browser refused.`,
  why: `It allows that only after a real click or key press, and a replay in the page can only simulate those. (${why})`,
  next: USE_REAL_INPUT,
});

/** Notices what the browser refuses to an app that is framed or gets simulated input, so that the step does not pass. */
export function blockedProbe(report: (problem: Problem) => void): PageWatcher {
  return {
    globals(window, signal) {
      const gated: [owner: unknown, methods: string[], feature: string][] = [
        [window.navigator.clipboard, ['writeText', 'write', 'readText', 'read'], 'the clipboard'],
        [window.Element.prototype, ['requestFullscreen'], 'full screen'],
        [window.navigator, ['share'], 'the share sheet'],
        [window, ['showOpenFilePicker', 'showSaveFilePicker', 'showDirectoryPicker'], 'a file picker'],
      ];
      for (const [owner, methods, feature] of gated) {
        const watch = (original: Gated[string]): Gated[string] =>
          function (this: unknown, ...args) {
            return original.apply(this, args).catch((error: unknown) => {
              report(needsRealInput(feature, messageOf(error)));
              throw error;
            });
          };
        if (owner) for (const method of methods) patch(owner as Gated, method, watch, signal);
      }
      patch(
        window.Document.prototype,
        'execCommand',
        (exec) =>
          function (this: Document, command, ...rest) {
            const done = exec.call(this, command, ...rest);
            if (!done && /^(copy|cut)$/i.test(command)) report(needsRealInput('the clipboard', `"${command}" failed.`));
            return done;
          },
        signal,
      );
    },
  };
}

/** Whether an uncaught error says that the frame's sandbox stopped the app from replacing the runner page. */
export const isFrameBusting = (errorText: string): boolean =>
  /permission to navigate|Location\.(href|replace|assign).*(insecure|Access to)/i.test(errorText);

export const inForeignFrame = (name: string): Problem => ({
  code: 'cross-origin',
  what: `Could not reach ${name}.`,
  why: 'Its frame shows a page from another origin, or did not load.',
  next: USE_REAL_INPUT,
});
