// `heal mcp` beside @playwright/mcp. `speed` times single calls; `jobs` counts what two whole jobs cost an agent.
import { parseArgs } from 'node:util';
import { fail } from '../../scripts/project.mjs';
import { JOBS } from './jobs.mjs';
import { measureJob } from './scripted-agent.mjs';
import { measureSpeed } from './speed.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '15' }, verbose: { type: 'boolean' } },
});
const parts = ['speed', 'jobs', ...Object.keys(JOBS)];
if (positionals.some((part) => !parts.includes(part))) fail(`Name any of ${parts.join(', ')}, or none for all.`, 2);
const isWanted = (...names) => !positionals.length || names.some((name) => positionals.includes(name));

if (isWanted('speed')) await measureSpeed(Number(values.rounds));
const rows = [];
for (const name of Object.keys(JOBS))
  if (isWanted('jobs', name)) rows.push(...(await measureJob(name, values.verbose)));
if (rows.length) console.table(rows);
if (rows.some(({ done }) => !done)) process.exitCode = 1;
