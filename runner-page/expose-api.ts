import { pageApi } from '../recorder-ui/page-api.js';
import { resolve } from '../sdk/healing/resolve.js';
import { commandApi } from './app/command-api.js';
import { runApi } from './app/run-api.js';
import type { Workbench } from './app/workbench.js';

export function exposeApi(app: Workbench): void {
  Object.assign(window, { heal: { ...pageApi(() => ({ resolve })), run: runApi(app), ...commandApi(app) } });
}
