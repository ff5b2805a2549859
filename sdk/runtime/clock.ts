import pTimeout from 'p-timeout';
import { assetUrl } from './assets.js';
import { serveTimers } from './serve-timers.js';

let worker: Worker | null | undefined;

/** Null where the page's policy allows none. Started only when needed, since a refusal is a policy violation. */
function timerWorker(): Worker | null {
  if (worker !== undefined) return worker;
  try {
    const file = assetUrl('heal-timer-worker.js');
    const source = new Blob([`(${serveTimers.toString()})()`], { type: 'text/javascript' });
    worker = new Worker(file?.startsWith(`${location.origin}/`) ? file : URL.createObjectURL(source));
  } catch {
    worker = null;
  }
  return worker;
}

/** A hidden tab's own timers fire once a second at best; a worker's keep their pace. */
export function sleep(milliseconds: number): Promise<void> {
  return new Promise((wake) => {
    setTimeout(wake, milliseconds);
    if (!document.hidden) return;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      wake();
    };
    timerWorker()?.postMessage(milliseconds, [port2]);
  });
}

/** Asks through our own function, so that the app's patched one does not count this as its work. */
export function nextFrame(view: Window): Promise<void> {
  const frame = new Promise<void>((done) => requestAnimationFrame.call(view, () => done()));
  return pTimeout(frame, { milliseconds: 250, message: false });
}

const waiting: (() => void)[] = [];
let channel: MessageChannel | undefined;

/** The next task, without the delay and the throttling of a timer. */
export function nextTask(): Promise<void> {
  channel ??= new MessageChannel();
  channel.port1.onmessage = () => waiting.shift()?.();
  channel.port2.postMessage(0);
  return new Promise((wake) => waiting.push(wake));
}

/** Lets promise reactions run, as the browser does between two real events. */
export async function microtasks(): Promise<void> {
  for (let turn = 0; turn < 8; turn++) await Promise.resolve();
}
