import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { StageSource } from '../../sdk/agent/live-run.js';
import { AgentSession } from '../../sdk/agent/session.js';
import { usageError } from '../../sdk/model/problem.js';
import type { LaunchOptions } from '../browser/launch.js';
import { DIST } from '../dist-folder.js';
import { readConfig } from '../run/config.js';
import { siteOf, type SiteFlags } from '../run/site.js';
import { environmentVariables, parseAssignments } from '../run/variables.js';
import { flowTools } from './flow-tools.js';
import { LaunchedBrowser } from './launched-browser.js';
import { workingFolder } from './working-folder.js';

export interface SessionFlags extends LaunchOptions, SiteFlags {
  var?: string[];
  config?: string;
  out: string;
  /** True, or the app's URL. */
  attach?: true | string;
  attachPort?: number;
  readOnly?: boolean;
  force?: boolean;
  scripts?: boolean;
}

export interface HostSession {
  session: AgentSession;
  /** Unset for an attached tab. */
  browser?: LaunchedBrowser;
  /** How the user attaches their tab. */
  invitation?: string;
  close(): Promise<void>;
}

/** Long enough for a tab that is just attaching, and short enough to tell the agent soon what to ask the user for. */
const ATTACH_WAIT_MS = 2000;

async function attachedTab(appUrl: string | undefined, port: number | undefined) {
  const link = await (await import('./attach/attach-server.js')).listenForTab({ appUrl, port });
  const source: StageSource = {
    capabilities: link.capabilities,
    keepsStorage: true,
    open: () => link.stage(ATTACH_WAIT_MS),
    close: () =>
      link
        .stage(0)
        .then(({ stage }) => stage.close())
        .catch(() => undefined),
  };
  return { link, source };
}

/** The browser starts with the first command. */
export async function openSession(flags: SessionFlags): Promise<HostSession> {
  if (flags.attachPort !== undefined && !flags.attach)
    throw usageError('--attach-port cannot be used here.', 'No tab is attached.', 'Add --attach, or leave it out.');
  const preferences = await readConfig(flags.config);
  const { baseUrl, startUrl, context, environment, tokens, settings } = await siteOf(flags, preferences);
  const outside = environmentVariables();
  const variables = { ...environment?.variables, ...outside.variables, ...parseAssignments(flags.var ?? []) };
  const tab = flags.attach
    ? await attachedTab(flags.attach === true ? baseUrl : flags.attach, flags.attachPort)
    : undefined;
  const source =
    tab?.source ?? new LaunchedBrowser(flags, context, { baseUrl, timeout: preferences.navigationTimeout });
  const browser = source instanceof LaunchedBrowser ? source : undefined;
  const session = new AgentSession({
    ...{ source, baseUrl, startUrl, settings, variables, tokens },
    files: workingFolder({ replaces: !flags.readOnly, force: flags.force }),
    healer: () => readFile(join(DIST, 'heal-engine.js'), 'utf8'),
    secrets: [...outside.secrets, ...(environment?.secrets ?? [])],
    allow: flags.readOnly ? 'read' : flags.scripts === false ? 'input' : 'script',
    tools: flowTools(browser, { out: flags.out, checks: preferences.checks }),
  });
  return {
    session,
    browser,
    invitation: tab?.link.invitation,
    async close() {
      await tab?.link.close();
      await session.close();
    },
  };
}
