// Switches each signal and each rule off in turn, on the collected cases, and prints what that changes.
// The rules read signals too: they keep the verdicts that they gave with all signals on.
import { decide, loadCases, shippedWeights, tally } from './cases.mjs';

const cases = loadCases();
if (!cases.length) {
  console.error('There are no stored candidates. Collect them with "node bench/tuning/collect.mjs steps" first.');
  process.exit(2);
}
const weights = shippedWeights();
const result = (some, rule) => tally(cases.map((one) => ({ ...one, ...decide(one, some, rule) })));
const all = result(weights);
console.log(`With all on: right ${all.right}/${all.present}, wrong ${all.wrong}, ghosts ${all.ghosts}/${all.removed}`);

function print(name, off) {
  const change = (key) => `${key} ${off[key] > all[key] ? '+' : ''}${off[key] - all[key]}`.padEnd(13);
  console.log(`  ${name.padEnd(24)}${['right', 'wrong', 'ghosts'].map(change).join('').trimEnd()}`);
}

console.log('Without the signal:');
for (const name of Object.keys(weights)) if (name !== 'PRIOR') print(name, result({ ...weights, [name]: 0 }));
console.log('Without the rule:');
const rules = new Set(cases.flatMap(({ candidates }) => candidates.flatMap(({ refusals }) => refusals)));
for (const name of [...rules].sort()) print(name, result(weights, name));
