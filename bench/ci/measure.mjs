// `heal run --workers 2` on 50 copies of the demo's flow, beside as many copies of checkout.spec.mjs under Playwright Test with
// two workers, with tracing on and off; and the command's memory at 50 and at 500 flows. They take turns, and each one's best time counts.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findBrowser, QUIET_ARGS, serveDist } from '../../scripts/built/browser.mjs';
import { HEAL, ROOT } from '../../scripts/project.mjs';

const text = (usual) => ({ type: 'string', default: usual });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { flows: text('50'), rounds: text('2') },
});
const [count, rounds] = [Number(values.flows), Number(values.rounds)];
const wanted = (part) => !positionals.length || positionals.includes(part);

// Inside the checkout, so that the tests find Playwright.
mkdirSync(join(ROOT, 'tmp'), { recursive: true });
const folder = mkdtempSync(join(ROOT, 'tmp/bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

const server = await serveDist({ port: 24_700 });
const baseURL = new URL(server.demoUrl).origin;
const flow = JSON.parse(readFileSync(join(ROOT, 'dist/demo/checkout.flow.json'), 'utf8'));

function writeFlows(many) {
  mkdirSync(join(folder, `${many}`), { recursive: true });
  for (let number = 1; number <= many; number++) {
    const copy = { ...flow, id: `flow-${number}`, name: `Flow ${number}` };
    writeFileSync(join(folder, `${many}/${number}.flow.json`), JSON.stringify(copy));
  }
  return `${many}`;
}

/** A line for each process: its id, its parent's id, and its kilobytes. */
const LIST_PROCESSES =
  process.platform === 'win32'
    ? [
        'powershell',
        [
          '-NoProfile',
          '-Command',
          "gcim Win32_Process | % { $_.ProcessId, $_.ParentProcessId, ($_.WorkingSetSize -shr 10) -join ' ' }",
        ],
      ]
    : ['ps', ['-A', '-o', 'pid=,ppid=,rss=']];

/** Megabytes that a process and all below it hold. Pages that they share count for each. */
function residentMemory(pid) {
  const rows = execFileSync(...LIST_PROCESSES, { encoding: 'utf8' })
    .trim()
    .split('\n');
  const all = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const own = (id) => (all.find(([one]) => one === id)?.[2] ?? 0) / 1024;
  const tree = (id) => all.reduce((sum, [child, parent]) => sum + (parent === id ? tree(child) : 0), own(id));
  return { node: own(pid), all: tree(pid) };
}

async function run(args, watchMemory) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, {
    cwd: folder,
    env: { ...process.env, HEAL_SECRET_PASSWORD: 'any-password-1' },
  });
  const peak = { node: 0, all: 0 };
  const sample = () =>
    Object.entries(residentMemory(child.pid)).forEach(([key, now]) => (peak[key] = Math.max(peak[key], now)));
  const timer = watchMemory ? setInterval(sample, 1000) : undefined;
  const [output, errors, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  clearInterval(timer);
  if (code !== 0) throw new Error(`A run failed:\n${output.join('')}${errors.join('')}`);
  return { seconds: (performance.now() - startedAt) / 1000, ...peak };
}

const healRun = (flows) => [HEAL, 'run', flows, '--base-url', baseURL, '--workers', '2', '--junit', 'junit.xml'];

if (wanted('speed')) {
  const flows = writeFlows(count);
  mkdirSync(join(folder, 'tests'));
  for (let number = 1; number <= count; number++)
    copyFileSync(new URL('checkout.spec.mjs', import.meta.url), join(folder, `tests/${number}.spec.mjs`));
  const use = { baseURL, launchOptions: { executablePath: findBrowser(), args: QUIET_ARGS } };
  const config = {
    testDir: 'tests',
    outputDir: 'results',
    workers: 2,
    use,
    reporter: [['junit', { outputFile: 'playwright.xml' }]],
  };
  writeFileSync(join(folder, 'playwright.config.mjs'), `export default ${JSON.stringify(config)}`);
  const playwright = (trace) => [join(ROOT, 'node_modules/@playwright/test/cli.js'), 'test', '--trace', trace];
  const commands = { Heal: healRun(flows), 'Tracing on': playwright('on'), 'Tracing off': playwright('off') };
  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, args] of Object.entries(commands)) times[name].push((await run(args)).seconds);
  for (const [name, all] of Object.entries(times)) {
    const share = (Math.min(...times.Heal) / Math.min(...all)).toFixed(2);
    console.log(`${name}: ${all.map((one) => `${one.toFixed(1)} s`).join(', ')}. Heal takes ${share} of that.`);
  }
}

if (wanted('memory')) {
  const [few, many] = [await run(healRun(writeFlows(count)), true), await run(healRun(writeFlows(count * 10)), true)];
  for (const [key, label] of Object.entries({ node: 'Node', all: 'Node and the browser' })) {
    const figures = `${few[key].toFixed(0)} MB at ${count} flows, ${many[key].toFixed(0)} MB at ${count * 10}`;
    console.log(`${label}: ${figures} (${(many[key] / few[key]).toFixed(2)} times).`);
  }
}
await server.close();
