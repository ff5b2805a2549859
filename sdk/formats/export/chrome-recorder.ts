import { describeStep } from '../../commands/catalogue.js';
import { retarget } from '../../healing/retarget.js';
import { absoluteUrl } from '../../model/url.js';
import type { Fingerprint } from '../../model/fingerprint.js';
import { DEFAULT_VIEWPORT, type Flow, type Viewport } from '../../model/flow.js';
import { mapStrings } from '../../secrets/redactor.js';
import type { Step } from '../../model/step.js';
import { isTarget, type Position, type Target } from '../../model/target.js';
import { namesInStep } from '../../flow/used-variables.js';
import { expand, placeholder } from '../../model/variables.js';
import { splitChord } from '../../model/keys.js';
import { escapePattern } from '../../util/escape-pattern.js';
import { entryFor, NotExportable, type ByCommand, type ForAgents } from './arguments.js';
import { about, waitFor, where, type Recorded } from './chrome-recorder-targets.js';
import { DEBOUNCE_MS, mayDebounce } from './debounce.js';
import { USUAL_BASE_URL, type ExportContext, type Exported } from './exported.js';
import { urlPattern } from './patterns.js';
import { requireAlone } from './varying-target.js';

const js = JSON.stringify;

const fits = (actual: string, wanted: string, match = 'exact'): string =>
  match === 'exact' ? `${actual} === ${js(wanted)}` : `${actual}?.includes(${js(wanted)})`;

/** `innerText` has the letter case that CSS gives it. */
const says = (element: string, text: string, match: string): string =>
  fits(
    `${element}?.innerText.replace(/\\s+/g, ' ').trim().toLowerCase()`,
    text.replace(/\s+/g, ' ').trim().toLowerCase(),
    match,
  );

const shown = (target: Target, isShown: boolean): Recorded =>
  about(target, `${isShown ? '' : '!'}element?.checkVisibility({ visibilityProperty: true })`);
const pageSays = (text: string, isShown: boolean): Recorded =>
  waitFor(`${isShown ? '' : '!'}${says('document.body', text, 'contains')}`);
const pause = (milliseconds: number): Recorded =>
  waitFor(`new Promise((done) => setTimeout(done, ${milliseconds}, true))`);
const once = (code: string): string => `(${code}, true)`;

const keyEvent =
  (type: string) =>
  (key: string): Recorded => ({ type, key });

const holding = (keys: readonly string[], steps: Recorded[]): Recorded[] => [
  ...keys.map(keyEvent('keyDown')),
  ...steps,
  ...keys.toReversed().map(keyEvent('keyUp')),
];

function keysOf(chord: string): string[] {
  const { modifiers, key } = splitChord(chord);
  return [...modifiers, key];
}

function click(
  type: string,
  args: {
    target: Target;
    position?: Position | undefined;
    button?: string | undefined;
    modifiers?: string[] | undefined;
    hold?: number | undefined;
  },
): Recorded[] {
  const { target, position = { x: 0.5, y: 0.5 }, button, modifiers = [], hold } = args;
  const [, , width = 2, height = 2] = position.pixels ? [0, 0, 1, 1] : (target.fingerprint?.looks?.box ?? []);
  const which = { middle: 'auxiliary', right: 'secondary' }[button ?? ''];
  const offsets = { offsetX: Math.round(position.x * width), offsetY: Math.round(position.y * height) };
  return holding(modifiers, [
    { type, ...where(target), ...offsets, ...(which && { button: which }), ...(hold && { duration: hold }) },
  ]);
}

const viewportStep = (viewport: Viewport): Recorded => ({
  type: 'setViewport',
  ...viewport,
  deviceScaleFactor: 1,
  isMobile: false,
  hasTouch: false,
  isLandscape: false,
});

const focus = (target: Target): Recorded => about(target, `element && ${once('element.focus()')}`);
const selectRange = (target: Target, range: string): Recorded =>
  about(target, `element && ${once(`element.focus(), element.setSelectionRange(${range})`)}`);
