import type { PackedCapture } from '../results/packed-capture.js';
import type { AssetLine, TestLine } from '../model/results.js';
import type { RunEvent } from '../model/run.js';
import type { Step } from '../model/step.js';
import type { Flow } from '../model/flow.js';
import type { CheckSettings } from '../model/preferences.js';
import type { RunSettings } from '../model/settings.js';
import type { Variables } from '../model/variables.js';
import type { RecordedTraffic } from '../traffic/recorded-server.js';
import type { NeededFlow } from './sign-in.js';

/** The plugin answers this, beside Heal's files, by clearing the app's cookies. */
export const CLEAR_COOKIES = 'clear-cookies';

/** The test page posts a `HostCall` here, and gets its answer. */
export const HOST_CALL = 'test-call';

/** What the web-test-runner plugin hands to the test page. */
export interface FlowTest {
  /** Tells the plugin which test a call is about. */
  key: string;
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

/** Files are in base64. `screenshot` is answered with the visual check's findings, and `end` with a `TestEnd`. */
export type HostCall = { key: string } & (
  | { type: 'screenshot'; step: Step; png: string }
  | {
      type: 'try';
      events: RunEvent[];
      capture: { packed: PackedCapture; assets: AssetLine[] };
      png?: string | undefined;
      html?: string | undefined;
    }
  | { type: 'end' }
);

export interface TestEnd {
  outcome: TestLine['outcome'];
  /** As `heal run` would print it. */
  text: string;
}
