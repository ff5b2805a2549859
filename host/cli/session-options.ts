import { Option, type Command } from 'commander';
import { BROWSER_NAMES } from '../browser/launch.js';
import { RESULTS_FOLDER } from '../git-ignore.js';
import { browserUrl, locale, portNumber, repeated, wholeNumber } from './option-values.js';

/** What `heal run` and the sessions are pointed at. */
export const withAppOptions = (command: Command): Command =>
  command
    .option('--base-url <url>', "the app's URL (or HEAL_BASE_URL)")
    .option('--var <name=value>', 'a variable or a secret (or HEAL_VAR_NAME, HEAL_SECRET_NAME)', repeated)
    .option(
      '--secret-origin <origin>',
      'also allow secrets on this origin, as for single sign-on; may be repeated',
      repeated,
    )
    .option('--env <name>', 'an environment from the config file')
    .option('--config <file>', 'the config file (default: heal.config.json)')
    .option('--storage-state <file>', "start with these cookies and storage, in Playwright's format");

/** The browser that they use, and how long they wait for it. */
export const withBrowserOptions = (command: Command): Command =>
  command
    .option('--timeout <ms>', 'how long a step waits for its element', wholeNumber(100, 600_000))
    .addOption(
      new Option('--browser <name>', 'chromium is the installed Chrome, Edge or Chromium').choices(BROWSER_NAMES),
    )
    .option('--connect <url>', "a remote browser: a Playwright server, or Chrome's debugging URL", browserUrl)
    .option('--locale <tag>', "the browser's language, such as de-DE", locale)
    .option('--ignore-https-errors', 'accept invalid TLS certificates');

export const forceOption = (): Option =>
  new Option('--force', 'also replace files that Heal did not write, or that were edited since');

/** The flags of every subcommand that takes commands for a browser. */
export function withSessionOptions(command: Command): Command {
  return withBrowserOptions(withAppOptions(command))
    .option('--read-only', 'refuse every command that gives input, navigates or runs code')
    .option('--no-scripts', 'refuse every command that runs code')
    .option('--out <folder>', "where to save a failure's screenshot and HTML", RESULTS_FOLDER)
    .addOption(forceOption().conflicts('readOnly'));
}

export const withAttachOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--attach [url]', "drive the user's own tab of this app, through the runner page").conflicts([
        'browser',
        'connect',
        'storageState',
      ]),
    )
    .option('--attach-port <n>', 'the port that the tab connects to (default: 4327, or the next free one)', portNumber);
