// What several tools ask for in one call, and Heal does with more than one command.
import { HealError, usageError } from '../../model/problem.js';
import { onlyName } from '../parse-arguments.js';
import { bodyOf } from '../script-body.js';
import type { Args } from '../args.js';
import type { Alias, Driver } from '../tool.js';

export interface TabInfo {
  tab: number;
  url: string;
  title: string;
  current: boolean;
}

export const isOn = (value: unknown): boolean => value === true || value === 'true';

/** One of Heal's commands, with some arguments under other names (null: ignored) and some given. */
export const to =
  (command: string, names: Record<string, string | null> = {}, given: Args = {}): Alias =>
  (args, { run }) => {
    const renamed = Object.entries(args).flatMap(([key, value]) => {
      const name = Object.hasOwn(names, key) ? names[key] : key;
      return name ? [[name, value] as const] : [];
    });
    for (const key of ['target', 'to', 'ref', 'selector'])
      onlyName(...renamed.filter(([name]) => name === key).map(([, value]) => value));
    return run(command, { ...given, ...Object.fromEntries(renamed) });
  };

/** With a file's name, the value goes there instead. */
export async function savedTo(path: unknown, value: unknown, { files }: Driver): Promise<unknown> {
  if (typeof path !== 'string') return value;
  return {
    path: await files.write(path, typeof value === 'string' ? value : `${JSON.stringify(value ?? null, null, 2)}\n`),
  };
}

export async function typeInto({ submit, slowly, ...args }: Args, { run }: Driver): Promise<void> {
  await run(isOn(slowly) ? 'type' : 'fill', args);
  if (isOn(submit)) await run('press', { key: 'Enter' });
}

export function evaluateCode(code: unknown, where: Args, { run }: Driver): Promise<unknown> {
  if (typeof code !== 'string' || !code.trim())
    throw usageError('There is nothing to evaluate.', 'The call has no code.', 'Give a function or an expression.');
  const hasTarget = Object.entries(where).some(([key, value]) => key !== 'timeout' && value !== undefined);
  return run(hasTarget ? 'evaluateOn' : 'evaluate', { ...where, script: bodyOf(code, hasTarget ? 'element' : '') });
}

export async function waitFor({ time, text, textGone, timeout }: Args, { run }: Driver): Promise<void> {
  if ([time, text, textGone].every((one) => one === undefined))
    throw usageError('There is nothing to wait for.', 'The call has no time, text or textGone.', 'Give one of them.');
  if (time !== undefined) await run('wait', { seconds: time });
  if (textGone !== undefined) await run('waitForText', { text: textGone, gone: true, timeout });
  if (text !== undefined) await run('waitForText', { text, timeout });
}

const openTabs = async ({ run }: Driver): Promise<TabInfo[]> => (await run<{ tabs: TabInfo[] }>('listTabs')).tabs;

/** A pop-up opens a moment after the click that asked for it. Gives the tabs as they are when time is up. */
export async function tabsOnceThere(driver: Driver, isThere: (tabs: TabInfo[]) => boolean): Promise<TabInfo[]> {
  const end = performance.now() + driver.live.settings.timeout;
  for (;;) {
    const tabs = await openTabs(driver);
    if (isThere(tabs) || performance.now() > end) return tabs;
    await (await driver.live.stage()).sleep(50);
  }
}

export const noSuchTab = (which: string, tabs: readonly TabInfo[]): HealError =>
  new HealError({
    code: 'target-missing',
    what: `There is no tab ${which}.`,
    why: `Open are: ${tabs.map(({ title, url }) => `"${title || url}"`).join(', ')}.`,
    next: 'List the tabs, and choose one of them.',
  });

/** Other tools count the tabs that are open now, from `first`. Heal's own numbers never change. */
export const manageTabs =
  (first: number): Alias =>
  async ({ action = 'list', index, ...rest }, driver) => {
    const { run } = driver;
    if (action === 'new') await run('newTab', rest);
    else if (action === 'select' || action === 'close') {
      const tabs = await tabsOnceThere(driver, ({ length }) => index === undefined || Number(index) - first < length);
      const current = tabs.find((tab) => tab.current);
      const chosen = index === undefined && action === 'close' ? current : tabs[Number(index) - first];
      if (!chosen) throw noSuchTab(`with the index ${Number(index)}`, tabs);
      if (chosen !== current) await run('switchTab', { tab: chosen.tab });
      if (action === 'close') await run('closeTab');
      if (action === 'close' && current && chosen !== current) await run('switchTab', { tab: current.tab });
    } else if (action !== 'list')
      throw usageError('The action is not valid.', 'It must be list, new, select or close.', 'Give one of those.');
    return { tabs: (await openTabs(driver)).map(({ tab, ...about }, at) => ({ index: at + first, ...about })) };
  };

/** The target is a file input, or a button that opens the chooser of one. */
export const uploadThrough: Alias = async ({ target, path }, { run }) => {
  if (path === undefined)
    throw usageError('There is nothing to upload.', 'The path is missing.', 'Put it after the selector.');
  const { ref, tag } = await run<{ ref: string; tag: string }>('find', { target, partial: false });
  const isFileInput = tag === 'input' && /^file$/i.test(await run<string>('getAttribute', { ref, name: 'type' }));
  if (!isFileInput) await run('click', { ref });
  return run('uploadFiles', { paths: [path], ...(isFileInput && { ref }) });
};
