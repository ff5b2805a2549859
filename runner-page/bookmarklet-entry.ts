import { OPEN_ROUTE_GLOBAL } from '../recorder-ui/open-runner.js';
import { RECORDING } from '../recorder-ui/recording-ui.js';
import { takeOverPage } from '../recorder-ui/shell.js';
import { recordOnStage } from '../recorder-ui/stage-recording.js';
import { runSettingsOf } from '../sdk/model/preferences.js';
import { problemOf, problemText } from '../sdk/model/problem.js';
import { readPreferences } from '../sdk/store/preferences.js';
import { flowRoute } from './app/router.js';
import type { Workbench } from './app/workbench.js';
import { mountRunner } from './mount.js';

/** The copy of this script that came first. Its custom elements are the page's, so later clicks go to it. */
const LAUNCH = Symbol.for('heal.launch');

let runner: Workbench | undefined;
let recording = false;

function say(surface: HTMLElement, text: string, ...more: Node[]): void {
  const message = Object.assign(document.createElement('p'), { textContent: `${text} `, role: 'status' });
  Object.assign(message.style, { font: '16px/1.6 system-ui', maxWidth: '36em', margin: '20vh auto', padding: '0 1em' });
  message.append(...more);
  surface.append(message);
}

async function record(): Promise<void> {
  runner?.dispose();
  recording = true;
  const container = takeOverPage();
  const onOpened = (kind: string): void => {
    if (kind === 'window') say(container, 'This app refuses a frame, so it is being recorded in a window of its own.');
  };
  try {
    const { testIdAttributes } = runSettingsOf(await readPreferences());
    const flow = await recordOnStage({ container, url: location.href, testIdAttributes, onOpened });
    showRunner(flow ? flowRoute(flow.id) : '/flows');
  } catch (error) {
    const again = Object.assign(document.createElement('button'), { textContent: 'Try again', onclick: record });
    say(container, problemText(problemOf(error)), again);
  } finally {
    recording = false;
  }
}

function showRunner(route: string): void {
  runner?.dispose();
  runner = mountRunner(takeOverPage(), { route, routing: 'memory' });
}

function launch(): void {
  const route = Reflect.get(window, OPEN_ROUTE_GLOBAL) as string | undefined;
  Reflect.deleteProperty(window, OPEN_ROUTE_GLOBAL);
  if (recording || Reflect.get(window, RECORDING)) return;
  if (!/^https?:$/.test(location.protocol))
    alert('Heal records pages that are served over http or https. Open your app, then click it again.');
  else if (location.pathname.endsWith('/heal-runner.html')) location.hash = '/record';
  else if (route) showRunner(route);
  else void record();
}

const first = (Reflect.get(window, LAUNCH) as typeof launch | undefined) ?? launch;
Reflect.set(window, LAUNCH, first);
first();
