import type { Flow } from '../model/flow.js';
import type { RunSettings } from '../model/settings.js';
import type { Variables } from '../model/variables.js';

/** What the web-test-runner plugin hands to the test page. */
export interface FlowTest {
  title: string;
  flow: Flow;
  /** On this page's origin. */
  baseUrl: string;
  variables: Variables;
  settings?: Partial<RunSettings> | undefined;
}
