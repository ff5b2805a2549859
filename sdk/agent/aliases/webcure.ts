// WebCure's bridge commands, and its tools with or without `explorer_`.
import { refusal, usageError } from '../../model/problem.js';
import { narrowed, onlyName } from '../parse-arguments.js';
import { tidyKeys, type Args } from '../args.js';
import type { Alias, Driver } from '../tool.js';
import { either, evaluateCode, isOn, onlyKeys, savedTo, to, typeInto, waitFor } from './shared.js';
import { manageTabs, switchByTitle } from './tabs.js';
import { startRecorder, stopRecorder } from './webcure-recorder.js';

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

const resize: Alias = ({ preset = 'custom', ...size }, { run }) => {
  if (preset === 'custom') return run('setViewport', size);
  if (onlyKeys({ ...size, preset }, ['preset']).preset === 'fullscreen') return run('setViewport', FULL_SCREEN);
  throw usageError('The preset is not valid.', 'It must be fullscreen.', 'Give that, or a width and a height.');
};

const drag = to('drag', { startRef: 'target', endRef: 'to', startElement: null, endElement: null });

const dragTo: Alias = ({ source, target, ...rest }, driver) =>
  drag(source === undefined ? { target, ...rest } : { target: source, to: target, ...rest }, driver);

/** With AtWebPilot's `format`, since both tools have this name. */
const screenshot = to('screenshot', { outputPath: 'filename', path: 'filename', format: 'type', element: null });

const tabs = manageTabs(1);

const tabAction =
  (action: string, ...keys: string[]): Alias =>
  (args, driver) =>
    tabs({ ...onlyKeys(args, keys), action }, driver);

const saved =
  (alias: Alias): Alias =>
  async ({ outputPath, ...args }, driver) => {
    const value = await alias(args, driver);
    return outputPath ? { ...(value as Args), ...((await savedTo(outputPath, value, driver)) as Args) } : value;
  };

const isOff = (value: unknown): boolean => value === false || value === 'false';

const scrapeMenu: Alias = async ({ maxDepth = Infinity, includeUrls, ...args }, driver) => {
  if (!(Number(maxDepth) >= 1))
    throw usageError('The maxDepth is not valid.', 'It must be a number from 1.', 'Write it like 2.');
  const pruned = (entries: unknown, depth: number): Args[] =>
    (entries as Args[]).map(({ items, url, ...entry }) =>
      tidyKeys({
        ...entry,
        url: isOff(includeUrls) ? undefined : url,
        items: items && depth < Number(maxDepth) ? pruned(items, depth + 1) : undefined,
      }),
    );
  const value = (await to('scrapeMenu', { menuSelector: 'selector', containerSelector: 'selector' })(
    args,
    driver,
  )) as Args;
  return { ...value, menus: pruned(value.menus, 0) };
};

const scrapePage: Alias = async (
  { formSelector, tableSelector, includeFormFields, includeTables, includeFilters, ...args },
  driver,
) => {
  const scrape = (where: Args): Promise<Args> =>
    to('scrapePage', { maxTableRows: 'rows' })({ ...args, ...where }, driver) as Promise<Args>;
  const { tables, filters, ...page } = await scrape({});
  const forms = (formSelector ? (await scrape({ selector: formSelector })).forms : page.forms) as Args[];
  return tidyKeys({
    ...page,
    forms: isOff(includeFormFields) ? forms.map(({ fields, ...form }) => form) : forms,
    tables: isOff(includeTables)
      ? undefined
      : tableSelector
        ? (await scrape({ selector: tableSelector })).tables
        : tables,
    filters: isOff(includeFilters) ? undefined : filters,
  });
};

/** Every step waits for its page to load, which meets all but the last. */
const LOAD_STATES = ['commit', 'domcontentloaded', 'load', 'networkidle'];

const navigate: Alias = ({ waitUntil = 'load', ...args }, driver) => {
  if (!LOAD_STATES.includes(String(waitUntil)))
    throw usageError('The waitUntil is not valid.', `It must be ${LOAD_STATES.join(', ')}.`, 'Give one of those.');
  const loading = to('goto', { target: 'url' })(args, driver);
  return waitUntil === 'networkidle' ? loading.then(() => untilIdle(driver)) : loading;
};

async function untilIdle(driver: Driver): Promise<void> {
  const [stage, end] = [await driver.live.stage(), performance.now() + driver.live.settings.navigationTimeout];
  while (!driver.signal.aborted && (await stage.activity()).requests) {
    if (performance.now() > end)
      throw refusal(
        'timeout',
        'The network did not become idle.',
        'A request is still open.',
        'Wait for text instead.',
      );
    await stage.sleep(50);
    await stage.settle();
  }
}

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
  ({ double, doubleClick = double, ...args }, { run }) =>
    run(isOn(doubleClick) ? 'doubleClick' : 'click', { ...given, ...args });

export const WEBCURE: Record<string, Alias> = {
  navigate,
  async launchBrowser(args, { run }) {
    const { url } = onlyKeys(args, ['url']);
    if (url) await run('goto', { url });
    return run('pageInfo');
  },
  install: async (args, { note }) =>
    onlyKeys(args, []) && note('Heal uses the Chrome, Edge or Chromium that is installed.'),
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
  pressKey: ({ key, target, ...rest }, { run }) =>
    run('press', { ...rest, ...(key === undefined ? { key: target } : { key, target }) }),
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

  wait(args, { run }) {
    const amount = either(onlyKeys(args, ['ms', 'time', 'seconds']), 'ms', 'time', 'seconds');
    return run('wait', { seconds: 'ms' in args ? Number(amount) / 1000 : amount });
  },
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
  scrapeMenu: saved(scrapeMenu),
  scrapePage: saved(scrapePage),
  consoleMessages: ({ onlyErrors, ...args }, { run }) =>
    run('consoleMessages', { ...(isOn(onlyErrors) && { level: 'error' }), ...args }),

  setDialogAction: to('handleDialog'),
  async getDialogText(args, { run }) {
    const dialog = await run<{ type: string; message: string; open: boolean } | null>('getDialog', args);
    return { text: dialog?.message ?? null, type: dialog?.type ?? null, handled: dialog?.open === false };
  },

  tabs,
  listTabs: tabAction('list'),
  newTab: tabAction('new', 'url', 'isolatedContext'),
  selectTab: tabAction('select', 'index'),
  closeTab: tabAction('close', 'index'),
  switchWindow: switchByTitle,
  startStepRecorder: startRecorder,
  stopStepRecorder: stopRecorder,
};
