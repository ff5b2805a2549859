// One entry for each command of Selenium IDE.
import type { Locator } from '../../model/locator.js';
import type { Dialog } from '../../model/step.js';
import { WHOLE_PAGE, type Target } from '../../model/target.js';
import { urlIn, NotConvertible, type Draft } from './conversion.js';
import { nameFor } from './locators.js';
import type { SideDialogs } from './side-dialogs.js';
import type { SideCommand } from './side-project.js';
import { scriptOf } from './side-scripts.js';
import { keystrokesOf, labelOf, locatorOf, locatorsOf, positionOf, textOf, withDollars } from './side-values.js';

/** What Selenium IDE knows while a test runs, as far as it can be told beforehand. */
export interface SideState {
  baseUrl: string | undefined;
  /** The index of a list's first option: Selenium IDE 3 counts from 0, and Selenium IDE 4 from 1. */
  firstOption: 0 | 1;
  frames: Locator[];
  tab: number;
  /** NaN once it depends on a branch or a loop. */
  openedTabs: number;
  /** What a branch or a loop may have changed, until a step chooses it anew. */
  unknown?: 'frame' | 'window' | undefined;
  tabByHandle: Map<string, number>;
  dialogs: SideDialogs;
  note(text: string): void;
}

type Convert = (row: SideCommand, state: SideState) => Draft | Draft[];

const frames = ({ frames }: SideState): Locator[] | undefined => (frames.length ? [...frames] : undefined);

function targetOf(row: SideCommand, state: SideState): Target {
  const locators = locatorsOf(row);
  return { name: nameFor(locators.slice(0, 1)), locators, frameLocators: frames(state) };
}

const on =
  (command: string, more: (value: string) => object = () => ({})): Convert =>
  (row, state) => ({ command, args: { ...more(row.value), target: targetOf(row, state) } });

const plain =
  (command: string, args: (row: SideCommand) => Draft['args'] = () => ({})): Convert =>
  (row) => ({ command, args: args(row) });

const inFrame =
  (command: string, args: (row: SideCommand) => Draft['args']): Convert =>
  (row, state) => ({ command, args: { ...args(row), frameLocators: frames(state) } });

const property = (name: string, not?: true): Convert =>
  on('assertProperty', (value) => ({ property: name, value, not }));

function milliseconds(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text.trim())) return Number(text);
  throw new NotConvertible('Its time is not a number of milliseconds.');
}

const dialogSays =
  (type: Dialog['type']): Convert =>
  ({ target }, { dialogs }) => (dialogs.see(type), { command: 'assertDialog', args: { message: target } });

/** Each stands after `assert`, `verify` and `waitFor`. */
const CHECKS: Record<string, Convert> = {
  '': plain('assertVariable', ({ target, value }) => ({ variable: target, value })),
  Text: property('text'),
  NotText: property('text', true),
  Value: on('assertValue', (value) => ({ value })),
  NotValue: property('value', true),
  SelectedValue: on('assertValue', (value) => ({ value })),
  NotSelectedValue: property('value', true),
  SelectedLabel: property('selectedLabel'),
  NotSelectedLabel: property('selectedLabel', true),
  Checked: on('assertChecked'),
  NotChecked: on('assertChecked', () => ({ checked: false })),
  Editable: on('assertProperty', () => ({ property: 'editable', value: 'true' })),
  NotEditable: on('assertProperty', () => ({ property: 'editable', value: 'false' })),
  Present: on('assertPresent'),
  NotPresent: inFrame('assertMatches', ({ target }) => ({ count: 0, locators: [locatorOf(target)] })),
  Visible: on('assertVisible'),
  NotVisible: on('assertHidden'),
  Title: plain('assertTitle', ({ target, value }) => ({ title: target || value })),
  Alert: dialogSays('alert'),
  Confirmation: dialogSays('confirm'),
  Prompt: dialogSays('prompt'),
};

const USUAL_WAIT_MS = 30_000;

function check(command: string): Convert | undefined {
  const [, verb, element, name = ''] = /^(assert|verify|waitFor)(Element)?(\w*)$/.exec(command) ?? [];
  const convert = verb && Object.hasOwn(CHECKS, name) ? CHECKS[name] : undefined;
  if (!convert) return undefined;
  return (row, state) => {
    // With a second locator, a check could pass on another element when its own is gone.
    const draft = convert({ ...row, targets: [] }, state) as Draft;
    if (verb === 'waitFor')
      return { ...draft, timeout: (element && row.value && milliseconds(row.value)) || USUAL_WAIT_MS };
    return verb === 'verify' ? { ...draft, soft: true } : draft;
  };
}

const keys: Convert = (row, state) =>
  keystrokesOf(row.value).map((stroke, index) => {
    // Later keys go wherever the earlier ones have taken the focus.
    const target = index && 'key' in stroke ? undefined : targetOf(row, state);
    return { command: 'key' in stroke ? 'press' : 'append', args: { ...stroke, target } };
  });

