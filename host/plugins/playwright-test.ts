import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, type Page, type TestInfo } from '@playwright/test';
import { readFlowFile } from '../../sdk/formats/flow-file.js';
import { rowsOf } from '../../sdk/model/data-set.js';
import type { Flow } from '../../sdk/model/flow.js';
import { usageError } from '../../sdk/model/problem.js';
import type { Run } from '../../sdk/model/run.js';
import type { RunSettings } from '../../sdk/model/settings.js';
import type { Variables } from '../../sdk/model/variables.js';
import { tokensInState } from '../../sdk/stage/tools/stored-tokens.js';
import { shownPath, writeWhole } from '../files.js';
import { healLines, warningLines } from '../../sdk/results/run-text.js';
import { RESULTS_FORMAT, type ResultLine } from '../../sdk/model/results.js';
import { plain, resultLines } from '../reports/messages.js';
import { quietContext, type Quietly } from '../locators/quiet-context.js';
import { Baselines } from '../results/baselines.js';
import { EvidenceFolder, linesOf } from '../results/evidence.js';
import { RESULTS_ATTACHMENT, RESULTS_SUFFIX } from '../results/results-files.js';
import { testLineOf, testResultOf } from '../results/test-result.js';
import { pluginSettings } from '../run/config.js';
import { loadFlow, requireFlowFiles } from '../run/flow-files.js';
import { rowTitle, type TestResult } from '../run/results.js';
import { repeatAdvice } from '../reports/advice.js';
import { loadNeeded } from '../run/needs.js';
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
  /** From 1. Unset for a flow without data. */
  rowNumber?: number | undefined;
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
      rowNumber: data?.rows.length ? index + 1 : undefined,
    }));
  });
}

async function report(result: TestResult, lines: readonly ResultLine[], folder: string, info: TestInfo): Promise<void> {
  const { run, files } = result;
  for (const description of healLines(run)) info.annotations.push({ type: 'healed', description });
  for (const description of warningLines(run)) info.annotations.push({ type: 'warning', description });
  const steps = run?.steps.map(
    ({ status, number, description }, index) => `${number ?? index + 1}. ${description}: ${status}`,
  );
  if (run?.status === 'failed') await info.attach('steps', { body: steps?.join('\n'), contentType: 'text/plain' });
  for (const [name, path] of Object.entries({ 'failure.png': files.screenshot, 'failure.html': files.dom }))
    if (path) await info.attach(name, { path });
  const all = [{ healResults: RESULTS_FORMAT, startedAt: run?.startedAt }, ...lines, testLineOf(result)];
  const path = join(folder, `results${RESULTS_SUFFIX}`);
  await writeWhole(path, all.map((line) => `${JSON.stringify(line)}\n`).join(''));
  // `attach` would copy it, and a search of the folder would find each run twice.
  info.attachments.push({ name: RESULTS_ATTACHMENT, path, contentType: 'application/jsonl' });
}

async function fail(result: TestResult, flow: Flow, page: Page, info: TestInfo, hasTokens: boolean): Promise<never> {
  // Playwright would describe the page, with its fields' values, in a file of its own.
  if (flow.secrets.length || hasTokens)
    for (const tab of page.context().pages()) await tab.goto('about:blank').catch(() => undefined);
  const message = plain(resultLines(result).join('\n'));
  info.skip(!!flow.quarantined, `Quarantined. ${message}`);
  throw new Error(message);
}

const withQuietCalls = base.extend<{ healQuietly: Quietly }>({
  healQuietly: [async ({ page: _page }, use) => use(await quietContext()), { box: true }],
});

/** Playwright's `test`, with the fixture `heal`. */
export const test = withQuietCalls.extend<{ heal: HealFixture }>({
  heal: ({ page, baseURL: baseUrl, storageState, browserName, healQuietly }, use, info) =>
    use({
      async run(which, options = {}) {
        if (!baseUrl)
          throw usageError(
            "The app's URL is missing.",
            'Flows store relative URLs.',
            'Set use.baseURL in the Playwright config.',
          );
        const {
          file: named,
          row,
          rowNumber,
        } = typeof which === 'string' ? ({ file: which } as Partial<FlowCase> & { file: string }) : which;
        const file = shownPath(named);
        const written = await loadFlow(file);
        const { settings, checks, given, environment } = await pluginSettings(options);
        const state = typeof storageState === 'string' ? await readStorageState(storageState) : storageState;
        const tokens = state ? tokensInState(state) : [];
        const { flow, variables } = withVariables(written, given, row ?? written.data?.rows[0]);
        const traffic = await loadTraffic(file, options);
        const needed = traffic ? [] : await loadNeeded(file, written);
        const steps = [flow, ...needed.map((one) => one.flow)].flatMap((one) => one.steps);
        if (info.timeout) info.setTimeout(info.timeout + steps.length * STEP_ALLOWANCE_MS);
        const session = { needed, given, sessions, isRetry: info.retry > 0 };
        const project = info.project.name || browserName;
        const variant = { browser: project, environment, row: rowNumber };
        const baselines = new Baselines(file, variant, /^(all|changed)$/.test(info.config.updateSnapshots));
        const own = {
          baseUrl,
          variables,
          tokens,
          settings,
          checks,
          traffic,
          baselines,
          captures: true,
          hidesSecrets: true,
        };
        // Reporters would list each call with its arguments, such as a URL that holds a secret.
        const runFlow = () => healQuietly(() => runInSession(page, flow, own, session));
        const evidence = await base.step(`Run ${flow.name}`, runFlow, { box: true });
        const { run, events } = evidence;
        const folder = new EvidenceFolder(info.outputPath(`heal-${run.id}`));
        await folder.keep(file, evidence);
        const labels = [...(environment ? [environment] : []), project];
        const turn = {
          row: rowNumber,
          retry: info.retry || undefined,
          repeat: info.project.repeatEach > 1 ? info.repeatEachIndex + 1 : undefined,
        };
        const notes = [
          ...repeatAdvice(file, flow, run),
          ...(run.status === 'passed' ? await baselines.update() : []),
          ...folder.notes,
        ];
        const result = testResultOf({ ...flow, file, labels }, [{ ...turn, events, files: folder.files, notes }]);
        await report(result, linesOf(file, { ...turn, labels }, evidence, baselines), folder.path, info);
        return run.status === 'passed' ? run : fail(result, flow, page, info, tokens.length + needed.length > 0);
      },
    }),
});
