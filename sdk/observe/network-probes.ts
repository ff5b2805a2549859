import { documentProbe } from './documents.js';
import { requestProbe } from './network.js';
import type { Observer } from './observer.js';
import type { PageWatcher } from './pages/watch-pages.js';
import { resourceProbe } from './resources.js';
import { socketProbe } from './sockets.js';

/** All of a page's traffic that a script can see. Call `collect` before relying on what has been reported. */
export function networkProbes(
  observer: Observer,
  beginWork?: () => () => void,
): { watchers: PageWatcher[]; collect(): void } {
  const resources = resourceProbe(observer);
  const watchers = [requestProbe(observer), socketProbe(observer), documentProbe(observer, beginWork), resources];
  return { watchers, collect: resources.collect };
}
