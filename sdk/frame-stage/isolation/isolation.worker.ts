import pTimeout from 'p-timeout';
import type { StorageScope } from './prefix-storage.js';
import { prepareWorker, WORKER_PARTS, workerSource } from './workers.js';

declare function importScripts(url: string): void;

/** A module's top-level code may wait for a message. */
const MAX_HOLD_MS = 1000;

// A service worker's URL has no fragment, so this file cannot be made one.
const request = JSON.parse(decodeURIComponent(location.hash.slice(1))) as StorageScope & { url: string; type?: string };
const { url, type, ...scope } = request;
if (new URL(url).origin !== origin) throw new Error('Only a script of this origin is loaded.');
prepareWorker(WORKER_PARTS, { ...scope, loaderUrl: location.href.replace(/#.*/, ''), source: workerSource() }, url);
(self as Partial<typeof self>).postMessage?.('heal:isolated');

if (type === 'module') {
  // The module is not listening yet, so what comes meanwhile is held.
  const [held, holding] = [[] as MessageEvent[], new AbortController()];
  const hold = (event: Event): void => {
    event.stopImmediatePropagation();
    held.push(event as MessageEvent);
  };
  for (const name of ['message', 'connect']) addEventListener(name, hold, { signal: holding.signal });
  const loading = import(/* @vite-ignore */ url).catch(reportError);
  void pTimeout(loading, { milliseconds: MAX_HOLD_MS, message: false }).then(() => {
    holding.abort();
    for (const { type, data, ports, source } of held as MessageEvent<unknown>[])
      dispatchEvent(new MessageEvent(type, { data, ports: [...ports], source }));
  });
} else importScripts(url);
