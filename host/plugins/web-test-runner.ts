import { statSync } from 'node:fs';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { rowsOf } from '../../sdk/model/data-set.js';
import { problemOf, problemText, usageError } from '../../sdk/model/problem.js';
import type { RunSettings } from '../../sdk/model/settings.js';
import type { Variables } from '../../sdk/model/variables.js';
import { CLEAR_COOKIES, HOST_CALL, type FlowTest, type HostCall } from '../../sdk/run/flow-test.js';
import type { NeededFlow } from '../../sdk/run/sign-in.js';
import { QUIET_ARGS } from '../browser/find-browser.js';
import { pluginSettings } from '../run/config.js';
import { FLOW_FILE, loadFlow, requireFlowFiles } from '../run/flow-files.js';
import { loadNeeded } from '../run/needs.js';
import { loadTraffic, type NetworkOptions } from '../run/traffic-files.js';
import { rowTitle } from '../run/results.js';
import { withVariables } from '../run/variables.js';
import { appProxy } from '../dev-server/app-proxy.js';
import { HEAL_PATH, healRoutes } from '../dev-server/heal-routes.js';
import { isLocal } from '../dev-server/listen.js';
import { json } from 'node:stream/consumers';
import { isFromRunnerPage } from '../dev-server/flow-folder.js';
import { shownPath } from '../files.js';
import { PageTests, type ResultOptions } from './page-tests.js';
import { staticFiles } from '../dev-server/static-files.js';

export interface HealPluginOptions extends NetworkOptions, ResultOptions {
  /** The URL of the running app, or the folder that holds its files. */
  app: string;
  /** Secrets also come from HEAL_SECRET_NAME in the environment. */
  variables?: Variables;
  /** The settings file. By default `heal.config.json`, if there is one. */
  config?: string;
  /** These win over the file's. */
  settings?: Partial<RunSettings>;
}

/** As much of Koa and of the test runner as the plugin uses, so that its types need neither. */
interface Context {
  req: IncomingMessage;
  res: ServerResponse;
  path: string;
  respond?: boolean;
}

export interface HealPlugin {
  name: string;
  serverStart(args: { app: { middleware: unknown[] }; server?: Server; config: { rootDir: string } }): void;
  serverStop(): Promise<void>;
  serve(context: Context): Promise<{ body: string; type: string } | undefined>;
}

const RUNNERS_OWN =
  /^\/(__web-(test-runner|dev-server)__|__wds-outside-root__|wds$)|[?&]wtr-(session-id|manual-session|test-file)/;
/** One flow is one file, and may wait for a slow app many times. */
const FILE_LIMIT_MS = 15 * 60_000;

