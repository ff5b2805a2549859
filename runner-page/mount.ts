import type { Routing } from './app/router.js';
import { Workbench } from './app/workbench.js';
import './shell.js';
import type { Shell } from './shell.js';

export interface MountOptions {
  /** The screen to open, such as `/flows/<id>`. */
  route?: string;
  routing?: Routing;
}

/** Fills the viewport with the runner page, in the place of one that was mounted there before. */
export function mountRunner(parent: HTMLElement, { route, routing = 'hash' }: MountOptions = {}): Workbench {
  for (const earlier of parent.querySelectorAll<Shell>('heal-runner')) {
    earlier.app.dispose();
    earlier.remove();
  }
  const app = new Workbench(routing, route);
  const shell = Object.assign(parent.ownerDocument.createElement('heal-runner') as Shell, { app });
  shell.append(app.slot.container);
  parent.append(shell);
  return app;
}
