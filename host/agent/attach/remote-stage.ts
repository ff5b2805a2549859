import { setTimeout as sleep } from 'node:timers/promises';
import { FRAME_CAPABILITIES, type Stage } from '../../../sdk/stage/stage.js';
import type { TabConnection } from './tab-connection.js';

/** What `await` and `JSON.stringify` look for on any object. */
const PROBED = new Set(['then', 'toJSON']);

/** Any member that `local` lacks is a method in the tab, or a group of them. */
function forwarding<Local extends object>(tab: TabConnection, local: Local, path: string[]): Local {
  return new Proxy(local, {
    get(_, name): unknown {
      const isLocal = typeof name === 'symbol' || PROBED.has(name) || (!path.length && name in local);
      if (isLocal) return Reflect.get(local, name);
      const inner = [...path, name];
      return forwarding(tab, (...args: unknown[]) => tab.call(inner, args), inner);
    },
  });
}

/** The tab's `BrowserStage`, as seen from Node. */
export function remoteStage(tab: TabConnection): Stage {
  const local: Partial<Stage> = {
    name: 'attached',
    capabilities: FRAME_CAPABILITIES,
    failsWhenHidden: true,
    observer: undefined,
    interceptor: undefined,
    sleep: (milliseconds) => sleep(milliseconds),
    listen(listener) {
      tab.on('event', listener);
      return () => void tab.off('event', listener);
    },
    // Closes the app's pages. The tab stays attached, and the next `goto` opens the app again.
    close: async () => void (await tab.call(['close'], []).catch(() => undefined)),
  };
  return forwarding(tab, local, []) as Stage;
}
