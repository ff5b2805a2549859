// The wait for a locator's element. Playwright's own cannot be ended early, so Heal waits first, and hands over what time is left.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import type { Question, Seen } from '../../sdk/injected/locators/wire.js';
import type { Activity } from '../../sdk/model/activity.js';
import { DEFAULT_RUN_SETTINGS } from '../../sdk/model/settings.js';
import { Deadline } from '../../sdk/run/deadline.js';
import { pageStateOf } from '../../sdk/run/heal-when-settled.js';
import { ask, countOf, glance } from './agent-link.js';
import { build, frameEntries, locatorOf, pageOf, type Chain } from './chain.js';
import type { Healed, HealResult } from './heal.js';
import { pagesWithHandlers } from './page-settings.js';

/** The rest is for Playwright, so that a failure has its usual message and call log. */
const OWN_SHARE = 0.8;
/** Each look is a line in Playwright's trace. */
const LONGEST_PAUSE_MS = 250;

export interface SeekOptions {
  chain: Chain;
  question: Question;
  /** The call's timeout, asked for only if there is a wait. 0 is none. */
  timeout(): number;
  /** The longest wait where there is none. */
  patience: number;
  /** How long the element took to come when it was learned. */
  lateBy: number | undefined;
  /** Unset where nothing has been learned. */
  heal?: ((isStuck: boolean) => Promise<HealResult>) | undefined;
  /** For a check that changes nothing: whether it holds right now on a healed element. */
  holdsOn?: ((healed: Healed) => Promise<boolean>) | undefined;
}

export interface Sought {
  seen?: Seen;
  healed?: Healed;
  /** The check held on an element that has gone since, as a toast does. */
  hasHeld?: true;
  whyNot?: string | undefined;
  /** The milliseconds that the wait has taken of the timeout. */
  waited: number;
}

const BUSY: Activity = {
  ...{ url: '', navigations: 0, reacted: false, messages: [], hidden: false },
  ...{ loading: true, requests: 0, unfinished: 0, started: { requests: 0 }, quietFor: 0 },
};

/** Of the page, and of the frame that the chain leads into. A frame that is not there does nothing. */
async function activityOf({ root, links }: Chain): Promise<Activity> {
  const rootIn = (calls: Chain['links']): Locator => build(root, [...calls, { method: 'locator', args: [':root'] }]);
  const page = pageOf(root);
  const top = (await ask(build(page, [{ method: 'locator', args: [':root'] }]), 'activity')) ?? BUSY;
  const entry = frameEntries(links).at(-1);
  const inner = entry || root !== page ? await ask(rootIn(links.slice(0, entry ?? 0)), 'activity') : undefined;
  if (!inner) return top;
  return {
    ...top,
    loading: top.loading || inner.loading,
    requests: top.requests + inner.requests,
    unfinished: top.unfinished + inner.unfinished,
    quietFor: Math.min(top.quietFor, inner.quietFor),
    nextTimerIn: Math.min(top.nextTimerIn ?? Infinity, inner.nextTimerIn ?? Infinity),
  };
}

export async function see(locator: Locator, question: Question): Promise<Seen | undefined> {
  const digests = question.expected?.digests;
  const glanced = digests && (await glance(locator, question.intent, digests));
  if (glanced === 'expected') return { count: 1, same: 'expected' };
  if (glanced === 'nothing') return { count: 0 };
  const seen = await ask(locator, 'see', question);
  if (seen) return seen;
  // Where the agent cannot run, as in a frame without scripts, the test goes on without it.
  const count = await countOf(locator);
  return count ? { count, isPrivate: true } : undefined;
}

export async function seek(options: SeekOptions): Promise<Sought> {
  const { chain, question, heal, holdsOn } = options;
  const [locator, page, startedAt] = [locatorOf(chain), pageOf(chain.root), performance.now()];
  const waited = (): number => Math.round(performance.now() - startedAt);
  // Several matches fail at once in Playwright. An action may heal to one of them, but for a check they are a count.
  const isSettledBy = (seen: Seen | undefined): boolean =>
    !!seen?.count && (!heal || (seen.count === 1 ? !seen.isStuck : question.intent === 'check'));
  let seen = await see(locator, question);
  if (isSettledBy(seen)) return { seen, waited: 0 };
  // Playwright has to tell what is wrong with a selector.
  if (!seen && !frameEntries(chain.links).length && (await isInvalid(locator))) return { waited: 0 };

  const given = options.timeout();
  const limit = given ? given * OWN_SHARE : options.patience;
  const html = build(page, [{ method: 'locator', args: [':root'] }]);
  const stage = {
    activity: () => activityOf(chain),
    sleep: (pause: number) => sleep(Math.max(pause, Math.min(waited() / 10, LONGEST_PAUSE_MS))),
    call: async () => !!(await ask(html, 'showsProgress')),
  };
  const timeout = given ? limit : Math.min(limit, DEFAULT_RUN_SETTINGS.timeout);
  const deadline = new Deadline({
    stage,
    timeout,
    extendedTimeout: limit,
    lateBy: options.lateBy,
    signal: undefined,
    emit: () => undefined,
  });
  let whyNot: string | undefined = heal && 'the page did not come to rest';
  let transient: Healed | undefined;
  for (let isLastTry = false; !page.isClosed();) {
    // Any wait of Playwright's runs the test's locator handlers, which may have to clear the way.
    if (pagesWithHandlers.has(page))
      await html.waitFor({ timeout: Math.max(1, limit - waited()) }).catch(() => undefined);
    if (heal) {
      const activity = await activityOf(chain);
      const isOverdue = isLastTry && !activity.loading && !activity.unfinished;
      const state = isOverdue ? 'settled' : pageStateOf(activity, (now) => deadline.isSettled(now));
      if (state === 'settled') {
        const result = await heal(!!seen?.isStuck);
        if (!('whyNot' in result)) return { healed: result, waited: 0 };
        if (transient && (await countOf(locator)) === 0) return { healed: transient, hasHeld: true, waited: 0 };
        whyNot = result.whyNot;
        if (seen && seen.count > 1) break;
      } else if (state === 'timer-pending' && holdsOn && !transient) {
        const result = await heal(false);
        if (!('whyNot' in result) && (await holdsOn(result))) transient = result;
      }
    }
    if (isLastTry) break;
    isLastTry = !(await deadline.pause());
    seen = await see(locator, question);
    if (isSettledBy(seen)) return { seen, waited: waited() };
  }
  return { seen, whyNot, waited: waited() };
}

const isInvalid = (locator: Locator): Promise<boolean> =>
  Promise.race([
    locator.count().then(
      () => false,
      (error: unknown) => /pars(e|ing)|not a valid|Unknown engine/i.test(String(error)),
    ),
    sleep(LONGEST_PAUSE_MS, false),
  ]);
