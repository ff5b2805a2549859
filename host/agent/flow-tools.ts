// What an agent does with flow files: save, list, run, read a failure, review a heal.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import * as z from 'zod/mini';
import { flag, help, text } from '../../sdk/commands/schemas.js';
import { commandNamed } from '../../sdk/commands/catalogue.js';
import { defineTool, type Tool } from '../../sdk/agent/tool.js';
import { flowRequestShape } from '../../sdk/agent/tools/flow-request.js';
import { stopRecording } from '../../sdk/agent/tools/recording.js';
import { flowToJson } from '../../sdk/formats/flow-file.js';
import { flowFileName } from '../../sdk/formats/flow-file-name.js';
import type { Flow } from '../../sdk/model/flow.js';
import { approveHeal, healApplies, proposalsOf, rejectHeal } from '../../sdk/flow/heal-review.js';
import { HealError, problemOf, problemText, usageError } from '../../sdk/model/problem.js';
import { environmentName } from '../../sdk/secrets/secret-names.js';
import { shownPath, writeWhole } from '../files.js';
import { healText } from '../../sdk/results/run-text.js';
import { changeFlowFile, findFlowFiles, FLOW_FILE, loadFlow } from '../run/flow-files.js';
import { runForAgent, type AgentRun, type AgentRunRequest } from './agent-run.js';
import type { LaunchedBrowser } from './launched-browser.js';
import { insideWorkingFolder } from './working-folder.js';

const MAX_FLOWS_LISTED = 500;
const MAX_RUNS_KEPT = 50;

const file = text('The path of a *.flow.json file, as listFlows gives it.');

async function flowPath(path: string): Promise<string> {
  if (FLOW_FILE.test(path)) return shownPath(await insideWorkingFolder(path));
  throw usageError(
    `${path} is not a flow's file.`,
    'Its name must end in .flow.json.',
    'See the files with listFlows.',
  );
}

function remarksOn({ steps, secrets }: Flow): string[] {
  const lacking = steps.filter(({ command }) => command === 'unsupported').map(({ args }) => args.what);
  const checks = steps.some(({ command }) => ['assertion', 'wait'].includes(commandNamed(command)?.kind ?? ''));
  const variables = secrets.map((name) => `HEAL_SECRET_${environmentName(name)}`);
  return [
    lacking.length && `These could not be saved, and fail the flow until they are replaced: ${lacking.join('; ')}.`,
    !checks && 'The flow has no check. Add one, such as assertPageText or assertUrl, and save again.',
    secrets.length && `Secrets are not in the file. For \`heal run\`, set ${variables.join(', ')}.`,
  ].filter((remark): remark is string => !!remark);
}

function saveFlow(): Tool {
  /** By path. Saving again needs no `overwrite` while nobody has changed the file. */
  const savedTexts = new Map<string, string>();
  return defineTool({
    name: 'saveFlow',
    summary:
      'Save the actions and checks so far as a test that replays without a model, and heals when the UI changes.',
    access: 'read',
    worksDuringDialog: true,
    input: z.strictObject({
      ...flowRequestShape,
      file: help(z.optional(z.string()), 'By default flows/<name>.flow.json.'),
      overwrite: flag('Replace a flow that was there before.'),
    }),

    async run({ file, overwrite, ...request }, { live, note, require }) {
      const { flow, baseUrl } = live.flow(request);
      const path = await flowPath(file ?? `flows/${flowFileName(flow)}`);
      const before = existsSync(path) ? await loadFlow(path).catch(() => ({ id: flow.id })) : undefined;
      if (before && savedTexts.get(path) !== (await readFile(path, 'utf8'))) {
        if (!overwrite)
          throw usageError(
            `${path} exists.`,
            'Saving would replace that test.',
            'Choose another name, or set overwrite.',
          );
        require('input', 'overwrite');
      }
      // The flow keeps its id, and with it its history.
      const json = flowToJson({ ...flow, id: before?.id ?? flow.id });
      await writeWhole(path, json);
      savedTexts.set(path, json);
      for (const remark of remarksOn(flow)) note(remark);
      return { file: path, name: flow.name, steps: flow.steps.length, baseUrl };
    },
  });
}

const stopWithScript = defineTool({
  ...stopRecording,
  summary: `${stopRecording.summary} \`script\` is the same as a pytest file.`,

  async run(request, driver) {
    const made = (await stopRecording.run(request, driver)) as { flow: Flow; baseUrl?: string };
    const { exportFlow } = await import('../../sdk/formats/export/export-flow.js');
    return {
      ...made,
      actionCount: made.flow.steps.length,
      script: exportFlow(made.flow, 'pytest', { baseUrl: made.baseUrl }).files[0]?.text,
    };
  },
});

