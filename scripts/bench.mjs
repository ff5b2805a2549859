// Runs a benchmark from a copy in a cache folder, which keeps its large packages out of the checkout.
import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fail, inProject, runNode, runNpm } from './project.mjs';
import { ensurePackages } from './setup/packages.mjs';

/** These measure the command, and need none of the apps. */
const OF_THE_COMMAND = ['ci', 'agents'];
const BENCHMARKS = [
  'flows',
  'whole',
  'frameworks',
  'hosts',
  'faults',
  'again',
  'suites',
  'steps',
  'pages',
  'speed',
  'labels',
  'ablation',
  ...OF_THE_COMMAND,
];
const { BATCH, BENCH_CACHE, BENCH_PAGES, XDG_CACHE_HOME } = process.env;
const cache = resolve(BENCH_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'heal-bench'));

function requirePages() {
  const hasPairs = (site) => existsSync(join(BENCH_PAGES, site, 'pairs.json'));
  if (BENCH_PAGES && existsSync(join(BENCH_PAGES, '/')) && readdirSync(BENCH_PAGES).some(hasPairs)) return;
  fail(
    `${BENCH_PAGES ? `BENCH_PAGES is "${BENCH_PAGES}", which holds no <site>/pairs.json.` : 'BENCH_PAGES is not set.'}
This benchmark reads copies of real sites, which belong to their owners and are not in this repository.
Set BENCH_PAGES to their folder; bench/README.md gives its layout and sources.`,
    2,
  );
}

async function installInCache() {
  if (cache === inProject('bench')) fail('BENCH_CACHE must not be the bench folder itself.', 2);
  if (existsSync(cache) && readdirSync(cache).length > 0 && !existsSync(join(cache, 'tally.mjs'))) {
    fail(`${cache} holds other files, which would be overwritten. Set BENCH_CACHE to a new or empty folder.`, 2);
  }
  for (const folder of ['apps', 'faulty', 'frameworks', 'whole'])
    rmSync(join(cache, folder), { recursive: true, force: true });
  cpSync(inProject('bench'), cache, { recursive: true, filter: (path) => basename(path) !== 'node_modules' });
  await install(cache);
  if (BATCH) await install(join(cache, 'batches', BATCH));
}

async function install(folder) {
  const [lock, installed] = [join(folder, 'package-lock.json'), join(folder, 'node_modules', '.installed')];
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(lock))) return;
  console.error(`Installing the benchmark's apps into ${folder}…`);
  const code = await runNpm('ci --loglevel=error', { cwd: folder, stdio: ['ignore', 2, 2] });
  if (code !== 0) fail("Could not install the benchmark's apps. Fix what npm reports above, then try again.");
  copyFileSync(lock, installed);
}

const [name, ...options] = process.argv.slice(2);
if (!BENCHMARKS.includes(name)) {
  fail(
    `Usage: npm run bench -- <${BENCHMARKS.join('|')}> [name ...] [--sdk DIR] [--with heal,…] [--json FILE] [--verbose]`,
    2,
  );
}
if (name === 'ablation') process.exit(await runNode(['bench/tuning/ablation.mjs']));
if (name === 'pages') requirePages();
const batches = readdirSync(inProject('bench/batches'));
if (BATCH && !batches.includes(BATCH)) fail(`BATCH is "${BATCH}". It must be one of ${batches.join(', ')}.`, 2);

await ensurePackages();
const { ensureChromium } = await import('./setup/browsers.mjs');
process.env.CHROME_PATH = await ensureChromium();
const needsApps = !OF_THE_COMMAND.includes(name);
if (needsApps) await installInCache();
process.exitCode = await runNode([needsApps ? join(cache, `${name}.mjs`) : `bench/${name}/measure.mjs`, ...options]);
