// Fits the judge's weights to cases.
import { readFileSync } from 'node:fs';
import { contenders, shareOf } from './cases.mjs';

const GUESSES = JSON.parse(readFileSync(new URL('guesses.json', import.meta.url), 'utf8'));
const ROUNDS = 150;
/** The pull towards the guesses, and how far a weight may leave its guess: the data are few, and mostly links. */
const PULL = 1.5;
const RANGE = [0.3, 2];
/** Some labels are wrong, so no single case may pull without limit. */
const LABEL_NOISE = 0.02;

/** Adds one case to the gradient of a conditional logit in which "gone" is one of the choices. */
function addCase(gradient, one, weights) {
  const ranked = contenders(one, weights).filter(({ grade }) => grade !== 'twin');
  const isRight = ({ grade }) => one.present && grade === 'right';
  const total = ranked.reduce((sum, { odds }) => sum + odds, 1);
  const right = ranked.filter(isRight).reduce((sum, { odds }) => sum + odds, one.present ? 0 : 1);
  if (!right) return;
  const pull = (shareOf(one) * (one.found ? 0.3 : 1) * right) / (right + LABEL_NOISE * total);
  for (const candidate of ranked) {
    const error = pull * (candidate.odds / total - (isRight(candidate) ? candidate.odds / right : 0));
    for (const [name, strength] of [['PRIOR', 1], ...Object.entries(candidate.signals)])
      gradient[name] += error * strength;
  }
}

/** Adam. */
export function fitted(cases) {
  const names = Object.keys(GUESSES);
  const each = (value) => Object.fromEntries(names.map((name) => [name, value(name)]));
  const [weights, mean, spread] = [{ ...GUESSES }, each(() => 0), each(() => 0)];
  for (let round = 1; round <= ROUNDS; round++) {
    const gradient = each((name) => PULL * (weights[name] - GUESSES[name]) * (name === 'PRIOR' ? 0.2 : 1));
    for (const one of cases) if (one.present || !one.found) addCase(gradient, one, weights);
    for (const name of names) {
      mean[name] = 0.9 * mean[name] + 0.1 * gradient[name];
      spread[name] = 0.99 * spread[name] + 0.01 * gradient[name] ** 2;
      const step = mean[name] / (1 - 0.9 ** round) / (Math.sqrt(spread[name] / (1 - 0.99 ** round)) + 1e-8);
      const ratio = (weights[name] - (round < ROUNDS * 0.75 ? 0.06 : 0.015) * step) / GUESSES[name];
      weights[name] = GUESSES[name] * Math.min(RANGE[1], Math.max(RANGE[0], ratio));
    }
  }
  return each((name) => Math.round(weights[name] * 10) / 10);
}
