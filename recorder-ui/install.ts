import type { Flow } from '../sdk/model/flow.js';
import { keepEarlyErrors } from '../sdk/observe/early-errors.js';
import { DRIVEN } from '../sdk/runtime/driven.js';
import { InPlaceRecording } from './in-place-recording.js';
import { showLauncher } from './launcher.js';
import { hostRunner, openRunner, standsInForRunner } from './open-runner.js';
import { pageApi, pageSettings, type HealerSource, type PageApi, type PageSettings } from './page-api.js';

export interface InstallOptions extends PageSettings {
  /** False shows neither the launcher nor the toolbar. */
  ui?: boolean;
}

export type Heal = PageApi & {
  record: {
    /** Records in place, with no reload, and goes on across page loads. `traffic` also keeps the app's calls and their answers. */
    start(options?: { name?: string; traffic?: boolean }): Promise<void>;
    /** Stores the flow and stays on the page. */
    stop(): Promise<Flow>;
  };
};

/** What the script tag does: shows the launcher, and goes on with a recording from the page before. It patches nothing. */
export function installWith(healer: HealerSource, { ui = true, ...settings }: InstallOptions = {}): Heal {
  const api = pageApi(healer);
  api.configure(settings);
  keepEarlyErrors();
  // In a replay, or in a recording from outside, the page is not ours to decorate.
  const driven = (): boolean => !!Reflect.get(window, DRIVEN);
  let launcher = new AbortController();

  function onActive(active: boolean): void {
    launcher.abort();
    launcher = new AbortController();
    if (active || !ui || driven() || window !== top) return;
    showLauncher({ record: () => void record.start(), openRunner: () => void openRunner('/flows') }, launcher.signal);
  }

  const recording = new InPlaceRecording({
    testIdAttributes: () => pageSettings.testIdAttributes,
    onFinished: (flow) => void openRunner(`/flows/${flow.id}`),
    onActive,
  });
  const record: Heal['record'] = {
    start: ({ name, traffic } = {}) => recording.start({ name, traffic, toolbar: ui }),
    stop: () => recording.stop(),
  };

  const wake = (): void => void (driven() || recording.resume() || onActive(false));
  // A page that Back brings out of the browser's cache runs no script again.
  addEventListener('pageshow', ({ persisted }) => persisted && wake());
  if (standsInForRunner()) hostRunner(location.hash.slice(1) || '/');
  else wake();
  return { ...api, record };
}
