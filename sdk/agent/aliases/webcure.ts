// WebCure's bridge commands, and its tools with or without `explorer_`.
import { usageError } from '../../model/problem.js';
import { narrowed, onlyName } from '../parse-arguments.js';
import type { Args } from '../args.js';
import type { Alias } from '../tool.js';
import { evaluateCode, isOn, manageTabs, noSuchTab, savedTo, tabsOnceThere, to, typeInto, waitFor } from './shared.js';

const FULL_SCREEN = { width: 1920, height: 1080 };

const scroll =
  (axis: 'x' | 'y', sign: number, usual: number): Alias =>
  ({ pixels = usual, ...rest }, { run }) =>
    run('scrollBy', { ...rest, [axis]: sign * Number(pixels) });

const wrapped =
  (key: string, alias: Alias): Alias =>
  async (args, driver) => ({ [key]: await alias(args, driver) });

/** The bridge types `text` `into` a field. The tool types a `value`, and `text` names the field. */
const typeText: Alias = ({ into, value, text, target, ...rest }, driver) =>
  typeInto(
    { ...rest, target: onlyName(into, target) ?? (value === undefined ? undefined : text), text: value ?? text },
    driver,
  );

const selectOption: Alias = ({ comboBox, target, value, values, options, ...rest }, { run }) =>
  run('select', { target: onlyName(comboBox, target), ...rest, options: options ?? values ?? value });

const resize: Alias = ({ preset, ...size }, { run }) =>
  run('setViewport', preset === 'fullscreen' ? FULL_SCREEN : size);

const drag = to('drag', { startRef: 'target', endRef: 'to', startElement: null, endElement: null });

const dragTo: Alias = ({ source, target, ...rest }, driver) =>
  drag(source === undefined ? { target, ...rest } : { target: source, to: target, ...rest }, driver);

const screenshot = to('screenshot', { outputPath: 'filename', path: 'filename', element: null });

const tabs = manageTabs(1);

const tabAction =
  (action: string): Alias =>
  (args, driver) =>
    tabs({ ...args, action }, driver);

const scrape =
  (command: string, names: Record<string, string | null>): Alias =>
  async ({ outputPath, ...args }, driver) => {
    const ignored = Object.keys(args).filter((key) => names[key] === null);
    if (ignored.length) driver.note(`Heal reads all that is in the markup, and ignores ${ignored.join(', ')}.`);
    const value = await to(command, names)(args, driver);
    return outputPath ? { ...(value as Args), ...((await savedTo(outputPath, value, driver)) as Args) } : value;
  };

const INTERACTIONS = new Map<unknown, Alias>([
  ['click', to('click')],
  ['hover', to('hover')],
  ['focus', to('focus')],
  ['type', typeText],
  ['clear', (args, driver) => typeText({ ...args, value: '' }, driver)],
  ['select', selectOption],
  ['check', to('setChecked', {}, { checked: true })],
  ['uncheck', to('setChecked', {}, { checked: false })],
]);

const WAITS = new Map<unknown, Alias>([
  ['visible', to('waitForElement')],
  ['hidden', to('waitForElement', {}, { gone: true })],
  ['attached', to('assertPresent', {}, { timeout: 30_000 })],
  ['detached', to('assertAbsent', {}, { timeout: 30_000 })],
]);

const chosenBy =
  (key: string, choices: ReadonlyMap<unknown, Alias>, usual?: string): Alias =>
  ({ [key]: choice = usual, ...args }, driver) => {
    const alias = choices.get(choice);
    if (alias) return alias(args, driver);
    throw usageError(`The ${key} is not valid.`, `It must be ${[...choices.keys()].join(', ')}.`, 'Give one of those.');
  };

const clickWith =
  (given: Args): Alias =>
  ({ doubleClick, ...args }, { run }) =>
    run(isOn(doubleClick) ? 'doubleClick' : 'click', { ...given, ...args });

