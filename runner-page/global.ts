// heal-sdk/global: types only.
import type { Heal } from '../recorder-ui/install.js';
import type { CommandApi } from './app/command-api.js';
import type { RunApi } from './app/run-api.js';

declare global {
  /** The script tag gives the app's page `record`. The runner page has `run` and the commands in its place. */
  var heal: Heal & CommandApi & { run: RunApi };
}