const choose =
  (mode: string): Convert =>
  (row, state) => {
    const [, by = 'label', given = row.value] = /^(label|value|index|id)=(.*)$/s.exec(row.value) ?? [];
    const step = (option: string): Draft => ({
      command: 'chooseOption',
      args: { by, option, mode, target: targetOf(row, state) },
    });
    if (by !== 'index') return step(by === 'label' ? labelOf(given) : given);
    const ide = state.firstOption
      ? 'Selenium IDE 4 does, which also counts within a group of options'
      : 'Selenium IDE 3 does';
    state.note(`It counts the options from ${state.firstOption}, as ${ide}. Check that it chooses the right one.`);
    if (!state.firstOption) return step(given);
    if (/^[1-9]\d*$/.test(given)) return step(String(Number(given) - 1));
    if (!/^\$\{[^${}]+\}$/.test(given)) throw new NotConvertible('Its index is not a number from 1.');
    const script = `return ${scriptOf(given)} - 1`;
    return [{ command: 'evaluate', args: { script, variable: 'indexFromZero' } }, step('${indexFromZero}')];
  };

const mouse = (action: string): Convert => on('mouse', (value) => ({ action, position: positionOf(value) }));

const script = inFrame('evaluate', ({ target, value }) => ({ script: scriptOf(target), variable: value || undefined }));
const branch = (command: string): Convert => inFrame(command, ({ target }) => ({ condition: scriptOf(target) }));
const limitOf = (value: string): number | undefined => (value ? Number(value) : undefined);
const loop = (command: string): Convert =>
  inFrame(command, ({ target, value }) => ({ condition: scriptOf(target), limit: limitOf(value) }));
const count = (locator: (target: string) => string): Convert =>
  inFrame('saveCount', ({ target, value }) => ({ variable: value, locators: [locatorOf(locator(target))] }));

const needless =
  (why: string): Convert =>
  ({ command, target }, { note }) => (
    note(why),
    { command: 'log', disabled: true, args: { text: `${command} ${target}`.trim() } }
  );

function leaveFrames(state: SideState): void {
  state.frames = [];
  if (state.unknown === 'frame') state.unknown = undefined;
}

/** Without a step of its own, a missing frame would let each check for absence in it pass. */
function enterFrame(locator: string, state: SideState): Draft {
  state.frames.push(locator);
  const target = { ...WHOLE_PAGE, name: `frame ${nameFor([locator])}`, frameLocators: frames(state) };
  return { command: 'assertPresent', args: { target } };
}

