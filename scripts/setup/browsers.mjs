import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { fail, run, runNode } from '../project.mjs';
import { findBrowser, findFirefox } from './installed-browsers.mjs';

const INSTALL_COMMANDS = {
  darwin: { chrome: 'brew install --cask google-chrome', firefox: 'brew install --cask firefox' },
  win32: { chrome: 'winget install Google.Chrome', firefox: 'winget install Mozilla.Firefox' },
  linux: { chrome: 'sudo apt-get install chromium', firefox: 'sudo apt-get install firefox-esr' },
};
const commands = INSTALL_COMMANDS[process.platform] ?? INSTALL_COMMANDS.linux;

function search(find) {
  try {
    return find();
  } catch (error) {
    return fail(error.message, 2);
  }
}

/** Only where that needs no password: as root, as in a container. */
async function installFromApt(name, find) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  console.log(`Installing ${name}…`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  await run('apt-get', ['update', '-qq'], options);
  await run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', name], options);
  return find();
}

function downloadedChromium() {
  const path = chromium.executablePath();
  return existsSync(path) ? path : undefined;
}

async function downloadChromium() {
  console.log("Downloading Chromium into Playwright's cache folder…");
  await runNode(['node_modules/playwright-core/cli.js', 'install', '--no-shell', 'chromium']);
  return downloadedChromium();
}

/** The path of a Chrome, Edge or Chromium, which is installed first if there is none. */
export async function ensureChromium() {
  return (
    search(findBrowser) ??
    downloadedChromium() ??
    (await installFromApt('chromium', findBrowser)) ??
    (await downloadChromium()) ??
    fail(
      `This needs Chrome, Edge or Chromium. None was found, and none could be installed.
Install one (${commands.chrome}), or set CHROME_PATH to its program. Then run the command again.`,
    )
  );
}

/** Debian's launcher in /usr/bin is a script that would stay behind when a test kills the browser. */
const HEADLESS_SHELL = '/usr/lib/chromium/chromium-headless-shell';

/** Chromium without its windows opens a profile for much less, and most Node tests open several. */
export const findHeadlessShell = () => (existsSync(HEADLESS_SHELL) ? HEADLESS_SHELL : undefined);

/** The path of a stock Firefox, which is installed first if there is none. */
export async function ensureFirefox() {
  return (
    search(findFirefox) ??
    (await installFromApt('firefox-esr', findFirefox)) ??
    fail(
      `These tests need Firefox. It was not found, and could not be installed.
Install it (${commands.firefox}), or set FIREFOX_PATH to its program. Then run "npm run test:firefox" again.`,
    )
  );
}