/** Email and number fields and editors have no `selectionStart`. */
const CARET_TO_END =
  "element.focus(), typeof element.selectionStart === 'number' " +
  '? element.setSelectionRange(element.value.length, element.value.length) ' +
  ": getSelection().modify('move', 'forward', 'documentboundary')";
const change = (target: Target, value: string): Recorded => ({ type: 'change', value, ...where(target) });
const write = ({ target, text }: { target: Target; text: string }): Recorded[] => [
  focus(target),
  waitFor(once(`document.execCommand('insertText', false, ${js(text)})`), target),
  pause(DEBOUNCE_MS),
];
const checked = (target: Target, is: boolean): Recorded =>
  about(target, `element && ((element.control ?? element).checked ?? element.ariaChecked === 'true') === ${is}`);

/** A `change` step needs the option's value, and a flow holds its label. */
const choose = (target: Target, names: readonly string[]): Recorded =>
  about(
    target,
    `{ const fits = (option) => ${js(names)}.some((name) => option.label.trim() === name || option.value === name); ` +
      `if (!element || [...element.options].filter(fits).length < ${names.length}) return false; ` +
      `for (const option of element.options) option.selected = fits(option); ` +
      `for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true })); return true; }`,
  );

const lacking = (what: string) => (): never => {
  throw new NotExportable(`The Recorder has no ${what}.`);
};
const [noVariables, noBranches] = [lacking('variables'), lacking('branches or loops')];
const withoutVariables = (script: string): string => (/\bvars\b/.test(script) ? noVariables() : script);

