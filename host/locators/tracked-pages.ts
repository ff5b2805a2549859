// Makes the pages of a context hand out tracked locators. Only public methods of these very objects are replaced.
import type { Browser, BrowserContext, Frame, Page } from '@playwright/test';
import { agentScript, ask } from './agent-link.js';
import { build, FINDERS, methodOf, type Root } from './chain.js';
import { defaultTimeouts, pagesWithHandlers } from './page-settings.js';
import { whenReady } from './planned-call.js';
import { ACTIONS } from './purposes.js';
import { noteTyped } from './secrets.js';
import { Session } from './session.js';
import { act, linkFor, maker } from './tracked-locator.js';

type Method = (...args: unknown[]) => unknown;

/** Actions that a page takes with a selector. Its `screenshot` and `evaluate` are something else. */
const SHORTCUTS = [...ACTIONS.keys()].filter((name) => !/^(screenshot|evaluate|waitFor)/.test(name));

const known = new WeakSet<object>();

const isNew = (thing: object): boolean => !known.has(thing) && !!known.add(thing);

function replace(owner: object, name: string, wrap: (original: Method) => Method): void {
  const original = methodOf(owner, name) as Method | undefined;
  if (original) Object.defineProperty(owner, name, { value: wrap(original), writable: true, configurable: true });
}

function onCall(owner: object, name: string, hear: (first: unknown) => void): void {
  replace(
    owner,
    name,
    (original) =>
      (...args) => (hear(args[0]), original.apply(owner, args)),
  );
}

function trackFinders(root: Root): void {
  if (!isNew(root)) return;
  for (const name of FINDERS) replace(root, name, (original) => maker(root, original, name, { root, links: [] }));
}

function trackShortcut(page: Page, name: string): void {
  replace(
    page,
    name,
    (original) =>
      function shortcut(selector, ...args) {
        const link = { ...linkFor(shortcut, 'locator', [selector]), shortcut: name };
        return act({ root: page, links: [link] }, name, args, (all) => original.bind(page, selector, ...all));
      },
  );
}

/** The keyboard types into whatever has the focus, which may be a field for a secret. */
function trackTyping(page: Page, name: string): void {
  const { keyboard } = page;
  const isPrivateIn = (frame: Frame): Promise<boolean | undefined> =>
    ask(build(frame, [{ method: 'locator', args: [':focus'] }]), 'isPrivate');
  replace(keyboard, name, (original) => (...args) => {
    const answers = Session.current?.quietly(() => Promise.all(page.frames().map(isPrivateIn)));
    const noted = Promise.resolve(answers).then((all) => noteTyped(args[0], !!all?.includes(true)));
    return whenReady(noted.then(() => original.bind(keyboard, ...args)));
  });
}

function trackPage(page: Page): void {
  if (known.has(page)) return;
  for (const root of [page, ...page.frames()]) trackFinders(root);
  page.on('frameattached', trackFinders);
  for (const name of SHORTCUTS) trackShortcut(page, name);
  for (const name of ['type', 'insertText']) trackTyping(page, name);
  onCall(page, 'setDefaultTimeout', (timeout) => defaultTimeouts.set(page, Number(timeout)));
  onCall(page, 'addLocatorHandler', () => pagesWithHandlers.add(page));
}

export async function trackContext(context: BrowserContext): Promise<void> {
  if (!isNew(context)) return;
  context.pages().forEach(trackPage);
  context.on('page', trackPage);
  onCall(context, 'setDefaultTimeout', (timeout) => defaultTimeouts.set(context, Number(timeout)));
  await context.addInitScript(agentScript());
}

/** Tracks the contexts that tests make for themselves. `browser.newPage` makes one too. */
export function trackBrowser(browser: Browser, prepare: (context: BrowserContext) => Promise<void>): void {
  if (!isNew(browser)) return;
  replace(browser, 'newContext', (original) => async (...args) => {
    const context = (await original.apply(browser, args)) as BrowserContext;
    await prepare(context);
    return context;
  });
}
