// From a healed element to the changes of a chain that make it find that element. Playwright confirms each.
import { overlap, wordsOf } from '../../sdk/fingerprint/words.js';
import type { Call, Recognised } from '../../sdk/injected/locators/wire.js';
import { ask, countOf } from './agent-link.js';
import { build, FINDERS, NARROWERS, type Scope } from './chain.js';
import { codeOf } from './code.js';
import { maskText } from './secrets.js';
import { varyingIn } from './varying.js';

/** The calls from one index to another, both included, give way to others. */
export interface Edit {
  from: number;
  to: number;
  calls: Call[];
}

/** Edits that work together. */
export type Rewrite = Edit[];

/** One piece of source may have healed several times, and `heal fix` needs a rewrite that serves all of them. */
const ENOUGH = 4;
const BATCH = 6;
const MAX_SCOPES = 18;

export const edited = (calls: readonly Call[], edits: Rewrite): Call[] =>
  calls.flatMap((call, index) => {
    const edit = edits.find(({ from, to }) => index >= from && index <= to);
    return !edit ? call : index === edit.from ? edit.calls : [];
  });

/** The index of the call that has stopped finding anything. A filter that finds nothing is laid to the call before it. */
export async function firstStale(scope: Scope, calls: readonly Call[]): Promise<number> {
  if (calls.some(({ method }) => method === 'or' || method === 'within')) return 0;
  let finder = 0;
  for (const [index, { method }] of calls.entries()) {
    if (FINDERS.includes(method)) finder = index;
    if (index === calls.length - 1 || !(await countOf(build(scope, calls.slice(0, index + 1))))) break;
  }
  return finder;
}

async function confirmed(rewrites: Rewrite[], finds: (rewrite: Rewrite) => Promise<boolean>): Promise<Rewrite[]> {
  const distinct = [...new Map(rewrites.map((rewrite) => [JSON.stringify(rewrite), rewrite])).values()];
  const good: Rewrite[] = [];
  for (let start = 0; start < distinct.length && good.length < ENOUGH; start += BATCH) {
    const batch = distinct.slice(start, start + BATCH);
    const answers = await Promise.all(batch.map(finds));
    good.push(...batch.filter((_, index) => answers[index]));
  }
  return good;
}

/** Best first. `calls` lie in one frame, and start from `scope`. */
export async function rewritesFor(
  scope: Scope,
  calls: readonly Call[],
  stale: number,
  found: Recognised,
): Promise<Rewrite[]> {
  const last = calls.length - 1;
  const ownValues = varyingIn(codeOf(calls));
  const isLasting = (some: Call[]): boolean => {
    const code = codeOf(some);
    return maskText(code) === code && varyingIn(code).every((value) => ownValues.includes(value));
  };
  const finds = async (rewrite: Rewrite): Promise<boolean> =>
    !!(await ask(build(scope, edited(calls, rewrite)), 'relate', found.held))?.isIt;
  const locators = found.locators.filter(isLasting);
  const whole = await confirmed(
    locators.map((one) => [{ from: stale, to: last, calls: one }]),
    finds,
  );
  const rest = calls.slice(stale + 1).filter(({ method }) => method !== 'describe');
  if (!rest.length) return whole;

  // The stale call may be a page object's, and serve other chains. Replacing it alone also keeps the values of the filters.
  const oldWords = wordsOf(codeOf(calls.slice(stale, stale + 1)).replace(/^\w+/, ''));
  const likeness = (one: Call): number =>
    (one.method === 'locator' ? 0 : 1) + overlap(oldWords, wordsOf(String(one.args[0])));
  const scopes = found.scopes
    .filter((one) => isLasting([one]) && !/^(main|table|rowgroup|document)$/.test(String(one.args[0])))
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, MAX_SCOPES);
  const [, options] = calls[stale]?.method === 'locator' ? (calls[stale]?.args ?? []) : [];
  const forScope = (one: Call): Edit => ({
    from: stale,
    to: stale,
    calls: options ? [one, { method: 'filter', args: [options] }] : [one],
  });
  let parts = await confirmed(
    scopes.map((one) => [forScope(one)]),
    finds,
  );
  const leaf = calls.findLastIndex(({ method }) => FINDERS.includes(method));
  if (!parts.length && leaf > stale) {
    const leaves = locators.filter((one) => one.length === 1).slice(0, 3);
    const both = leaves.flatMap((one) =>
      scopes.map((outer) => [forScope(outer), { from: leaf, to: last, calls: one }]),
    );
    parts = await confirmed(both, finds);
  }
  const picksByOrder = rest.every(({ method }) => NARROWERS.includes(method) && method !== 'filter');
  return picksByOrder ? [...whole, ...parts] : [...parts, ...whole];
}
