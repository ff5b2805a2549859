import * as audits from './audits.js';
import type { BrowserCommand } from './browser-command.js';
import * as cookies from './cookies.js';
import * as databases from './databases.js';
import * as emulation from './emulation.js';
import * as logs from './logs.js';
import * as network from './network.js';
import * as savedState from './saved-state.js';
import * as scraping from './scraping.js';
import * as stepRecorder from './step-recorder.js';
import * as transfers from './transfers.js';
import * as view from './view.js';
import * as webStorage from './web-storage.js';
import * as workers from './workers.js';

const storage = { ...cookies, ...webStorage, ...databases, ...savedState };

/** The commands for the browser around the page, by name. The recorder writes none of them. */
export const browserCommands = {
  ...view,
  ...emulation,
  ...transfers,
  ...scraping,
  ...logs,
  ...network,
  ...storage,
  ...workers,
  ...audits,
  ...stepRecorder,
};

export type BrowserCommandName = keyof typeof browserCommands;

/** The same commands under headings, for lists that people read. */
export const BROWSER_TOPICS: Record<string, readonly BrowserCommand[]> = {
  'View, tabs and devices': Object.values({ ...view, ...emulation }),
  'Files and page data': Object.values({ ...transfers, ...scraping }),
  'Console and network': Object.values({ ...logs, ...network }),
  'Cookies and storage': Object.values(storage),
  Workers: Object.values(workers),
  'Speed and security': Object.values(audits),
  'Recording a person': Object.values(stepRecorder),
};