export function flowTools(
  browser: LaunchedBrowser | undefined,
  setup: Pick<AgentRunRequest, 'out' | 'checks'>,
): Tool[] {
  const runs = new Map<string, AgentRun>();

  async function lastRun(path: string | undefined): Promise<[string, AgentRun]> {
    const key = path === undefined ? [...runs.keys()].at(-1) : await flowPath(path);
    const run = key === undefined ? undefined : runs.get(key);
    if (key && run) return [key, run];
    throw usageError('There is no run to look at.', 'That flow has not run since Heal started.', 'Call runFlow first.');
  }

  const listFlows = defineTool({
    name: 'listFlows',
    summary: 'List the saved flows.',
    access: 'read',
    worksDuringDialog: true,
    input: z.strictObject({ folder: help(z._default(z.string(), '.'), 'Where to look.') }),

    async run({ folder }, { note }) {
      const files = findFlowFiles([await insideWorkingFolder(folder)]);
      if (files.length > MAX_FLOWS_LISTED)
        note(`Only ${MAX_FLOWS_LISTED} of ${files.length} are listed. Name a folder.`);
      const flows = [];
      for (const file of files.slice(0, MAX_FLOWS_LISTED)) {
        const about = await flowPath(file)
          .then(loadFlow)
          .then(
            ({ name, steps, tags, secrets }) => ({ name, steps: steps.length, tags, secrets }),
            (error: unknown) => ({ error: problemText(problemOf(error)) }),
          );
        flows.push({ file, ...about, lastRun: runs.get(file)?.run.status });
      }
      return { flows };
    },
  });

  const runFlow = defineTool({
    name: 'runFlow',
    summary:
      'Run a saved flow, healing it where the UI has changed. It gets a fresh browser context where the stage has them.',
    access: 'input',
    input: z.strictObject({
      file,
      baseUrl: help(z.optional(z.string()), 'By default the base URL, or the origin that was opened last.'),
      variables: z.optional(z.record(z.string(), z.string())),
      here: flag('Run it in the current tab, with its cookies and storage.'),
    }),

    async run({ file, here, ...request }, driver) {
      const path = await flowPath(file);
      const ran = await runForAgent(
        await loadFlow(path),
        { ...request, ...setup, browser: here ? undefined : browser },
        driver,
      );
      runs.delete(path);
      runs.set(path, ran);
      if (runs.size > MAX_RUNS_KEPT) runs.delete(runs.keys().next().value as string);
      const { status, steps, heals, aiCalls } = ran.run;
      const at = steps.findIndex(({ problem }) => problem);
      const { problem } = steps[at] ?? {};
      if (problem) {
        const what = `Step ${steps[at]?.number ?? at + 1} of ${path} failed. ${problem.what}`;
        const review = steps[at]?.offers ? ' reviewHeal approves it.' : '';
        throw new HealError({ ...problem, what, next: `${problem.next}${review} readFailure shows the page.` });
      }
      if (heals.length) driver.note('The heals are proposals. Approve or reject each with reviewHeal.');
      return { status, steps: steps.length, healed: heals.length, heals: heals.map(healText), aiCalls };
    },
  });

  const readFailure = defineTool({
    name: 'readFailure',
    summary: "Show why a flow's last run failed: the step, the nearest elements, the app's errors, and the page.",
    access: 'read',
    worksDuringDialog: true,
    input: z.strictObject({ file: help(z.optional(z.string()), 'By default the flow that ran last.') }),

    async run({ file }) {
      const [path, { run, evidence }] = await lastRun(file);
      const at = run.steps.findIndex(({ problem }) => problem);
      const step = run.steps[at];
      if (!step)
        throw usageError('There is no failure to read.', `The last run of ${path} passed.`, 'Nothing needs mending.');
      const { description, problem, candidates, notes } = step;
      const before = run.steps.slice(Math.max(0, at - 5), at).map((one) => one.description);
      return { file: path, step: at + 1, description, problem, candidates, notes, before, ...evidence };
    },
  });

  const reviewHeal = defineTool({
    name: 'reviewHeal',
    summary:
      "Show the heals of a flow's last run, or the changed text that made it fail, or approve or reject one in the flow's file.",
    access: 'read',
    worksDuringDialog: true,
    input: z.strictObject({
      file,
      heal: help(z.optional(z.int().check(z.gte(1))), 'Its number in the list.'),
      decision: help(z.optional(z.enum(['approve', 'reject'])), 'Unset: only show them.'),
    }),

    async run({ file, heal: number, decision }, { require }) {
      const [path, { run }] = await lastRun(file);
      const proposals = proposalsOf(run);
      if (decision) {
        require('input', decision);
        const heal = proposals[(number ?? (proposals.length === 1 ? 1 : 0)) - 1];
        if (!heal)
          throw usageError(
            'Name one heal to decide on.',
            `The last run proposed ${proposals.length}.`,
            'Give its number as heal.',
          );
        await changeFlowFile(path, (flow) => (decision === 'approve' ? approveHeal : rejectHeal)(flow, heal));
        return { file: path, [decision === 'approve' ? 'approved' : 'rejected']: healText(heal) };
      }
      const flow = await loadFlow(path);
      const heals = proposals.map((heal, index) => ({
        heal: index + 1,
        step: run.steps.findIndex(({ stepId }) => stepId === heal.stepId) + 1,
        change: healText(heal),
        evidence: heal.evidence,
        ...(!healApplies(flow, heal) && { outdated: true }),
      }));
      return { file: path, heals };
    },
  });

  return [saveFlow(), listFlows, runFlow, readFailure, reviewHeal, stopWithScript];
}
