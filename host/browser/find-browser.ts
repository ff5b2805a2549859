import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join } from 'node:path';

const UNWANTED_FEATURES = [
  // Each new profile would otherwise load the address bar's pop-ups, which costs more than a short flow does.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  // A process that is started in advance serves one profile, and each flow has another.
  'SpareRendererForSitePerProcess',
  // Chromium reads only the last such list, so ours repeats what Playwright relies on being off.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
  'Translate',
  'msForceBrowserSignIn',
];

/** Keeps Chromium from calling home at start-up. */
export const QUIET_ARGS: readonly string[] = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  `--disable-features=${UNWANTED_FEATURES.join()}`,
];

/** Where to search. The default is this machine. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
}

interface Browser {
  /** The environment variable that overrides the search. */
  setting: string;
  commands: string[];
  /** Under an Applications folder. */
  mac: string[];
  /** Under Program Files or the user's local application data. */
  windows: string[];
}

const CHROMIUM: Browser = {
  setting: 'CHROME_PATH',
  commands: [
    'google-chrome',
    'google-chrome-stable',
    'chromium',
    'chromium-browser',
    'microsoft-edge',
    'microsoft-edge-stable',
  ],
  mac: ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`),
  windows: [
    'Google/Chrome/Application/chrome.exe',
    'Chromium/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
  ],
};

const FIREFOX: Browser = {
  setting: 'FIREFOX_PATH',
  commands: ['firefox', 'firefox-esr'],
  mac: ['Firefox.app/Contents/MacOS/firefox'],
  windows: ['Mozilla Firefox/firefox.exe'],
};

/** The path of `CHROME_PATH`, or of an installed Chrome, Chromium or Edge. Throws if the setting names no file. */
export function findBrowser(machine: Machine = process): string | undefined {
  return find(CHROMIUM, machine);
}

/** The path of `FIREFOX_PATH`, or of an installed Firefox. Throws if the setting names no file. */
export function findFirefox(machine: Machine = process): string | undefined {
  return find(FIREFOX, machine);
}

function find(browser: Browser, machine: Machine): string | undefined {
  // In cmd.exe, quotes and a space before && become part of the value.
  const chosen = machine.env[browser.setting]?.trim().replace(/^"(.*)"$/, '$1');
  if (!chosen) return usualPlaces(browser, machine).find(isFile);
  // What macOS shows as the browser is a folder with the program inside.
  const program = [chosen, join(chosen, 'Contents/MacOS', basename(chosen, '.app'))].find(isFile);
  if (program) return program;
  throw new Error(
    `${browser.setting} is "${chosen}", which is not a file. Set it to the browser's program, or unset it to use an installed browser.`,
  );
}

function usualPlaces(browser: Browser, { platform, env }: Machine): string[] {
  if (platform === 'win32') {
    return within([env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']], browser.windows);
  }
  const onPath = within(env.PATH?.split(delimiter) ?? [], browser.commands);
  if (platform !== 'darwin') return onPath;
  return [...within([join(env.HOME ?? homedir(), 'Applications'), '/Applications'], browser.mac), ...onPath];
}

function within(folders: (string | undefined)[], files: string[]): string[] {
  return files.flatMap((file) => folders.flatMap((folder) => (folder ? [join(folder, file)] : [])));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // PATH may name folders that are gone or that we may not read.
    return false;
  }
}
