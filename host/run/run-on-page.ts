import type { Page } from 'playwright-core';
import { stepChecks } from '../../sdk/checks/step-checks.js';
import { visualDifference } from '../../sdk/checks/visual.js';
import type { Flow } from '../../sdk/model/flow.js';
import { checkSettingsSchema, type CheckSettings } from '../../sdk/model/preferences.js';
import { problemOf, type Problem, type ProblemCode } from '../../sdk/model/problem.js';
import { summariseRun, type Run, type RunEvent } from '../../sdk/model/run.js';
import { DEFAULT_RUN_SETTINGS } from '../../sdk/model/settings.js';
import type { Target } from '../../sdk/model/target.js';
import { environmentName } from '../../sdk/secrets/secret-names.js';
import { throwIfStopped } from '../../sdk/run/deadline.js';
import { runFlow, type RunOptions } from '../../sdk/run/executor.js';
import type { Stage } from '../../sdk/stage/stage.js';
import { packCapture } from '../../sdk/results/packed-capture.js';
import { collectAssets } from '../playwright-stage/page-assets.js';
import type { Baselines } from '../results/baselines.js';
import type { Evidence } from '../results/evidence.js';
import { workingFolder } from '../agent/working-folder.js';
import { PlaywrightStage, type PlaywrightStageOptions } from '../playwright-stage/playwright-stage.js';

export interface PageRunOptions
  extends
    Pick<RunOptions, 'baseUrl' | 'variables' | 'tokens' | 'settings' | 'signal' | 'onEvent' | 'assistant'>,
    Pick<RunOptions, 'traffic' | 'onTraffic' | 'blocker'>,
    Omit<PlaywrightStageOptions, 'timeout' | 'baseUrl'> {
  checks?: CheckSettings;
  /** Without them, the visual check cannot run. */
  baselines?: Baselines | undefined;
  /** Steps may replace files that Heal did not write. */
  force?: boolean;
  /** An element that shows only to somebody who is signed out. */
  signInTarget?: Target | undefined;
  /** Gets a screenshot after each step that passed. */
  onScreenshot?(index: number, png: Buffer): Promise<void>;
}

export interface PageRun extends Evidence {
  run: Run;
  /** It failed, and the app asked for a sign-in. */
  isSignedOut?: boolean;
}

/** These leave no page to look at, or one that would keep us waiting again. */
const NO_PAGE: readonly ProblemCode[] = ['stopped', 'navigation-failed', 'browser-lost', 'page-unresponsive'];

/** The executor's words fit the runner page. */
function inHostsWords(problem: Problem, flow: Flow, { signal, variables = {} }: PageRunOptions): Problem {
  try {
    throwIfStopped(signal);
  } catch (stopped) {
    return problemOf(stopped);
  }
  const lacking = problem.code === 'variable-missing' && flow.secrets.find((name) => !Object.hasOwn(variables, name));
  if (!lacking) return problem;
  return { ...problem, next: `Set HEAL_SECRET_${environmentName(lacking)}, or pass --var ${lacking}=…` };
}

const MAX_SCREENSHOTS = 5;

/** Two in a row that are the same, or else the last of a few. */
async function steadyScreenshot(stage: PlaywrightStage, masks: readonly string[]): Promise<Buffer> {
  let last = await stage.stillScreenshot(masks);
  for (let taken = 1; taken < MAX_SCREENSHOTS; taken++) {
    const before = last;
    last = await stage.stillScreenshot(masks);
    if (last.equals(before)) break;
  }
  return last;
}

/** The checks after each step. The runner page's frame, when an agent is attached to it, has no axe-core from here. */
export function checksOn(
  stage: Stage,
  settings = checkSettingsSchema.parse({}),
  baselines?: Baselines,
): ReturnType<typeof stepChecks> {
  if (!(stage instanceof PlaywrightStage)) return stepChecks(settings);
  const loadAxe = async (): Promise<void> =>
    void (await stage.page.evaluate((await import('axe-core')).default.source));
  const screenshot = (): Promise<Buffer> => steadyScreenshot(stage, settings.masks);
  return stepChecks(settings, {
    loadAxe,
    visual: baselines && visualDifference({ ...baselines.tools, screenshot }, settings),
  });
}

/** Runs a flow on a Playwright page, which stays open. A failure is in the result. */
export async function runOnPage(page: Page, flow: Flow, options: PageRunOptions): Promise<PageRun> {
  const stage = await PlaywrightStage.open(page, { ...options, timeout: options.settings?.navigationTimeout });
  const check = checksOn(stage, options.checks, options.baselines);
  const running = new AbortController();
  const assets = options.captures && collectAssets(page.context(), running.signal);
  const events: RunEvent[] = [];
  let isSignedOut = false;
  let [hasFailed, isPageAlive] = [false, true];
  let failure: Evidence['failure'];

  async function keepEvidence(): Promise<void> {
    if (!hasFailed || failure) return;
    const marked = stage.lastFound;
    const png = await stage.screenshot({ marked }).catch(() => undefined);
    failure = { png, html: await stage.dump({ marked }).catch(() => undefined) };
    if (!options.signInTarget) return;
    const found = await stage
      .find(options.signInTarget, { heal: true, threshold: DEFAULT_RUN_SETTINGS.threshold })
      .catch(() => ({}));
    isSignedOut = 'element' in found || events.some((event) => event.type === 'request' && event.status === 401);
  }

  function onEvent(event: RunEvent): void {
    if (event.type === 'step-finished' && event.result.problem) {
      const problem = inHostsWords(event.result.problem, flow, options);
      event = { ...event, result: { ...event.result, problem } };
      isPageAlive = !NO_PAGE.includes(problem.code) && stage.hasShownPage;
      hasFailed ||= isPageAlive;
    }
    events.push(event);
    options.onEvent?.(event);
  }

  try {
    await runFlow(flow, stage, {
      ...options,
      files: workingFolder({ force: options.force }),
      onEvent,
      // A run goes on after a soft failure.
      beforeStep: keepEvidence,
      async afterStep(finished) {
        await options.onScreenshot?.(finished.index, await stage.screenshot());
        return check(finished);
      },
    });
    await keepEvidence();
    const capture = assets ? await packCapture(await stage.takeCapture({ isPageAlive }), assets) : undefined;
    return { run: summariseRun(events), events, capture, failure, isSignedOut };
  } finally {
    running.abort();
    await stage.close();
  }
}
