// The collected cases, and the judge's arithmetic over them with any weights.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const { BENCH_CACHE, XDG_CACHE_HOME } = process.env;
export const CACHE = resolve(BENCH_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'heal-bench'));
export const CASES = join(CACHE, 'cases');
export const WEIGHTS_FILE = new URL('../../sdk/healing/weights.ts', import.meta.url);
export const THRESHOLD = 0.85;

/** What a case counts for, [present, removed]. Half of all cases are removals, far more than among real changes. */
const SHARES = { steps: [3, 1], pages: [1, 0.18], mutations: [0.6, 0.3], scenarios: [3, 1] };

export const SETS = Object.keys(SHARES);

export const shareOf = ({ set, present }) => SHARES[set][present ? 0 : 1];

export const loadCases = () =>
  (existsSync(CASES) ? readdirSync(CASES) : []).flatMap((file) => JSON.parse(readFileSync(join(CASES, file), 'utf8')));

/** The weights that Heal ships with. */
export function shippedWeights() {
  const source = readFileSync(WEIGHTS_FILE, 'utf8');
  const named = [...source.matchAll(/^ {2}(\w+): (\S+),/gm), /(PRIOR) = (\S+);/.exec(source)];
  return Object.fromEntries(named.map(([, name, weight]) => [name, Number(weight)]));
}

const scoreOf = ({ signals }, weights) =>
  Object.entries(signals).reduce((sum, [name, strength]) => sum + weights[name] * strength, weights.PRIOR);

/** The best candidate of each group with its odds against "gone", best first. `without` names a rule to leave out. */
export function contenders({ candidates }, weights, without) {
  const isOpen = ({ veto, refusals }) => !veto || (refusals.length === 1 && refusals[0] === without);
  const ranked = candidates
    .filter(isOpen)
    .map(({ grade, group, signals }) => ({ grade, group, signals, odds: Math.exp(scoreOf({ signals }, weights)) }))
    .sort((a, b) => b.odds - a.odds);
  return ranked.filter((one, index) => ranked.findIndex(({ group }) => group === one.group) === index);
}

/** The best candidate's grade, and the confidence in it. */
export function decide(one, weights, without) {
  if (one.found) return { grade: one.found, confidence: 1 };
  const ranked = contenders(one, weights, without);
  const total = ranked.reduce((sum, { odds }) => sum + odds, 1);
  return { grade: ranked[0]?.grade, confidence: (ranked[0]?.odds ?? 0) / total };
}

/** Of cases that `decide` has been applied to. */
export function tally(decided) {
  const picked = decided.filter(({ confidence }) => confidence >= THRESHOLD);
  const count = (present, grade) => picked.filter((one) => one.present === present && one.grade === grade).length;
  const present = decided.filter((one) => one.present).length;
  return {
    right: count(true, 'right'),
    present,
    wrong: count(true, 'wrong'),
    ghosts: count(false, 'wrong'),
    removed: decided.length - present,
  };
}