const choosesFile = ({ target, targets, value }: SideCommand): boolean =>
  value.startsWith('C:\\fakepath\\') || /\btype=["']?file\b/.test([target, targets].join());

const COMMANDS: Record<string, Convert> = {
  open({ target }, state) {
    leaveFrames(state);
    return {
      command: 'goto',
      args: { url: target.includes('${') ? target : urlIn(target, state.baseUrl) || '/' },
    };
  },
  click: on('click'),
  clickAt: on('click', (value) => ({ position: positionOf(value) })),
  doubleClick: on('doubleClick'),
  doubleClickAt: on('doubleClick', (value) => ({ position: positionOf(value) })),
  check: on('setChecked'),
  uncheck: on('setChecked', () => ({ checked: false })),
  type(row, state) {
    if (choosesFile(row)) throw new NotConvertible('The project does not hold the file that was chosen.');
    // A line break at the end is how a form is sent.
    const value = row.value.replace(/\n$/, () => '${KEY_ENTER}');
    const [text = ''] = value.split('${KEY_', 1);
    const rest = keys({ ...row, value: value.slice(text.length) }, state);
    return [{ command: 'fill', args: { text, target: targetOf(row, state) } }, ...[rest].flat()];
  },
  sendKeys: keys,
  editContent(row, state) {
    if (/[<&]/.test(row.value)) throw new NotConvertible('Heal types into an editor, and cannot give it markup.');
    return on('fill', (text) => ({ text }))(row, state);
  },
  select: choose('only'),
  addSelection: choose('add'),
  removeSelection: choose('remove'),
  submit: on('submit'),
  mouseOver: on('hover'),
  mouseOut: on('mouse', () => ({ action: 'leave' })),
  mouseDown: mouse('down'),
  mouseDownAt: mouse('down'),
  mouseMoveAt: mouse('move'),
  mouseUp: mouse('up'),
  mouseUpAt: mouse('up'),
  dragAndDropToObject: (row, state) => ({
    command: 'drag',
    args: { target: targetOf(row, state), to: targetOf({ ...row, target: row.value, targets: [] }, state) },
  }),

  store: plain('setVariable', ({ target, value }) => ({ variable: value, value: target })),
  storeJson: plain('setVariable', ({ target, value }) => ({ variable: value, value: target, json: true })),
  storeText: on('saveProperty', (variable) => ({ variable })),
  storeValue: on('save', (variable) => ({ variable, from: 'value' })),
  storeTitle: plain('saveTitle', ({ target, value }) => ({ variable: value || target })),
  storeAttribute(row, state) {
    const at = row.target.lastIndexOf('@');
    const attribute = row.target.slice(at + 1);
    if (at < 0 || !/^[\w:.-]+$/.test(attribute)) throw new NotConvertible('It names no attribute after an @.');
    return on('saveProperty', (variable) => ({ variable, attribute }))(
      { ...row, target: row.target.slice(0, at).replace(/\/$/, '') },
      state,
    );
  },
  storeXpathCount: count((target) => `xpath=${target.replace(/^xpath=/, '')}`),
  storeElementCount: count((target) => target),

  executeScript: script,
  executeAsyncScript(row, state) {
    // Version 3 has the script return its promise. Version 4 takes the promise itself.
    const returns = /(^|[;}\n])\s*return\b/.test(row.target);
    return script(returns ? row : { ...row, target: `return (${row.target.trim().replace(/;$/, '')}\n)` }, state);
  },
  runScript: (row, state) => script({ ...row, value: '' }, state),
  if: branch('if'),
  elseIf: branch('elseIf'),
  else: plain('else'),
  end: plain('end'),
  while: loop('while'),
  do: plain('do'),
  repeatIf: loop('repeatIf'),
  times: plain('times', ({ target, value }) => ({ count: target, limit: limitOf(value) })),
  forEach: plain('forEach', ({ target, value }) => ({ list: target, variable: value })),

  selectFrame({ target }, state) {
    if (target === 'relative=top') leaveFrames(state);
    else if (target === 'relative=parent') state.frames.pop();
    else return enterFrame(/^index=(\d+|\$\{\w+\})$/.test(target) ? target : locatorOf(target), state);
    return [];
  },
  storeWindowHandle({ target }, state) {
    state.tabByHandle.set(target, state.unknown === 'window' ? NaN : state.tab);
    return [];
  },
  selectWindow({ target }, state) {
    const serial = /^win_ser_(local|\d+)$/.exec(target)?.[1];
    const tab = serial ? Number(serial) || 0 : state.tabByHandle.get(/^handle=\$\{(.*)\}$/.exec(target)?.[1] ?? '');
    if (tab === undefined) throw new NotConvertible('No step before it opens or stores that window.');
    if (Number.isNaN(tab)) throw new NotConvertible('Which window that is depends on a branch or a loop before it.');
    Object.assign(state, { tab, frames: [], unknown: undefined });
    return { command: 'switchTab', args: { tab } };
  },
  close: plain('closeTab'),
  setWindowSize: plain('setViewport', ({ target }) => {
    const [width, height] = target.split(/x/i).map(Number);
    return { width, height };
  }),

  chooseOkOnNextConfirmation: (_, { dialogs }) => dialogs.announce('confirm', {}),
  chooseCancelOnNextConfirmation: (_, { dialogs }) => dialogs.announce('confirm', { accept: false }),
  answerOnNextPrompt: ({ target }, { dialogs }) => dialogs.announce('prompt', { text: target }),
  chooseCancelOnNextPrompt: (_, { dialogs }) => dialogs.announce('prompt', { accept: false }),
  acceptAlert: (_, { dialogs }) => dialogs.answer('alert', {}),
  acceptConfirmation: (_, { dialogs }) => dialogs.answer('confirm', { accept: true }),
  dismissConfirmation: (_, { dialogs }) => dialogs.answer('confirm', { accept: false }),
  answerPrompt: ({ target }, { dialogs }) => dialogs.answer('prompt', { accept: true, text: target }),
  dismissPrompt: (_, { dialogs }) => dialogs.answer('prompt', { accept: false }),

  echo: plain('log', ({ target }) => ({ text: target })),
  pause: plain('wait', ({ target, value }) => ({ seconds: milliseconds(target || value || '0') / 1000 })),
  setSpeed: needless('setSpeed is switched off: Heal waits for the app by itself.'),
  debugger: needless('debugger is switched off: set a breakpoint in the runner page.'),
};

const OLDER_NAMES = new Map([
  ['webdriverChooseOkOnVisibleConfirmation', 'acceptConfirmation'],
  ['webdriverChooseCancelOnVisibleConfirmation', 'dismissConfirmation'],
  ['webdriverAnswerOnVisiblePrompt', 'answerPrompt'],
  ['webdriverChooseCancelOnVisiblePrompt', 'dismissPrompt'],
]);

const HOLDS_SCRIPT = /Script$|^(if|elseIf|while|repeatIf)$/;

export function convertCommand(row: SideCommand, state: SideState): Draft[] {
  const name = OLDER_NAMES.get(row.command) ?? row.command;
  const convert = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : check(name);
  if (!convert) throw new NotConvertible('Heal does not know this command.');
  const read = name === 'storeJson' ? withDollars : textOf;
  const target = HOLDS_SCRIPT.test(name) ? row.target : read(row.target.trim());
  const value = textOf(name === 'sendKeys' ? row.value : row.value.trim());
  return [convert({ ...row, target, value, targets: target === row.target ? row.targets : [] }, state)].flat();
}
