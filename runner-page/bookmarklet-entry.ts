import { OPEN_ROUTE_GLOBAL } from '../recorder-ui/open-runner.js';
import { RECORDING } from '../recorder-ui/recording-ui.js';
import { takeOverPage } from '../recorder-ui/shell.js';
import { NOTHING_RECORDED, recordOnStage } from '../recorder-ui/stage-recording.js';
import { runSettingsOf } from '../sdk/model/preferences.js';
import { problemOf, problemText } from '../sdk/model/problem.js';
import { readPreferences } from '../sdk/store/preferences.js';
import { listFlows } from '../sdk/store/flows.js';
import { keepUnfinishedRecording, recoverableRecordings } from '../sdk/store/unfinished-recordings.js';
import { chooseAction } from './bookmarklet-choice.js';
import { flowRoute } from './app/router.js';
import type { Workbench } from './app/workbench.js';
import { mountRunner } from './mount.js';
import { assetUrl } from '../sdk/runtime/assets.js';
import { exposeApi } from './expose-api.js';

/** The copy of this script that came first. Its custom elements are the page's, so later clicks go to it. */
const LAUNCH = Symbol.for('heal.launch');

let runner: Workbench | undefined;
/** It is recording, or asking whether to. */
let isBusy = false;

function say(surface: HTMLElement, text: string, ...more: Node[]): void {
  const message = Object.assign(document.createElement('p'), { textContent: `${text} `, role: 'status' });
  Object.assign(message.style, { font: '16px/1.6 system-ui', maxWidth: '36em', margin: '20vh auto', padding: '0 1em' });
  message.append(...more);
  surface.append(message);
}

async function record(): Promise<void> {
  runner?.dispose();
  isBusy = true;
  const container = takeOverPage();
  const onOpened = (kind: string): void => {
    if (kind === 'window') say(container, 'This app refuses a frame, so it is being recorded in a window of its own.');
  };
  try {
    const { testIdAttributes } = runSettingsOf(await readPreferences());
    const remarks: string[] = [];
    const onEmpty = (): void => void remarks.push(NOTHING_RECORDED);
    const flow = await recordOnStage({ container, url: location.href, testIdAttributes, onOpened, onEmpty });
    showRunner(flow ? flowRoute(flow.id) : '/flows');
    for (const text of remarks) runner?.notices.say(text);
  } catch (error) {
    const again = Object.assign(document.createElement('button'), { textContent: 'Try again', onclick: record });
    say(container, problemText(problemOf(error)), again);
  } finally {
    isBusy = false;
  }
}

/** What Heal's server puts into the runner page: the linked folder and the project's settings. */
async function projectTags(): Promise<Element[]> {
  const page = assetUrl('heal-runner.html');
  const response = page?.startsWith(`${location.origin}/`) ? await fetch(page).catch(() => undefined) : undefined;
  const tags = ((await response?.text()) ?? '').matchAll(/<meta name="(heal-\w+)" content="([^"]*)"/g);
  return Array.from(tags, ([, name, content]) => Object.assign(document.createElement('meta'), { name, content }));
}

function showRunner(route: string, tags: Element[] = []): void {
  runner?.dispose();
  const surface = takeOverPage();
  document.head.append(...tags);
  runner = mountRunner(surface, { route, routing: 'memory' });
  exposeApi(runner);
}

/** Records at once where there is nothing else to do, and from the runner's screens. */
async function offer(): Promise<void> {
  isBusy = true;
  // Recording says so if the database cannot be used.
  const [flows = [], [unfinished] = []] = runner
    ? []
    : await Promise.all([listFlows(), recoverableRecordings()]).catch(() => []);
  const choice = flows.length || unfinished ? await chooseAction(flows.length, unfinished) : 'record';
  isBusy = false;
  if (choice === 'record') return record();
  if (!choice) return;
  showRunner('/flows', await projectTags());
  if (choice !== 'recover' || !unfinished) return;
  await runner?.notices.attempt(async () => {
    await keepUnfinishedRecording(unfinished);
    runner?.router.go(flowRoute(unfinished.id));
  });
}

function launch(): void {
  const route = Reflect.get(window, OPEN_ROUTE_GLOBAL) as string | undefined;
  Reflect.deleteProperty(window, OPEN_ROUTE_GLOBAL);
  if (isBusy || Reflect.get(window, RECORDING)) return;
  if (!/^https?:$/.test(location.protocol))
    alert('Heal records pages that are served over http or https. Open your app, then click it again.');
  else if (route) void projectTags().then((tags) => showRunner(route, tags));
  else if (location.pathname.endsWith('/heal-runner.html')) location.hash = '/record';
  else void offer();
}

const first = (Reflect.get(window, LAUNCH) as typeof launch | undefined) ?? launch;
Reflect.set(window, LAUNCH, first);
first();
