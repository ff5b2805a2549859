// Fits the judge's weights to the collected cases, and measures them on sites and apps that each fit has not seen.
// Usage: node bench/tuning/fit.mjs [--write]
import { readFileSync, writeFileSync } from 'node:fs';
import { decide, loadCases, SETS, shareOf, tally, WEIGHTS_FILE } from './cases.mjs';
import { fitted } from './logit.mjs';

const FOLDS = 5;
/** Heal never says that a heal is surer than this. */
const MOST_SHOWN = 0.99;
const BANDS = [0, 0.15, 0.5, 0.85, 0.95, 0.99, 1];

/** A site counts once, whichever tier or years its folder holds. */
const siteOf = ({ site }) => site.replace(/^(real|rebuilt)-|(-\d{4})+$/g, '');

function report(title, decided) {
  for (const set of SETS) {
    const { right, present, wrong, ghosts, removed } = tally(decided.filter((one) => one.set === set));
    if (present) console.log(`${title} ${set}: right ${right}/${present}, wrong ${wrong}, ghosts ${ghosts}/${removed}`);
  }
}

/** Over every case in which the judge had a candidate to be confident about. `share` is what a case counts for. */
function reportCalibration(title, decided, share) {
  const judged = decided.filter(({ found, grade }) => !found && grade && grade !== 'twin');
  const sum = (some, value = () => 1) => some.reduce((total, one) => total + share(one) * value(one), 0);
  const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
  const measured = decided.filter(({ found, present }) => !found || !present);
  console.log(
    `${title} (${percent(
      sum(measured, ({ present }) => !present),
      sum(measured),
    )} of the elements are gone)`,
  );
  let error = 0;
  for (const [index, to] of BANDS.slice(1).entries()) {
    const band = judged.filter(({ confidence }) => confidence > BANDS[index] && confidence <= to);
    const right = sum(band, ({ present, grade }) => present && grade === 'right');
    const expected = sum(band, ({ confidence }) => Math.min(confidence, MOST_SHOWN));
    error += Math.abs(right - expected) / sum(judged);
    const [mean, accuracy] = [expected, right].map((part) => percent(part, sum(band)));
    console.log(`  confidence ${BANDS[index]} to ${to}: ${band.length} cases, mean ${mean}, right ${accuracy}`);
  }
  console.log(`  expected calibration error: ${error.toFixed(3)} over ${judged.length} cases`);
}

const cases = loadCases();
const decidedBy = (weights, some) => some.map((one) => ({ ...one, ...decide(one, weights) }));
const sites = [...new Set(cases.map(siteOf))].filter((site) => site !== 'fixtures').sort();
const foldOf = (one) => sites.indexOf(siteOf(one)) % FOLDS;
const outOfFold = Array.from({ length: FOLDS }, (_, fold) =>
  decidedBy(
    fitted(cases.filter((one) => foldOf(one) !== fold)),
    cases.filter((one) => foldOf(one) === fold),
  ),
).flat();
const weights = fitted(cases);
report('fitted', decidedBy(weights, cases));
report('out of fold', outOfFold);
reportCalibration('As the fit counts cases', outOfFold, shareOf);
reportCalibration('Each case once', outOfFold, () => 1);

if (process.argv.includes('--write')) {
  const source = readFileSync(WEIGHTS_FILE, 'utf8')
    .replace(/PRIOR = \S+;/, `PRIOR = ${weights.PRIOR};`)
    .replace(/^ {2}(\w+): \S+,/gm, (_, name) => `  ${name}: ${weights[name]},`);
  writeFileSync(WEIGHTS_FILE, source);
}
