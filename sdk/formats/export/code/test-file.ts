import { commandNamed, describeStep } from '../../../commands/catalogue.js';
import { blocksOf, isControlFlow } from '../../../flow/blocks.js';
import { clockOf } from '../../../flow/clock.js';
import type { Flow } from '../../../model/flow.js';
import type { Step } from '../../../model/step.js';
import { entryFor, NotExportable, type ByCommand, type ForAgents } from '../arguments.js';
import type { ExportContext, Exported } from '../exported.js';
import { ACTIONS } from './actions.js';
import { BROWSER_ACTIONS } from './browser-actions.js';
import { CHECKS } from './checks.js';
import { indented, type Code, type Dialect } from './dialect.js';
import { Locators } from './locators.js';
import { MOCKS } from './mocks.js';
import { Scope } from './scope.js';
import { StepWriter } from './step-writer.js';
import { STORAGE } from './storage.js';
import { beforeStep, expectNoErrors, expectOrigin, startWatching, withRecordedAnswers } from './watching.js';
import { withOutcome } from './outcomes.js';

const STATEMENTS: ByCommand<StepWriter, Code | Code[]> & ForAgents<StepWriter, Code | Code[]> = {
  ...ACTIONS,
  ...CHECKS,
  ...MOCKS,
  ...STORAGE,
  ...BROWSER_ACTIONS,
  if: (args, { dialect, condition }) => dialect.block('if', condition(args)),
  elseIf: (args, { dialect, condition }) => dialect.block('elseIf', condition(args)),
  else: (_, { dialect }) => dialect.block('else'),
  while: (args, { dialect, condition }) => dialect.block('while', condition(args)),
  do: (_, { dialect }) => dialect.block('do'),
  times: ({ count }, { dialect, scope }) => dialect.block('times', scope.number(count)),
  forEach: ({ list, variable }, { dialect, scope }) =>
    dialect.block('forEach', scope.variable(list), scope.variable(variable)),
  end: (_, { dialect }) => dialect.endBlock(),
  repeatIf: (args, { dialect, condition }) => dialect.endBlock(condition(args)),
};

interface Written {
  step: Step;
  lines: Code[];
}

/** Indents the steps by the blocks that they are in. */
function layOut(written: readonly Written[], { indent, emptyBlock }: Dialect): Code[] {
  let [depth, isEmpty] = [0, false];
  return written.flatMap(({ step: { command, disabled }, lines }) => {
    const isPart = !disabled && isControlFlow(command);
    const closes = isPart && ['elseIf', 'else', 'end', 'repeatIf'].includes(command);
    const filler = closes && isEmpty ? indented(emptyBlock, indent.repeat(depth)) : [];
    depth -= Number(closes);
    const own = indented(lines, indent.repeat(depth));
    const opens = isPart && command !== 'end' && command !== 'repeatIf';
    depth += Number(opens);
    isEmpty = opens || (isEmpty && !isPart && (!!disabled || !lines.length));
    return [...filler, ...own];
  });
}

export function toTestFile(flow: Flow, dialect: Dialect, { stem, baseUrl, healer, numberOf }: ExportContext): Exported {
  const engine = healer && `heal_${flow.id.replace(/[^a-z\d]/gi, '').slice(0, 12)}`;
  const scope = new Scope(flow, dialect);
  const locators = new Locators(scope, engine);
  const written: Written[] = [];
  const notes: string[] = [];
  const uses = (command: string): boolean => flow.steps.some((step) => step.command === command && !step.disabled);

  function wrapAction(wrap: (lines: Code[]) => Code[]): void {
    const action = written.findLast(
      ({ step }) => !step.disabled && (commandNamed(step.command)?.access !== 'read' || isControlFlow(step.command)),
    );
    if (!action || isControlFlow(action.step.command)) throw new NotExportable('No action comes before it.');
    action.lines = wrap(action.lines);
  }

  function write(step: Step, index: number): Code[] {
    if (step.command === 'cleanUp') {
      notes.push('Its clean-up runs only if all steps before it have passed.');
      return [dialect.comment('Clean up')];
    }
    const entry = entryFor(STATEMENTS, step.command);
    if (!entry)
      throw new NotExportable(
        step.command === 'unsupported'
          ? String(step.args.why)
          : commandNamed(step.command)?.flowOnly
            ? 'Only Heal runs such a step.'
            : 'It serves an agent or a script, and is no part of a test. Delete it, or switch it off.',
      );
    const writer = new StepWriter(
      { ...step, ...(flow.heal === false && { heal: false }) },
      index,
      scope,
      locators,
      wrapAction,
    );
    const lines = [entry(step.args, writer)].flat();
    if (isControlFlow(step.command)) return lines;
    return [
      ...beforeStep(flow, index, dialect),
      ...expectOrigin(writer),
      ...withOutcome(withRecordedAnswers(lines, step, writer), flow, index, writer),
    ];
  }

  function failing(text: string): Code[] {
    notes.push(text);
    return [dialect.fail(dialect.string(text))];
  }

  const { fault } = blocksOf(flow.steps);
  for (const [index, step] of fault ? [] : flow.steps.entries()) {
    try {
      written.push({
        step,
        lines: step.disabled ? [dialect.comment(`Switched off: ${describeStep(step)}`)] : write(step, index),
      });
    } catch (error) {
      if (!(error instanceof NotExportable)) throw error;
      written.push({
        step,
        lines: failing(
          `Step ${numberOf(index)} (${describeStep(step)}) could not be exported, and fails. ${error.message}`,
        ),
      });
    }
  }
  const steps = fault
    ? failing(`Step ${numberOf(fault.index)} is out of place, so the test fails. ${fault.why}`)
    : [...layOut(written, dialect), expectNoErrors(dialect)];
  const clock = clockOf(flow);
  if (clock)
    notes.push(
      `It sets the recorded time. Give it the time zone ${clock.timeZone} and the locale ${clock.locale} yourself.`,
    );
  const head = [
    ...scope.declarations(),
    ...(clock
      ? [dialect.statement(dialect.awaited(dialect.call('page.clock', 'setSystemTime', [dialect.string(clock.time)])))]
      : []),
    ...startWatching(flow, dialect),
    ...(uses('switchTab') ? dialect.trackTabs : []),
  ];

  notes.push(...scope.notes);
  if (scope.required.length) notes.push(`The test needs ${scope.required.join(' and ')} in its environment.`);
  if (!dialect.hasSoftChecks && flow.steps.some(({ soft }) => soft))
    notes.push('The test stops at the first check that fails, also where the flow goes on.');
  const carried = engine ? { engine, file: `${stem}.healer.js` } : undefined;
  const text = dialect.file({
    flow,
    stem,
    baseUrl,
    healer: carried,
    helpers: scope.helpers,
    pageScripts: scope.pageScripts,
    body: [...head, '', ...steps],
  });
  const beside = carried && {
    name: carried.file,
    text: `(() => {\n${healer}\nreturn healBundle.engineFor(${JSON.stringify(locators.healed, null, 1)});\n})()\n`,
  };
  return { files: [{ name: dialect.fileName(stem), text }, ...(beside ? [beside] : [])], notes };
}
