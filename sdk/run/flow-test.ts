import type { Flow } from '../model/flow.js';
import type { CheckSettings } from '../model/preferences.js';
import type { RunSettings } from '../model/settings.js';
import type { Variables } from '../model/variables.js';
import type { RecordedTraffic } from '../traffic/recorded-server.js';
import type { NeededFlow } from './sign-in.js';

/** The plugin answers this, beside Heal's files, by clearing the app's cookies. */
export const CLEAR_COOKIES = 'clear-cookies';

/** What the web-test-runner plugin hands to the test page. */
export interface FlowTest {
  title: string;
  flow: Flow;
  /** On this page's origin. */
  baseUrl: string;
  variables: Variables;
  settings: RunSettings;
  checks: CheckSettings;
  retries: number;
  needed: NeededFlow[];
  traffic: RecordedTraffic | undefined;
}
