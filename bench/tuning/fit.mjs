// Fits the judge's weights to the collected cases, and reports on those it fitted and on the held-out ones.
// Usage: node bench/tuning/fit.mjs [--write]
import { readFileSync, writeFileSync } from 'node:fs';
import { contenders, decide, loadCases } from './cases.mjs';
import { isHeldOut } from './held-out.mjs';

const WEIGHTS_FILE = new URL('../../sdk/healing/weights.ts', import.meta.url);
const GUESSES = JSON.parse(readFileSync(new URL('guesses.json', import.meta.url), 'utf8'));
const THRESHOLD = 0.85;
const ROUNDS = 150;
/** The pull towards the guesses, and how far a weight may leave its guess: the data are few, and mostly links. */
const PULL = 1.5;
const RANGE = [0.4, 2];
/** Some labels are wrong, so no single case may pull without limit. */
const LABEL_NOISE = 0.02;
/** What a case counts for, [present, removed]. Half of all cases are removals, far more than among real changes. */
const SHARES = { steps: [3, 0.9], pages: [1, 0.12], mutations: [0.6, 0.2], scenarios: [2, 0.6] };

const shareOf = ({ set, present }) => SHARES[set][present ? 0 : 1];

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
function fit(cases) {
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

function report(title, cases, weights) {
  const decided = cases.map((one) => ({ ...one, ...decide(one, weights) }));
  for (const set of Object.keys(SHARES)) {
    const [present, removed] = [true, false].map((state) =>
      decided.filter((one) => one.set === set && one.present === state),
    );
    const picked = (list, grade) => list.filter((one) => one.grade === grade && one.confidence >= THRESHOLD).length;
    if (!present.length) continue;
    console.log(
      `${title} ${set}: right ${picked(present, 'right')}/${present.length}, wrong ${picked(present, 'wrong')}, ghosts ${picked(removed, 'wrong')}/${removed.length}`,
    );
  }
  const heals = decided.filter(({ found, grade }) => !found && grade && grade !== 'twin');
  for (const [from, to] of [
    [0.5, THRESHOLD],
    [THRESHOLD, 0.95],
    [0.95, 0.99],
    [0.99, 1],
  ]) {
    const band = heals.filter(({ confidence }) => confidence > from && confidence <= to);
    const sum = (list) => list.reduce((total, one) => total + shareOf(one), 0);
    const right = band.filter(({ present, grade }) => present && grade === 'right');
    console.log(
      `${title} confidence ${from} to ${to}: ${right.length} of ${band.length} right, ${Math.round((100 * sum(right)) / sum(band))}% as weighted`,
    );
  }
}

const cases = loadCases();
const tuning = cases.filter(({ site }) => !isHeldOut(site));
const weights = fit(tuning);
report('tuned', tuning, weights);
report(
  'held-out',
  cases.filter(({ site }) => isHeldOut(site)),
  weights,
);

if (process.argv.includes('--write')) {
  const source = readFileSync(WEIGHTS_FILE, 'utf8')
    .replace(/PRIOR = \S+;/, `PRIOR = ${weights.PRIOR};`)
    .replace(/^ {2}(\w+): \S+,/gm, (_, name) => `  ${name}: ${weights[name]},`);
  writeFileSync(WEIGHTS_FILE, source);
}
