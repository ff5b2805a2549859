// Other tools count the tabs that are open now. Heal's own numbers never change, so they are kept out of these replies.
import { HealError, usageError } from '../../model/problem.js';
import { quoted } from '../outcome/event-lines.js';
import type { Alias, Driver } from '../tool.js';
import { onlyKeys } from './shared.js';

interface TabInfo {
  tab: number;
  url: string;
  title: string;
  current: boolean;
}

const KEYS_BY_ACTION = new Map<unknown, string[]>([
  ['list', []],
  ['new', ['url', 'isolatedContext']],
  ['select', ['index']],
  ['close', ['index']],
]);

const nameOf = ({ title, url }: TabInfo): string => quoted(title || url);

const openTabs = async ({ run }: Driver): Promise<TabInfo[]> => (await run<{ tabs: TabInfo[] }>('listTabs')).tabs;

/** A pop-up opens a moment after the click that asked for it. Gives the tabs as they are when time is up. */
async function tabsOnceThere(driver: Driver, isThere: (tabs: TabInfo[]) => boolean): Promise<TabInfo[]> {
  const end = performance.now() + driver.live.settings.timeout;
  for (;;) {
    const tabs = await openTabs(driver);
    if (isThere(tabs) || performance.now() > end) return tabs;
    await (await driver.live.stage()).sleep(50);
  }
}

function noSuchTab(which: string, tabs: readonly TabInfo[], first: number, { retell }: Driver): HealError {
  retell();
  const why = `Open are: ${tabs.map((tab, at) => `${at + first} ${nameOf(tab)}`).join(', ')}.`;
  return new HealError({
    code: 'target-missing',
    what: `There is no tab ${which}.`,
    why,
    next: 'Choose one of those.',
  });
}

function positionOf(index: unknown, first: number): number {
  if ((typeof index === 'string' || typeof index === 'number') && /^\d+$/.test(String(index)) && Number(index) >= first)
    return Number(index) - first;
  const why = `It must be a whole number from ${first}, as the list of tabs gives it.`;
  throw usageError(
    index === undefined ? 'The index is missing.' : 'The index is not valid.',
    why,
    'List the tabs to see it.',
  );
}

async function act(action: 'select' | 'close', index: unknown, first: number, driver: Driver): Promise<string> {
  const { run } = driver;
  const at = index === undefined && action === 'close' ? undefined : positionOf(index, first);
  const tabs = await tabsOnceThere(driver, ({ length }) => length > (at ?? 0));
  const current = tabs.find((tab) => tab.current);
  const chosen = at === undefined ? current : tabs[at];
  if (!chosen) throw noSuchTab(`with the index ${(at ?? 0) + first}`, tabs, first, driver);
  if (chosen !== current) await run('switchTab', { tab: chosen.tab });
  if (action === 'select') return `Go to the tab ${nameOf(chosen)}`;
  await run('closeTab');
  if (current && chosen !== current) await run('switchTab', { tab: current.tab });
  return `${tabs.length > 1 ? 'Close' : 'Keep'} the tab ${nameOf(chosen)}`;
}

/** Each action answers with the tabs, and the `index` that the next one takes. */
export const manageTabs =
  (first: number): Alias =>
  async ({ action = 'list', ...args }, driver) => {
    const keys = KEYS_BY_ACTION.get(action);
    if (!keys)
      throw usageError('The action is not valid.', 'It must be list, new, select or close.', 'Give one of those.');
    onlyKeys(args, keys);
    let done = 'List the tabs';
    if (action === 'new') done = await driver.run('newTab', args).then(() => 'Open a tab');
    if (action === 'select' || action === 'close') done = await act(action, args.index, first, driver);
    const tabs = (await openTabs(driver)).map(({ tab, ...about }, at) => ({ index: at + first, ...about }));
    driver.retell(done);
    return { tabs };
  };

export const switchByTitle: Alias = async (args, driver) => {
  const { title } = onlyKeys(args, ['title']);
  if (typeof title !== 'string' || !title)
    throw usageError('The title is missing.', 'It says which tab is meant.', 'Give a part of it.');
  const all = await tabsOnceThere(driver, (open) => open.some((one) => one.title.includes(title)));
  const exact = all.filter((tab) => tab.title === title);
  const [tab, second] = exact.length ? exact : all.filter((one) => one.title.includes(title));
  if (!tab || second) throw noSuchTab(`that alone has ${quoted(title)} in its title`, all, 1, driver);
  await driver.run('switchTab', { tab: tab.tab });
  driver.retell(`Go to the tab ${nameOf(tab)}`);
};
