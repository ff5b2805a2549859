import { commandNamed } from '../../commands/catalogue.js';
import { blocksOf, isControlFlow } from '../../flow/blocks.js';
import { USE_COMPONENT, type Component } from '../../model/component.js';
import { expandComponents, MAX_COMPONENT_DEPTH, MAX_EXPANDED_STEPS } from '../../flow/expand-components.js';
import { FLOW_FORMAT, type Flow, type Viewport } from '../../model/flow.js';
import { namesUsedBy } from '../../flow/used-variables.js';
import { literal, variablesIn } from '../../model/variables.js';
import {
  convertStep,
  NotConvertible,
  stableId,
  withIds,
  type Draft,
  type Imported,
  type ImportNote,
} from './conversion.js';
import { SideBlocks } from './side-blocks.js';
import { convertCommand, type SideState } from './side-commands.js';
import { SideDialogs } from './side-dialogs.js';
import type { SideCommand, SideProject, SideTest } from './side-project.js';
import { PATH, reference } from './side-scripts.js';

/** Tests that run each other can multiply. */
const MAX_ROWS = 200_000;
const NEED_NO_PAGE = [
  'setVariable',
  'assertVariable',
  'log',
  'wait',
  'setViewport',
  'unsupported',
  'times',
  'forEach',
  'do',
  'else',
  'end',
];

/** The tag at the end of a locator, and not a word in an id or a class. */
const OPTION_TAG = /^css=(.*[\s>])?option(:[\w-]+(\(\d+\))?|\[[^\]]*\])*$|\/option(\[[^\]]*\])*(\)\[\d+\])?$/;

const setsVariable = ({ command }: SideCommand): boolean => /^\s*(store|execute|forEach)/.test(command);

/** The conversion of one test, and of those that it runs. */
class TestConverter {
  readonly components = new Map<string, Component>();
  readonly #state: SideState;
  readonly #blocks: SideBlocks;
  /** The variables whose values are known beforehand. */
  readonly #constants = new Map<string, { value: string; stretch: number }>();
  /** Counts the runs of rows that no branch or loop interrupts. */
  #stretch = 0;
  readonly #callers: SideTest[] = [];
  #place: Omit<ImportNote, 'text'> = { test: '' };
  #rows = 0;

  constructor(private readonly project: ProjectConverter) {
    const note = (text: string): void => project.note({ ...this.#place, text });
    this.#state = {
      baseUrl: project.baseUrl,
      firstOption: parseFloat(project.project.version) >= 3 ? 1 : 0,
      frames: [],
      tab: 0,
      openedTabs: 0,
      tabByHandle: new Map(),
      dialogs: new SideDialogs(),
      note,
    };
    this.#blocks = new SideBlocks(this.#state);
  }

  /** Past a branch or a loop, a variable that several rows set could hold the value of any. */
  #valueOf(variable: string): string | undefined {
    const { value, stretch } = this.#constants.get(variable) ?? {};
    return stretch === this.#stretch || this.project.timesSet.get(variable) === 1 ? value : undefined;
  }