const STEPS: ByCommand<string, Recorded | Recorded[]> & ForAgents<string, Recorded | Recorded[]> = {
  goto: ({ url }, baseUrl) => ({ type: 'navigate', url: absoluteUrl(url, baseUrl) }),
  goBack: () => ({ ...waitFor(once('setTimeout(() => history.back())')), assertedEvents: [{ type: 'navigation' }] }),
  goForward: () => ({
    ...waitFor(once('setTimeout(() => history.forward())')),
    assertedEvents: [{ type: 'navigation' }],
  }),
  reload: () => ({ ...waitFor(once('setTimeout(() => location.reload())')), assertedEvents: [{ type: 'navigation' }] }),
  switchTab: lacking('way to name a tab but by its URL'),
  closeTab: () => ({ type: 'close' }),
  setViewport: viewportStep,

  click: (args) => click('click', args),
  doubleClick: (args) => click('doubleClick', args),
  hover: ({ target }) => ({ type: 'hover', ...where(target) }),
  setChecked: ({ target, checked: is }) => [...click('click', { target }), checked(target, is)],
  drag: lacking('step for dragging'),
  wheel: lacking('step for the wheel'),
  mouse: lacking('step for half a click'),
  scroll: ({ target, x, y }) => ({ type: 'scroll', x, y, ...(target && where(target)) }),

  fill: ({ target, text }) => [change(target, text), ...(mayDebounce(target) ? [pause(DEBOUNCE_MS)] : [])],
  setValue: ({ target, value }) => change(target, value),
  type({ target, text, at }) {
    const place =
      typeof at === 'object'
        ? selectRange(target, `${at.start}, ${at.end}`)
        : at && about(target, `element && ${once(CARET_TO_END)}`);
    return [...(place ? [place] : []), ...write({ target, text })];
  },
  append: (args) => [
    about(args.target, `element && (element.matches(':focus') || ${once(CARET_TO_END)})`),
    ...write(args),
  ],
  press({ key, target, hold, repeats = 0 }) {
    const keys = keysOf(key);
    const again = Array.from({ length: repeats }, () => keys.slice(-1).map(keyEvent('keyDown'))).flat();
    return [...(target ? [focus(target)] : []), ...holding(keys, [...(hold ? [pause(hold)] : []), ...again])];
  },
  keyDown: ({ key, target }) => [...(target ? [focus(target)] : []), ...keysOf(key).map(keyEvent('keyDown'))],
  keyUp: ({ key }) => keysOf(key).map(keyEvent('keyUp')),
  selectText: ({ target, start, end }) => selectRange(target, `${start}, ${end}`),
  select: ({ target, options }) => choose(target, options),
  chooseOption: ({ target, by, option, mode }) =>
    mode === 'only' && (by === 'label' || by === 'value')
      ? choose(target, [option])
      : lacking('step for that kind of choice')(),
  submit: ({ target }) => about(target, `element && ${once("element.closest('form').requestSubmit()")}`),
  upload: lacking('step for files'),

  assertVisible: ({ target }) => shown(target, true),
  assertHidden: ({ target }) => shown(target, false),
  assertPresent: ({ target }) => ({ type: 'waitForElement', ...where(target) }),
  assertText: ({ target, text, match }) => about(target, says('element', text, match)),
  assertValue: ({ target, value }) => ({ type: 'waitForElement', ...where(target), properties: { value } }),
  assertChecked: ({ target, checked: is }) => checked(target, is),
  assertEnabled: ({ target, enabled }) =>
    about(target, `element?.matches(':disabled, [aria-disabled=true]') === ${!enabled}`),
  assertAttribute: ({ target, name, value, match }) =>
    about(target, fits(`element?.getAttribute(${js(name)})`, value, match)),
  assertCount: ({ target, selector, count }) =>
    about(
      target,
      `element && [...element.querySelectorAll(${js(selector)})].filter((one) => one.checkVisibility()).length === ${count}`,
    ),
  assertProperty({ target, property, value, not }) {
    const test = {
      text: says('element', value, 'exact'),
      value: fits('element.value', value),
      selectedLabel: fits('element.selectedOptions[0]?.label', value),
      editable: `!(element.disabled || element.readOnly) === ${value === 'true'}`,
    }[property];
    return about(target, `element && ${not ? '!' : ''}(${test})`);
  },
  assertMatches: ({ locators, frameLocators, not, ...expected }) => ({
    type: 'waitForElement',
    ...where({ name: '', locators, frameLocators }),
    ...expected,
    ...(not && { visible: false }),
  }),
  assertTitle: ({ title, match }) => waitFor(fits('document.title', title, match)),
  assertUrl({ url, match }, baseUrl) {
    if (match !== 'pattern')
      return waitFor(fits('location.href', match === 'exact' ? absoluteUrl(url, baseUrl) : url, match));
    const { text, isPath, before, after, escape } = urlPattern(url);
    const folder = isPath && escapePattern(new URL(baseUrl).pathname.replace(/\/$/, ''));
    return waitFor(
      `new RegExp(${js(before + (folder ? `(${folder})?` : '') + escape(text) + after)}).test(location.href)`,
    );
  },
  assertPageText: ({ text, shown }) => pageSays(text, shown),
  assertRequest: lacking('step for requests'),
  assertDownload: lacking('step for downloads'),
  assertDialog: lacking('step for dialogs'),
  assertVariable: noVariables,
  waitForText: ({ text, gone }) => ({ ...pageSays(text, !gone), timeout: 30_000 }),
  waitForElement: ({ target, gone }) => ({ ...shown(target, !gone), timeout: 30_000 }),
  wait: ({ seconds }) => (seconds < 25 ? { ...pause(seconds * 1000), timeout: 30_000 } : lacking('wait that long')()),
  waitForScript: ({ condition, frameLocators }) => waitFor(withoutVariables(condition), { frameLocators }),
  evaluate: ({ script, variable, frameLocators }) =>
    variable
      ? noVariables()
      : waitFor(`(async () => {${withoutVariables(script)}\n})().then(() => true)`, { frameLocators }),
  log: ({ text }) => waitFor(once(`console.log(${js(text)})`)),

  focus: ({ target }) => focus(target),
  assertAbsent: ({ target }) => about(target, '!element'),
  setStorage: ({ area, key, value }) => waitFor(once(`${area}Storage.setItem(${js(key)}, ${js(value)})`)),
  deleteStorage: ({ area, key }) =>
    waitFor(once(`${area}Storage.${key === undefined ? 'clear()' : `removeItem(${js(key)})`}`)),

  ...{
    save: noVariables,
    saveProperty: noVariables,
    saveCount: noVariables,
    saveTitle: noVariables,
    setVariable: noVariables,
  },
  ...{ if: noBranches, elseIf: noBranches, else: noBranches, end: noBranches, while: noBranches, do: noBranches },
  ...{ repeatIf: noBranches, times: noBranches, forEach: noBranches },
};