/** The runner takes each file's name for a pattern, and would pass over "a (1).flow.json" without a word. */
const asPattern = (file: string): string => file.replace(/[(){}[*?|+@]/g, '[$&]').replace(/^!/, './!');

/** The runner's own URL for a test file loses a leading "../", and all after a "#". */
function urlOfFlow(source: string): string | undefined {
  const [, ups = '', path, query] = /^((?:\/\.\.)*)(\/.*\.flow\.json)(\?wtr-[^?]*)$/i.exec(source) ?? [];
  if (!path) return undefined;
  return `${ups && `/__wds-outside-root__/${ups.length / 3}`}${path.replace(/[#?]/g, encodeURIComponent)}${query}`;
}

/** Each row's test would carry all rows. */
const withoutData = ({ flow, variables }: NeededFlow): NeededFlow => ({
  flow: { ...flow, data: undefined },
  variables,
});

const browserOf = (userAgent = ''): string =>
  /Firefox\//.test(userAgent) ? 'firefox' : /Chrome\//.test(userAgent) ? 'chromium' : 'webkit';

function appHandler(
  app: string,
): { request(request: IncomingMessage, response: ServerResponse): void; baseUrl: string } & Partial<
  Pick<ReturnType<typeof appProxy>, 'upgrade'>
> {
  if (/^https?:\/\//.test(app)) return { ...appProxy(new URL(app)), baseUrl: new URL(app).pathname };
  if (statSync(app, { throwIfNoEntry: false })?.isDirectory())
    return { request: staticFiles(app, { single: true }), baseUrl: '/' };
  throw usageError(
    `There is no app at "${app}".`,
    'It is neither an http URL nor a folder.',
    'Correct "app", or build the app first.',
  );
}

/** Only a server can clear HttpOnly cookies. A manual session runs in the user's own browser, whose cookies are theirs. */
function clearCookies({ req: { headers }, res }: Context): void {
  const isLaunched = headers['sec-fetch-site'] === 'same-origin' && /[?&]wtr-session-id=/.test(headers.referer ?? '');
  res.writeHead(200, { 'cache-control': 'no-store', ...(isLaunched && { 'clear-site-data': '"cookies"' }) }).end();
}

/** Puts the app on the test page's origin, and has a `*.flow.json` file among the test files run as a test. */
export function healPlugin({ app, ...options }: HealPluginOptions): HealPlugin {
  const { baseUrl, ...site } = appHandler(app);
  const serveHeal = healRoutes();
  /** The test page and the modules that it has loaded, by path and query. */
  const runners = new Set<string>();
  const pageTests = new PageTests(options);
  let root = '';

  async function answerCall({ req, res }: Context): Promise<void> {
    if (!isFromRunnerPage(req)) return void res.writeHead(403).end();
    try {
      res.end(JSON.stringify(await pageTests.answer((await json(req)) as HostCall)));
    } catch (error) {
      res.writeHead(500).end(problemText(problemOf(error)));
    }
  }

  function isRunners({ url = '', headers }: IncomingMessage): boolean {
    const from = URL.canParse(headers.referer ?? '') ? new URL(headers.referer ?? '') : undefined;
    const isImport = headers['sec-fetch-dest'] === 'script' && !!from && runners.has(from.pathname + from.search);
    if (!isImport && !RUNNERS_OWN.test(url)) return false;
    runners.add(url);
    return true;
  }

  async function route(context: Context, next: () => Promise<void>): Promise<void> {
    if (!context.path.startsWith(HEAL_PATH) && isRunners(context.req)) return next();
    context.respond = false;
    context.res.statusCode = 200;
    if (context.path === HEAL_PATH + CLEAR_COOKIES) clearCookies(context);
    else if (context.path === HEAL_PATH + HOST_CALL) await answerCall(context);
    else if (!serveHeal(context.req, context.res)) site.request(context.req, context.res);
  }

  async function testModule(path: string, browser: string): Promise<string> {
    const [, levels = 0, rest = path] = /^\/__wds-outside-root__\/(\d+)(.*)/.exec(path) ?? [];
    const file = shownPath(join(root, '../'.repeat(Number(levels)), decodeURIComponent(rest)));
    const flow = await loadFlow(file);
    const { given, environment, ...settings } = await pluginSettings(options);
    const traffic = await loadTraffic(file, options);
    const needed = (traffic ? [] : await loadNeeded(file, flow)).map((one) =>
      withVariables(one.flow, given, one.flow.data?.rows[0]),
    );
    const tests = rowsOf(flow.data).map((row, index): FlowTest => ({
      key: pageTests.add({
        file,
        flow,
        row: flow.data?.rows.length ? index + 1 : undefined,
        browser,
        environment,
        checks: settings.checks,
      }),
      title: rowTitle(flow.name, flow.data?.rows.length && index + 1),
      ...withoutData(withVariables(flow, given, row)),
      ...settings,
      baseUrl,
      needed,
      traffic,
    }));
    return `import { testFlow } from '${HEAL_PATH}heal-mocha.js';\nJSON.parse(${JSON.stringify(JSON.stringify(tests))}).forEach(testFlow);\n`;
  }

  const plugin: HealPlugin & { transformImport(args: { source: string }): string | undefined } = {
    name: 'heal',
    serverStart({ app: koa, server, config }) {
      root = resolve(config.rootDir);
      // First, or the runner would answer the app's "/" with its own page.
      koa.middleware.unshift(route);
      server?.on(
        'upgrade',
        (request, socket, head) => RUNNERS_OWN.test(request.url ?? '') || site.upgrade?.(request, socket, head),
      );
    },
    serverStop: () => pageTests.finish(),
    transformImport: ({ source }) => urlOfFlow(source),
    async serve({ path, req }) {
      // The module holds the secrets.
      if (!FLOW_FILE.test(path) || !isLocal(req) || req.headers['sec-fetch-site'] !== 'same-origin') return undefined;
      const body = await testModule(path, browserOf(req.headers['user-agent'])).catch(
        (error: unknown) => `throw new Error(${JSON.stringify(problemText(problemOf(error)))});`,
      );
      return { body, type: 'js' };
    },
  };
  return plugin;
}

/** Chromium does not start as root with its sandbox on, and most CI containers run as root. */
function browsersForRoot(): { browsers?: unknown[] } {
  // The runner refuses these flags where the configuration names its browsers.
  const isChosen = process.argv.some((flag) => flag === '--playwright' || flag === '--puppeteer');
  if (process.getuid?.() !== 0 || isChosen) return {};
  const { chromeLauncher } = createRequire(import.meta.url)('@web/test-runner') as {
    chromeLauncher: (options: object) => unknown;
  };
  return { browsers: [chromeLauncher({ launchOptions: { args: [...QUIET_ARGS, '--no-sandbox'] } })] };
}

/** A whole configuration, with a test for each flow in these files or folders. */
export function flowTests({ flows = 'flows', ...options }: HealPluginOptions & { flows?: string | string[] }): {
  files: string[];
  plugins: HealPlugin[];
  concurrency: number;
  testsFinishTimeout: number;
} {
  return {
    files: requireFlowFiles([flows].flat()).map(asPattern),
    plugins: [healPlugin(options)],
    // Flows share the origin's storage, and only the tab in front runs at full pace.
    concurrency: 1,
    testsFinishTimeout: FILE_LIMIT_MS,
    ...browsersForRoot(),
  };
}
