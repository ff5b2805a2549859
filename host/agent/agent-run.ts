import { commandNamed } from '../../sdk/commands/catalogue.js';
import type { Args } from '../../sdk/agent/args.js';
import type { Driver } from '../../sdk/agent/tool.js';
import { stemOf } from '../../sdk/formats/export/exported.js';
import { runAttempts } from '../../sdk/flow/attempts.js';
import { expandComponents } from '../../sdk/flow/expand-components.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { CheckSettings } from '../../sdk/model/preferences.js';
import { usageError } from '../../sdk/model/problem.js';
import type { Run, RunEvent } from '../../sdk/model/run.js';
import { namesUsedBy } from '../../sdk/flow/used-variables.js';
import { expand, type Variables } from '../../sdk/model/variables.js';
import { runFlow, type RunOptions } from '../../sdk/run/executor.js';
import { secretsWithin } from '../../sdk/flow/secret-origins.js';
import type { Stage } from '../../sdk/stage/stage.js';
import { webUrl } from '../cli/option-values.js';
import { checksOn } from '../run/run-on-page.js';
import { withVariables } from '../run/variables.js';
import { PlaywrightStage } from '../playwright-stage/playwright-stage.js';
import { keepEvidence } from './evidence.js';
import type { LaunchedBrowser } from './launched-browser.js';

export interface AgentRunRequest {
  baseUrl?: string | undefined;
  variables?: Variables | undefined;
  out: string;
  checks?: CheckSettings;
  /** Unset: the run takes the session's own tab. */
  browser: LaunchedBrowser | undefined;
}

export interface AgentRun {
  run: Run;
  /** Of a failure. */
  evidence?: Args;
}

const MAX_APP_ERRORS = 10;

function appErrors(events: readonly RunEvent[]): string[] {
  const errors = events.flatMap((event) => {
    if (event.type === 'console') return event.level === 'error' ? event.text : [];
    const failed = event.type === 'request' && (event.failure ?? (event.status ?? 0) >= 400);
    return failed ? `${event.method} ${event.url}: ${event.failure ?? event.status}` : [];
  });
  return errors.slice(-MAX_APP_ERRORS);
}

/** Without refs, since the page is gone by the time it is read. */
async function snapshotAfter(flow: Flow, stage: Stage, options: RunOptions): Promise<string | undefined> {
  const { steps } = await runFlow({ ...flow, steps: [{ id: 'look', command: 'snapshot', args: {} }] }, stage, options);
  return (steps[0]?.value as string | undefined)?.replace(/ \[ref=\w+\]/g, '');
}

/** Runs a flow with the session's settings and secrets. A flow with data gives the run of its worst row. */
export async function runForAgent(written: Flow, request: AgentRunRequest, driver: Driver): Promise<AgentRun> {
  const { live, files, signal } = driver;
  for (const { command } of expandComponents(written).steps)
    driver.require(commandNamed(command)?.access ?? 'script', command);
  const own = request.browser ? undefined : await live.stage();
  const baseUrl = request.baseUrl ? webUrl(request.baseUrl, 'baseUrl').href : live.baseUrl;
  if (!baseUrl) throw usageError("The app's URL is missing.", 'Flows store relative URLs.', 'Give baseUrl.');
  if (own && written.start !== 'current')
    driver.degrade("The flow ran with the tab's present cookies and storage, not fresh ones.");
  const session = live.variables;
  const asked = Object.entries(request.variables ?? {}).map(
    ([name, value]) => [name, expand(session.template(value), session.values)] as const,
  );
  const holdsSecret = asked.filter(([, value]) => session.redactor.logText(value) !== value).map(([name]) => name);
  const lent = Object.entries(session.values).filter(([name]) => session.isGiven(name) || session.unsaved.has(name));
  const given = {
    defaults: Object.fromEntries(lent),
    variables: Object.fromEntries(asked),
    secrets: [...session.secretNames, ...holdsSecret],
  };
  const evidence = new Map<string, Args>();

  const verdict = await runAttempts(written, { retries: 0, signal }, async (row) => {
    const { flow, variables } = withVariables(written, given, row);
    // The agent chooses the base URL, and must not thereby choose where the user's secrets go.
    live.origins.noteOpened(baseUrl);
    const used = namesUsedBy(flow).map((name) => variables[name] ?? '');
    if (request.browser ?? own?.capabilities.has('other-origins'))
      live.origins.guard(secretsWithin(used, session.redactor.values), baseUrl);
    const fresh = await request.browser?.newStage({ baseUrl });
    const stage = fresh?.stage ?? (await live.stage());
    const options = { baseUrl, variables, tokens: session.redactor.tokens, settings: live.settings, signal, files };
    const events: RunEvent[] = [];
    try {
      const run = await runFlow(flow, stage, {
        ...options,
        afterStep: checksOn(stage, request.checks),
        onEvent: (event) => events.push(event),
      });
      if (run.status === 'passed' || signal.aborted) return run;
      const saved = stage instanceof PlaywrightStage ? await keepEvidence(stage, request.out, stemOf(flow)) : {};
      evidence.set(run.id, {
        appErrors: appErrors(events),
        ...saved,
        snapshot: await snapshotAfter(flow, stage, options),
      });
      return run;
    } finally {
      await fresh?.context.close().catch(() => undefined);
    }
  });
  // The steps before it no longer lead to the page that is open.
  if (own) live.history.startAnew();
  return { run: verdict.run, evidence: evidence.get(verdict.run.id) };
}
