import { readFileSync } from 'node:fs';
import { test as base, type Page, type TestInfo } from '@playwright/test';
import { readFlowFile } from '../../sdk/formats/flow-file.js';
import { rowsOf } from '../../sdk/model/data-set.js';
import type { Flow } from '../../sdk/model/flow.js';
import { usageError } from '../../sdk/model/problem.js';
import type { Run } from '../../sdk/model/run.js';
import type { RunSettings } from '../../sdk/model/settings.js';
import type { Variables } from '../../sdk/model/variables.js';
import { tokensInState } from '../../sdk/stage/tools/stored-tokens.js';
import { writeWhole } from '../files.js';
import { failureLines, healLines } from '../reports/messages.js';
import { pluginSettings } from '../run/config.js';
import { loadFlow, requireFlowFiles } from '../run/flow-files.js';
import { rowTitle } from '../run/results.js';
import { repeatAdvice } from '../reports/advice.js';
import { loadNeeded } from '../run/needs.js';
import type { PageRun } from '../run/run-on-page.js';
import { runInSession, type Sessions } from '../run/sessions.js';
import { loadTraffic, type NetworkOptions } from '../run/traffic-files.js';
import { readStorageState } from '../run/storage-state.js';
import { withVariables } from '../run/variables.js';

export { expect } from '@playwright/test';

/** One flow, or one row of its data. */
export interface FlowCase {
  title: string;
  /** The second argument of `test`: the flow's tags and suite. */
  details: { tag: string[] };
  file: string;
  row: Variables;
}

export interface HealFixture {
  /** Runs a flow on the test's page, and throws if it fails. */
  run(
    flow: FlowCase | string,
    options?: { variables?: Variables; settings?: Partial<RunSettings> } & NetworkOptions,
  ): Promise<Run>;
}

const STEP_ALLOWANCE_MS = 1000;
/** Each worker is a process of its own. */
const sessions: Sessions = new Map();

/** The flows in these files and folders, from the working folder, to declare a test for each. */
export function flowsIn(...paths: string[]): FlowCase[] {
  const names = new Set<string>();
  return requireFlowFiles(paths).flatMap((file) => {
    const { name, tags = [], suite, data } = readFlowFile(readFileSync(file), file);
    const title = names.has(name) ? `${name} (${file})` : name;
    names.add(name);
    const details = { tag: [...tags, ...(suite ? [suite] : [])].map((tag) => `@${tag.replace(/\s+/g, '-')}`) };
    return rowsOf(data).map((row, index) => ({
      title: rowTitle(title, data?.rows.length && index + 1),
      details,
      file,
      row,
    }));
  });
}

async function report({ run, failure }: PageRun, info: TestInfo): Promise<void> {
  for (const description of healLines(run)) info.annotations.push({ type: 'healed', description });
  const steps = run.steps.map(({ status, description }, index) => `${index + 1}. ${description}: ${status}`);
  if (run.status === 'failed') await info.attach('steps', { body: steps.join('\n'), contentType: 'text/plain' });
  for (const [name, content] of Object.entries({ 'failure.png': failure?.png, 'failure.html': failure?.html })) {
    if (!content) continue;
    await writeWhole(info.outputPath(name), content);
    await info.attach(name, { path: info.outputPath(name) });
  }
}

async function fail(
  run: Run,
  flow: Flow,
  page: Page,
  info: TestInfo,
  hasTokens: boolean,
  advice: string[],
): Promise<never> {
  // Playwright would describe the page, with its fields' values, in a file of its own.
  if (flow.secrets.length || hasTokens)
    for (const tab of page.context().pages()) await tab.goto('about:blank').catch(() => undefined);
  const message = [...failureLines({ run }), ...advice].join('\n');
  info.skip(!!flow.quarantined, `Quarantined. ${message}`);
  throw new Error(message);
}

/** Playwright's `test`, with the fixture `heal`. */
export const test = base.extend<{ heal: HealFixture }>({
  heal: ({ page, baseURL: baseUrl, storageState }, use, info) =>
    use({
      async run(which, options = {}) {
        if (!baseUrl)
          throw usageError(
            "The app's URL is missing.",
            'Flows store relative URLs.',
            'Set use.baseURL in the Playwright config.',
          );
        const { file, row } = typeof which === 'string' ? { file: which, row: undefined } : which;
        const written = await loadFlow(file);
        const { settings, checks, given } = await pluginSettings(options);
        const state = typeof storageState === 'string' ? await readStorageState(storageState) : storageState;
        const tokens = state ? tokensInState(state) : [];
        const { flow, variables } = withVariables(written, given, row ?? written.data?.rows[0]);
        const traffic = await loadTraffic(file, options);
        const needed = traffic ? [] : await loadNeeded(file, written);
        const steps = [flow, ...needed.map((one) => one.flow)].flatMap((one) => one.steps);
        if (info.timeout) info.setTimeout(info.timeout + steps.length * STEP_ALLOWANCE_MS);
        const session = { needed, given, sessions, isRetry: info.retry > 0 };
        const result = await runInSession(
          page,
          flow,
          { baseUrl, variables, tokens, settings, checks, traffic },
          session,
        );
        await report(result, info);
        return result.run.status === 'passed'
          ? result.run
          : fail(result.run, flow, page, info, tokens.length + needed.length > 0, repeatAdvice(file, flow, result.run));
      },
    }),
});
