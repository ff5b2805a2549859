// One attempt to heal a chain: each of its frames that is lost, and then its element.
import type { FrameLocator, Locator } from '@playwright/test';
import { stateWordsOf } from '../../sdk/injected/locators/conditions.js';
import type { Call, Conditions, Question, Recognised, Sighting } from '../../sdk/injected/locators/wire.js';
import { ask, countOf } from './agent-link.js';
import { build, frameEntries, type Chain, type Scope } from './chain.js';
import { codeOf } from './code.js';
import { conditionsOf, noConditions } from './conditions.js';
import type { Learned } from './fingerprint-file.js';
import { edited, firstStale, rewritesFor, type Rewrite } from './rewrites.js';

export interface Healed extends Pick<Recognised, 'confidence' | 'evidence' | 'fingerprint'> {
  /** The calls that the test goes on with. */
  calls: Call[];
  /** How many of the old calls it takes to find nothing. */
  staleLength: number;
  /** What stands in for just those, if something does. */
  scope?: Call[] | undefined;
  /** What `heal fix` may write, best first. */
  rewrites: Rewrite[];
}

export type HealResult = Healed | { whyNot: string };

const NO_ANSWER = { whyNot: 'the page did not answer' };

const shifted = (rewrite: Rewrite, by: number): Rewrite =>
  rewrite.map(({ from, to, calls }) => ({ from: from + by, to: to + by, calls }));

/** The calls of a frame locator, as those of its `<iframe>`. */
const ownerCalls = (calls: readonly Call[]): Call[] =>
  calls.flatMap((call) =>
    call.method === 'contentFrame' ? [] : call.method === 'frameLocator' ? { ...call, method: 'locator' } : call,
  );

/** A rewritten check must assert no less than it did. */
function assertsAsMuch(before: readonly Call[], after: readonly Call[]): boolean {
  const [had, has] = [conditionsOf(before), conditionsOf(after)];
  const code = codeOf(after).toLowerCase();
  const states = (conditions: Conditions): string[] => [
    ...conditions.states,
    ...conditions.classes.flatMap(stateWordsOf),
  ];
  return (
    had.words.every(({ text }) => has.words.some((word) => word.text.toLowerCase().includes(text.toLowerCase()))) &&
    states(had).every((state) => states(has).includes(state) || code.includes(`[${state}`)) &&
    (!had.position || had.position === has.position)
  );
}

async function healPart(
  scope: Scope,
  calls: readonly Call[],
  question: Question & { expected: Sighting },
  isStuck = false,
): Promise<(Recognised & { stale: number; rewrites: Rewrite[] }) | { whyNot: string }> {
  const found = (await ask(build(scope, [{ method: 'locator', args: [':root'] }]), 'heal', question)) ?? NO_ANSWER;
  if ('whyNot' in found) return found;
  const matches = await ask(build(scope, calls), 'relate', found.held);
  if (!matches || matches.isIt || (matches.count === 1 && !isStuck)) return { whyNot: 'the page is still changing' };
  if (matches.count > 1 && !matches.holdsIt)
    return { whyNot: 'the element that fits is none of those that it matches' };
  const stale = await firstStale(scope, calls);
  const area = calls.slice(0, stale);
  if (stale && !(await ask(build(scope, area), 'relate', found.held))?.holdsIt)
    return { whyNot: `the element that fits is outside ${codeOf(area)}` };
  const rewrites = await rewritesFor(scope, calls, stale, found);
  return rewrites.length
    ? { ...found, stale, rewrites }
    : { whyNot: 'no locator finds the element that fits, and it alone' };
}

export async function healChain(
  { root, links }: Chain,
  learned: Learned,
  question: Question,
  isStuck: boolean,
): Promise<HealResult> {
  const frameEdits: Rewrite = [];
  let [scope, start]: [Scope, number] = [root, 0];
  let frameHeal: Omit<Healed, 'calls' | 'rewrites'> | undefined;
  for (const [depth, entry] of frameEntries(links).entries()) {
    let calls: Call[] = links.slice(start, entry);
    const fingerprint = learned.frames?.[depth];
    if (fingerprint && (await countOf(build<FrameLocator>(scope, calls).owner())) === 0) {
      const asked = { ...question, expected: { fingerprint }, conditions: noConditions(), ignoreText: false };
      const part = await healPart(scope, ownerCalls(calls), { ...asked, intent: 'use' });
      if ('whyNot' in part) return { whyNot: `its frame is gone, and ${part.whyNot}` };
      const owner = edited(ownerCalls(calls), part.rewrites[0] ?? []);
      calls = [...owner, { method: 'contentFrame', args: [] }];
      frameEdits.push({ from: start + part.stale, to: entry - 1, calls: calls.slice(part.stale) });
      frameHeal ??= { ...part, fingerprint: learned.fingerprint, staleLength: entry };
    }
    [scope, start] = [build<Scope>(scope, calls), entry];
  }

  const own = links.slice(start);
  if (frameHeal && !isStuck && (await countOf(build<Locator>(scope, own))) === 1) {
    const seen = await ask(build(scope, own), 'see', { ...question, expected: learned });
    if (seen?.same === undefined && seen?.learnedOne !== 'here')
      return { whyNot: 'the frame that fits shows another element' };
    return { ...frameHeal, calls: edited(links, frameEdits), rewrites: [frameEdits] };
  }
  const part = await healPart(scope, own, { ...question, expected: learned }, isStuck);
  if ('whyNot' in part) return part;
  const { confidence, evidence, fingerprint } = part;
  const kept = part.rewrites.filter(
    (rewrite) => question.intent !== 'check' || assertsAsMuch(own, edited(own, rewrite)),
  );
  const whole = (rewrite: Rewrite): Rewrite => [...frameEdits, ...shifted(rewrite, start)];
  const [scopeEdit] = part.rewrites.find(([edit]) => edit?.to === part.stale && part.stale < own.length - 1) ?? [];
  return {
    scope: scopeEdit && !frameHeal ? [...links.slice(0, start + part.stale), ...scopeEdit.calls] : undefined,
    ...{ confidence: Math.min(confidence, frameHeal?.confidence ?? 1), evidence, fingerprint },
    calls: edited(links, whole(kept[0] ?? part.rewrites[0] ?? [])),
    staleLength: frameHeal?.staleLength ?? start + part.stale + 1,
    rewrites: kept.map(whole),
  };
}