  #run({ target }: SideCommand): Draft {
    const name = target.replace(/\$\{([^${}]+)\}/g, (whole, variable: string) => this.#valueOf(variable) ?? whole);
    const test = this.project.testByName.get(name);
    if (!test)
      throw new NotConvertible(
        name.includes('${') ? 'Which test it runs is known only at run time.' : 'The project has no such test.',
      );
    if (this.#callers.includes(test)) throw new NotConvertible('The test would run itself.');
    if (this.#callers.length > MAX_COMPONENT_DEPTH)
      throw new NotConvertible(`Tests run each other more than ${MAX_COMPONENT_DEPTH} deep.`);
    if (this.#rows > MAX_EXPANDED_STEPS / 4 || this.project.rows > MAX_ROWS)
      throw new NotConvertible('The tests that it runs add up to too many steps.');
    this.project.called.add(test);
    const place = this.#place;
    const steps = withIds(this.convert(test));
    this.#place = place;
    const id = stableId(JSON.stringify([name, steps]));
    this.components.set(id, { id, name, steps });
    return { command: USE_COMPONENT, args: { component: id } };
  }

  #convertRow(row: SideCommand, before: Draft | undefined): Draft[] {
    const state = this.#state;
    if (row.command === 'run') return [this.#run(row)];
    if (
      row.command === 'click' &&
      before?.command === 'chooseOption' &&
      !before.disabled &&
      OPTION_TAG.test(row.target)
    ) {
      state.note('The click on the option is switched off: the step before it has chosen it.');
      return convertCommand(row, state).map((draft) => ({ ...draft, disabled: true }));
    }
    const drafts = convertCommand(row, state);
    if (state.unknown && drafts.some(({ command }) => !NEED_NO_PAGE.includes(command)))
      throw new NotConvertible(`Which ${state.unknown} it is in depends on a branch or a loop before it.`);
    if (row.opensWindow) state.tabByHandle.set(row.windowHandleName ?? '', ++state.openedTabs);
    if (isControlFlow(row.command)) this.#stretch++;
    if (row.command === 'store') this.#constants.set(row.value, { value: row.target, stretch: this.#stretch });
    else if (setsVariable(row)) this.#constants.delete(row.value);
    // Heal's own variables have no parts, so a script takes each part out first.
    const isScript = commandNamed(drafts.at(-1)?.command ?? '')?.access === 'script';
    const paths = isScript ? [] : variablesIn(`${row.target} ${row.value}`).filter((name) => PATH.test(name));
    return [
      ...paths.map((variable) => ({
        command: 'evaluate',
        args: { script: `return ${reference(variable)}`, variable },
      })),
      ...drafts,
    ];
  }

  /** A row that is commented out stays as a step that is switched off, and changes nothing else. */
  #switchedOff(row: SideCommand, source: string): Draft[] {
    const state = {
      ...this.#state,
      frames: [...this.#state.frames],
      tabByHandle: new Map(),
      dialogs: new SideDialogs(),
      note: () => undefined,
    };
    const command = row.command.replace(/^\/\/\s*/, '').replace(/ (\w)/g, (_, letter: string) => letter.toUpperCase());
    const drafts = convertStep(source, () => convertCommand({ ...row, command }, state), state.note);
    const kept =
      drafts.length && drafts[0]?.command !== 'unsupported'
        ? drafts
        : [{ command: 'log', args: { text: literal(source) } }];
    return kept.map((draft) => ({ ...draft, disabled: true }));
  }

  convert(test: SideTest): Draft[] {
    this.#callers.push(test);
    const drafts: Draft[] = [];
    for (const [index, written] of test.commands.entries()) {
      const row = { ...written, command: written.command.trim() };
      const source = [row.command, row.target].filter(Boolean).join(' ');
      this.#place = { test: test.name, step: index + 1 };
      this.#rows++;
      this.project.rows++;
      if (!row.command || row.skip || row.command.startsWith('//')) {
        if (source || row.comment) drafts.push(...this.#switchedOff(row, source || row.comment));
        continue;
      }
      const onFailure = (text: string): void => this.project.note({ ...this.#place, text, fails: true });
      drafts.push(...convertStep(source, () => (this.#blocks.pass(row), []), onFailure));
      for (const draft of convertStep(source, () => this.#convertRow(row, drafts.at(-1)), onFailure)) {
        const acts = commandNamed(draft.command)?.access !== 'read' && !isControlFlow(draft.command);
        if (acts && draft.command !== USE_COMPONENT && !draft.disabled) this.#state.dialogs.noteAction(draft);
        drafts.push(draft);
      }
    }
    this.#callers.pop();
    return drafts;
  }
}

class ProjectConverter {
  readonly baseUrl: string | undefined;
  readonly testByName: Map<string, SideTest>;
  readonly called = new Set<SideTest>();
  /** A test that several others run is converted for each. */
  readonly notes = new Map<string, ImportNote>();
  /** How many rows set each variable. */
  readonly timesSet = new Map<string, number>();
  /** The tests that take over another's session. */
  readonly #followers: Set<string>;
  rows = 0;

  constructor(readonly project: SideProject) {
    this.#followers = new Set(
      project.suites.flatMap(({ tests, persistSession }) => (persistSession ? tests.slice(1) : [])),
    );
    this.baseUrl = /^https?:/.test(project.url) && URL.canParse(project.url) ? project.url : undefined;
    this.testByName = new Map(project.tests.map((test) => [test.name, test]));
    for (const { value } of project.tests.flatMap(({ commands }) => commands.filter(setsVariable)))
      this.timesSet.set(value, (this.timesSet.get(value) ?? 0) + 1);
  }

  note(note: ImportNote): void {
    this.notes.set(JSON.stringify(note), note);
  }

  flowOf(test: SideTest, index: number, suites: readonly string[]): Flow {
    const converter = new TestConverter(this);
    const drafts = converter.convert(test);
    const sizing = drafts.findIndex(({ command }) => command !== 'goto');
    const setsSize = drafts[sizing]?.command === 'setViewport' && !drafts[sizing].disabled;
    const viewport = setsSize ? (drafts.splice(sizing, 1)[0]?.args as Viewport) : undefined;
    const components = [...converter.components.values()];
    const flow: Flow = {
      format: FLOW_FORMAT,
      id: stableId(JSON.stringify([this.project.id, test.id, test.name, test.id ? 0 : index])),
      name: test.name,
      ...(suites.length > 1 && { tags: [...suites] }),
      ...(suites.length > 0 && { suite: suites[0] }),
      ...(viewport && { viewport }),
      start: 'fresh',
      secrets: [],
      steps: withIds(drafts),
      ...(components.length > 0 && { components }),
    };
    const { steps } = expandComponents(flow);
    const { fault } = blocksOf(steps);
    if (fault) this.note({ test: test.name, text: fault.why, fails: true });
    const first = steps.find(({ command, disabled }) => !disabled && !NEED_NO_PAGE.includes(command));
    if (!first || first.command === 'goto') return flow;
    const [opening] = convertStep(
      'Its start',
      () => [this.#openingOf(test)],
      (text) => this.note({ test: test.name, text, fails: true }),
    );
    return opening ? { ...flow, steps: [{ id: 's0', ...opening }, ...flow.steps] } : flow;
  }

  /** For a test that opens no page. On an empty one, each check for absence would pass. */
  #openingOf({ id }: SideTest): Draft {
    if (this.#followers.has(id)) throw new NotConvertible('It goes on from the page that the test before it has left.');
    return { command: 'goto', args: { url: 'about:blank' } };
  }
}

function standsAlone(flow: Flow): boolean {
  const { steps } = expandComponents(flow);
  const set = new Set(steps.map(({ command, args }) => command !== 'assertVariable' && args.variable));
  return flow.steps[0]?.id !== 's0' && namesUsedBy(flow).every((name) => set.has(name));
}

export function importProject(project: SideProject): Imported {
  const converter = new ProjectConverter(project);
  const suitesOf = new Map<string, string[]>();
  for (const { name, tests, persistSession } of project.suites) {
    for (const id of new Set(tests)) suitesOf.set(id, [...(suitesOf.get(id) ?? []), name]);
    if (persistSession)
      converter.note({ test: name, text: 'Its tests shared a session. Each flow starts signed out.' });
  }
  const converted = project.tests.map(
    (test, index) => [test, converter.flowOf(test, index, suitesOf.get(test.id) ?? [])] as const,
  );
  const flows = converted.map(([test, flow]): Flow => {
    if (flow.suite !== undefined || !converter.called.has(test) || standsAlone(flow)) return flow;
    converter.note({
      test: test.name,
      text: 'It works only as a part of the tests that run it, so by itself it is quarantined.',
    });
    return { ...flow, quarantined: true };
  });
  return {
    flows,
    notes: [...converter.notes.values()],
    baseUrl: converter.baseUrl && new URL(converter.baseUrl).origin,
  };
}
