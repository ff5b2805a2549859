// The way to the agent in a page, through locators, so that it reaches the frame that they lead into.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Selectors } from '@playwright/test';
import pTimeout from 'p-timeout';
import type { LocatorAgent } from '../../sdk/injected/locators/agent.js';
import { AGENT_KEY, GLANCE_EVENT, type Intent } from '../../sdk/injected/locators/wire.js';
import { DIST } from '../dist-folder.js';

type Rest<Name extends keyof LocatorAgent> =
  Parameters<LocatorAgent[Name]> extends [unknown, ...infer Args] ? Args : [];

const ENGINE = 'heal-glance';
/** A page that shows a dialog or is stuck answers nothing, and Playwright's own call has to report that. */
const ANSWER_MS = 3000;
const NO_AGENT = 'no agent';

let script: string | undefined;

/**
 * The agent watches the page's timers, so it gets the browser's own. So with the time: `page.clock` sets a timer when it is
 * first read, and the two would call each other for ever.
 */
export function agentScript(): string {
  const own = 'setTimeout, requestAnimationFrame, { now: performance.now.bind(performance) }';
  script ??= `((setTimeout, requestAnimationFrame, performance) => {${readFileSync(join(DIST, 'heal-locators.js'), 'utf8')}\n})(${own});`;
  return script;
}

/** The matched element alone if the agent knows it, and one more if not. */
const ENGINE_SOURCE = `({
  queryAll(element, detail) {
    const isNews = element.dispatchEvent(new CustomEvent('${GLANCE_EVENT}', { detail, composed: true, cancelable: true }));
    return isNews ? [element, element.ownerDocument.documentElement] : [element];
  },
  query(element, detail) { return this.queryAll(element, detail)[0]; },
})`;

let registered: Promise<void> | undefined;

/** Call it before a context is made. Without the engine, every look takes the slower way. */
export const registerEngine = (selectors: Selectors): Promise<void> =>
  (registered ??= selectors.register(ENGINE, ENGINE_SOURCE, { contentScript: true }).catch(() => undefined));

/** Undefined where the page gives no answer, as while it is replaced, or where the selector is not valid. */
const answerOf = <T>(asked: Promise<T>): Promise<T | undefined> =>
  pTimeout(asked, { milliseconds: ANSWER_MS }).catch(() => undefined);

export const countOf = (locator: Locator): Promise<number | undefined> => answerOf(locator.count());

/**
 * Tells in one call whether a locator finds nothing, or its learned element. That is all that a green run asks, and
 * `evaluateAll` would take three calls, and load Playwright's script into the page a second time.
 */
export async function glance(
  locator: Locator,
  intent: Intent,
  digests: readonly string[],
): Promise<'nothing' | 'expected' | 'other'> {
  const detail = [intent, ...digests].join();
  const count = await countOf(locator.locator(`${ENGINE}=${detail}`));
  return count === 0 ? 'nothing' : count === 1 ? 'expected' : 'other';
}

function inPage(elements: Element[], [key, name, args, noAgent]: [string, string, string, string]): string {
  let top: Window = window;
  while (top.frameElement) top = top.parent;
  const agent = Reflect.get(top, Symbol.for(key)) as Record<string, (...all: unknown[]) => unknown> | undefined;
  return agent ? JSON.stringify(agent[name]?.(elements, ...(JSON.parse(args) as unknown[]))) : noAgent;
}

/** Calls a method of the agent with the locator's elements. */
export async function ask<Name extends keyof LocatorAgent>(
  locator: Locator,
  name: Name,
  ...args: Rest<Name>
): Promise<ReturnType<LocatorAgent[Name]> | undefined> {
  const message: Parameters<typeof inPage>[1] = [AGENT_KEY, name, JSON.stringify(args), NO_AGENT];
  const send = (): Promise<string | undefined> => answerOf(locator.evaluateAll(inPage, message));
  let answer = await send();
  if (answer === NO_AGENT) {
    // The page was open before Heal came to it.
    await Promise.all(
      locator
        .page()
        .frames()
        .map((frame) => answerOf(frame.evaluate(agentScript()))),
    );
    answer = await send();
  }
  return answer && answer !== NO_AGENT ? (JSON.parse(answer) as ReturnType<LocatorAgent[Name]>) : undefined;
}
