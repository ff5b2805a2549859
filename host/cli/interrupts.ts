import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm passes a Ctrl+C on to a process that has had it from the terminal already. */
const ECHO_MS = 500;

/** Aborts at the first interrupt, with the exit code as its reason, so that the command can tidy up. A second one ends the process. */
export function onInterrupt(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const name of SIGNALS) {
    process.on(name, () => {
      const code = 128 + constants.signals[name];
      // Playwright ends its browsers when the process exits.
      if (firstAt && Date.now() - firstAt > ECHO_MS) process.exit(code);
      firstAt ||= Date.now();
      controller.abort(code);
    });
  }
  return controller.signal;
}

export const aborted = (signal: AbortSignal): Promise<void> =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())));
