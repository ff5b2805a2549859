import { onCapture } from '../../dom/patch.js';
import type { Activity } from '../../model/activity.js';
import { requestProbe } from '../../observe/network.js';
import { Observer } from '../../observe/observer.js';
import { LoadState } from '../../observe/pages/load-state.js';
import { watchPages, type PageWatcher } from '../../observe/pages/watch-pages.js';
import { WorkTracker } from '../../observe/work.js';

const INPUTS = ['pointerdown', 'pointermove', 'wheel', 'keydown', 'beforeinput'] as const;

/**
 * Follows what the app in this window is doing, and returns the way to ask. The stage's driver does that too, but it also
 * takes over file choosers and the like, which here belong to the test.
 */
export function watchWork(also: PageWatcher): () => Activity {
  const observer = new Observer();
  const [work, load] = [new WorkTracker(observer), new LoadState(window)];
  const begin = ({ isTrusted }: Event): void => {
    if (!isTrusted) return;
    work.beginInput();
    load.stay();
  };
  const inputs: PageWatcher = { document: (inner, signal) => onCapture(inner, [...INPUTS], begin, signal) };
  const watchers = [also, inputs, work, load, { globals: requestProbe(observer).globals }];
  const lookForNewPage = watchPages(window, watchers, new AbortController().signal, false);
  return () => {
    lookForNewPage();
    const { scripts, ...status } = work.status;
    const loading = load.loading || scripts > 0;
    return { ...status, loading, url: '', navigations: 0, reacted: work.reacted, messages: [], hidden: false };
  };
}