/** The Recorder takes any selector that matches, so those that still lead to the recorded element are left out. */
function fingerprintFor(recorded: Fingerprint, replacements: Record<string, string>): Fingerprint {
  const fingerprint = retarget(recorded, replacements);
  if (fingerprint === recorded) return fingerprint;
  const selectors = fingerprint.selectors.filter(({ value }) => !recorded.selectors.some((one) => one.value === value));
  if (!selectors.length) requireAlone(recorded);
  return { ...fingerprint, selectors: selectors.length ? selectors : recorded.selectors };
}

function withValues({ args }: Step, values: Record<string, string>): Step['args'] {
  const filled = <T>(data: T): T => mapStrings(data, (text) => expand(text, values));
  const entries = Object.entries(args).map(([name, value]) => {
    if (!isTarget(value) || !value.fingerprint) return [name, filled(value)] as const;
    return [name, { ...value, fingerprint: fingerprintFor(value.fingerprint, filled(value.replace ?? {})) }] as const;
  });
  return Object.fromEntries(entries);
}

export function toChromeRecording(
  flow: Flow,
  { stem, baseUrl, numberOf, shortcutKey = 'Control' }: ExportContext,
): Exported {
  const notes = baseUrl
    ? []
    : [`A recording holds whole URLs, so this one starts at ${USUAL_BASE_URL}. Give the base URL to change that.`];
  if (flow.data) notes.push('It has the values of the first row of data only.');
  const cells = Object.entries(flow.data?.rows[0] ?? {}).filter(([name]) => !flow.data?.secrets?.includes(name));
  const known = { ...flow.variables, ...Object.fromEntries(cells) };

  function convert(step: Step, number: string): Recorded[] {
    const entry = entryFor(STEPS, step.command);
    if (!entry)
      throw new NotExportable(
        step.command === 'unsupported' ? String(step.args.why) : 'The Recorder has no such step.',
      );
    if (step.dialogs?.length) throw new NotExportable('The Recorder cannot answer dialogs.');
    const open = namesInStep(step).filter((name) => !Object.hasOwn(known, name));
    const values = { ...known, ...Object.fromEntries(open.map((name) => [name, placeholder(name)])) };
    const steps = [entry(withValues(step, values), baseUrl ?? USUAL_BASE_URL)].flat();
    if (open.length) notes.push(`Step ${number}: put a value in the place of ${open.map(placeholder).join(' and ')}.`);
    const acting = steps.findLast(({ type }) => type !== 'keyUp');
    if (acting && step.effect === 'navigates') acting.assertedEvents = [{ type: 'navigation' }];
    return step.timeout
      ? steps.map((one) => ({ ...one, timeout: Math.min(Math.ceil(step.timeout ?? 0), 30_000) }))
      : steps;
  }

  const steps = flow.steps.flatMap((step, index): Recorded[] => {
    try {
      return step.disabled ? [] : convert(step, numberOf(index));
    } catch (error) {
      if (!(error instanceof NotExportable)) throw error;
      const text = `Step ${numberOf(index)} (${describeStep(step)}) could not be exported, and fails. ${error.message}`;
      notes.push(text);
      // Replaying passes over a `customStep` without a word.
      return [{ ...waitFor(`Promise.reject(new Error(${js(text)}))`), timeout: 1000 }];
    }
  });
  const shortcuts = steps.filter(({ key }) => key === 'ControlOrMeta');
  for (const step of shortcuts) step.key = shortcutKey;
  if (shortcuts.length)
    notes.push(`Its shortcuts use ${shortcutKey}, as this system does. Export it again for another.`);
  const recording = { title: flow.name, steps: [viewportStep(flow.viewport ?? DEFAULT_VIEWPORT), ...steps] };
  return { files: [{ name: `${stem}.recording.json`, text: `${JSON.stringify(recording, null, 2)}\n` }], notes };
}
