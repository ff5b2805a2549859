import { windowOf } from '../dom/composed.js';
import { HealError } from '../model/problem.js';
import { sleep } from '../runtime/clock.js';
import { orFail } from './page-failure.js';
import { plainData } from './plain-data.js';

interface Started {
  worker: Worker;
  url: string;
  /** Since the last message to it. */
  answer?: { reply: unknown } | undefined;
  error?: string | undefined;
}

const READY = 'heal:worker-ready';
/** A worker from a URL gives no sign of having started, only of having failed. */
const START_MS = { fromUrl: 250, fromCode: 5000 };

const byPage = new WeakMap<Document, Map<string, Started>>();

function workersOf({ document }: Window): Map<string, Started> {
  const workers = byPage.get(document) ?? new Map<string, Started>();
  byPage.set(document, workers);
  return workers;
}

function workerNamed(view: Window, name: string): Started {
  const started = workersOf(view).get(name);
  if (started) return started;
  const why = 'It was not started, or has ended with its page.';
  throw new HealError({ code: 'invalid-step', what: `There is no worker "${name}".`, why, next: 'Use startWorker.' });
}

export const workerFunctions = {
  startWorker(
    view: Window,
    { name, url, script, module }: { name: string; url?: string | undefined; script: string; module?: boolean },
  ): Promise<void> {
    const next = "Check its code or URL. Where the page's policy forbids blob: workers, give a url.";
    return orFail({ code: 'invalid-step', what: `Could not start the worker "${name}".`, next }, async () => {
      if (workersOf(view).has(name)) throw new Error('One of that name is running.');
      const app = windowOf(view.document.documentElement);
      const code = new app.Blob([`${script}\n;postMessage('${READY}')`], { type: 'text/javascript' });
      const href = url === undefined ? app.URL.createObjectURL(code) : new URL(url, view.document.baseURI).href;
      const worker = new app.Worker(href, { type: module ? 'module' : 'classic' });
      const started: Started = { worker, url: href };
      await new Promise((settled) => {
        worker.onmessage = ({ data }) =>
          data === READY ? settled(true) : (started.answer ??= { reply: plainData(data) });
        worker.onerror = ({ message }) => settled((started.error = message || 'Its script could not be loaded.'));
        void sleep(START_MS[url === undefined ? 'fromCode' : 'fromUrl']).then(settled);
      });
      if (started.error) {
        worker.terminate();
        throw new Error(started.error);
      }
      workersOf(view).set(name, started);
    });
  },

  postToWorker(view: Window, name: string, message: unknown): void {
    const started = workerNamed(view, name);
    started.answer = undefined;
    started.worker.postMessage(message);
  },

  /** Null while it has neither answered nor failed. */
  workerReply(view: Window, name: string): { reply: unknown } | null {
    const started = workerNamed(view, name);
    const { answer = null, error: why } = started;
    started.error = undefined;
    if (answer || !why) return answer;
    throw new HealError({ code: 'invalid-step', what: `The worker "${name}" failed.`, why, next: 'Correct its code.' });
  },

  stopWorker(view: Window, name: string): void {
    workerNamed(view, name).worker.terminate();
    workersOf(view).delete(name);
  },

  listWorkers: (view: Window): { name: string; url: string; error?: string }[] =>
    Array.from(workersOf(view), ([name, { url, error }]) => ({ name, url, ...(error && { error }) })),
};
