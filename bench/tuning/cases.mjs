// The collected cases, and the judge's arithmetic over them with any weights.
import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const { BENCH_CACHE, XDG_CACHE_HOME } = process.env;
export const CACHE = resolve(BENCH_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'heal-bench'));
export const CASES = join(CACHE, 'cases');

export const loadCases = () =>
  readdirSync(CASES).flatMap((file) => JSON.parse(readFileSync(join(CASES, file), 'utf8')));

const scoreOf = ({ signals }, weights) =>
  Object.entries(signals).reduce((sum, [name, strength]) => sum + weights[name] * strength, weights.PRIOR);

/** The best candidate of each group with its odds against "gone", best first. */
export function contenders({ candidates }, weights) {
  const ranked = candidates
    .filter(({ veto }) => !veto)
    .map((candidate) => ({ ...candidate, odds: Math.exp(scoreOf(candidate, weights)) }))
    .sort((a, b) => b.odds - a.odds);
  return ranked.filter((one, index) => ranked.findIndex(({ group }) => group === one.group) === index);
}

/** The best candidate's grade, and the confidence in it. */
export function decide(one, weights) {
  if (one.found) return { grade: one.found, confidence: 1 };
  const ranked = contenders(one, weights);
  const total = ranked.reduce((sum, { odds }) => sum + odds, 1);
  return { grade: ranked[0]?.grade, confidence: (ranked[0]?.odds ?? 0) / total };
}