export const WEBCURE: Record<string, Alias> = {
  navigate: to('goto', { target: 'url', waitUntil: null }),
  async launchBrowser({ url }, { run }) {
    if (url) await run('goto', { url });
    return run('pageInfo');
  },
  install: async (_, { note }) => note('Heal uses the Chrome, Edge or Chromium that is installed.'),
  closeBrowser: to('close'),
  navigateBack: to('goBack'),
  refresh: to('reload'),
  resize,
  resizeBrowser: resize,
  fullscreenBrowser: to('setViewport', {}, FULL_SCREEN),

  click: clickWith({}),
  rightClick: clickWith({ button: 'right' }),
  typeText,
  type: (args, driver) => ('value' in args || 'into' in args ? typeText(args, driver) : driver.run('type', args)),
  typeFromFile({ filePath, path = filePath, submit, into, element, target, ...query }, { run }) {
    const name = onlyName(into, target);
    const field = Object.keys(query).length ? narrowed(name, query) : (name ?? element);
    return run('fillFromFile', { path, submit, target: field });
  },
  pressKey: ({ key, target }, { run }) => run('press', { key: key ?? target }),
  select: selectOption,
  selectOption,
  drag: dragTo,
  dragTo,
  interact: chosenBy('action', INTERACTIONS),
  uploadFile: to('uploadFiles', { path: 'paths', filePath: 'paths' }),
  fileUpload: to('uploadFiles'),
  scrollDown: scroll('y', 1, 500),
  scrollUp: scroll('y', -1, 500),
  scrollRight: scroll('x', 1, 300),
  scrollLeft: scroll('x', -1, 300),

  wait: ({ ms, time, seconds }, { run }) =>
    run('wait', { seconds: seconds ?? (ms === undefined ? time : Number(ms) / 1000) }),
  waitFor,
  waitForText: (args, driver) => ('textGone' in args ? waitFor(args, driver) : driver.run('waitForText', args)),
  waitForElement: chosenBy('state', WAITS, 'visible'),

  evaluate: ({ expression, function: code = expression, element, ...rest }, driver) =>
    'script' in rest ? driver.run('evaluate', rest) : evaluateCode(code, rest, driver),
  screenshot,
  takeScreenshot: screenshot,
  getAccessibilityTree: wrapped('tree', to('snapshot')),
  getPageInfo: to('pageInfo'),
  getPageText: wrapped('text', to('getText')),
  getPageContent: wrapped('html', to('getHtml')),
  async extract({ maxLength, trimWhitespace, ...where }, { run }) {
    const text = await run<string>('getText', where);
    return (isOn(trimWhitespace) ? text.replace(/\s+/g, ' ') : text).slice(0, Number(maxLength) || undefined);
  },
  scrapeMenu: scrape('scrapeMenu', {
    ...{ menuSelector: 'selector', containerSelector: 'selector' },
    ...{ expanderSelector: null, expandTimeout: null, maxDepth: null, includeUrls: null },
  }),
  scrapePage: scrape('scrapePage', {
    ...{ maxTableRows: 'rows', formSelector: null, tableSelector: null },
    ...{ includeFormFields: null, includeTables: null, includeFilters: null },
  }),
  consoleMessages: ({ onlyErrors, ...args }, { run }) =>
    run('consoleMessages', { ...(isOn(onlyErrors) && { level: 'error' }), ...args }),

  setDialogAction: to('handleDialog'),
  async getDialogText(_, { run }) {
    const dialog = await run<{ type: string; message: string; open: boolean } | null>('getDialog');
    return { text: dialog?.message ?? null, type: dialog?.type ?? null, handled: dialog?.open === false };
  },

  tabs,
  selectTab: tabAction('select'),
  closeTab: (args, driver) => ('index' in args ? tabAction('close')(args, driver) : driver.run('closeTab', args)),
  async switchWindow({ title = '' }, driver) {
    const all = await tabsOnceThere(driver, (open) => open.some((one) => one.title.includes(String(title))));
    const exact = all.filter((tab) => tab.title === title);
    const [tab, second] = exact.length ? exact : all.filter((one) => one.title.includes(String(title)));
    if (!tab || second) throw noSuchTab(`that alone has "${String(title)}" in its title`, all);
    await driver.run('switchTab', { tab: tab.tab });
  },
  startStepRecorder: to('startStepRecorder', { mode: null, defaultWaitSeconds: null }),
};
