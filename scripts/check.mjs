// Everything that a change must pass, on any system. Two checks run at a time, since each keeps about one core busy.
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { inProject, readArguments, runNpm } from './project.mjs';
import { ensurePackages } from './setup/packages.mjs';

readArguments('npm run check', {});
await ensurePackages();
mkdirSync(inProject('tmp'), { recursive: true });

const failed = [];

async function check(script, options) {
  const startedAt = Date.now();
  const passed = (await runNpm(`run ${script}`, options)) === 0;
  if (!passed) failed.push(`npm run ${script}`);
  console.log(`npm run ${script} ${passed ? 'passed' : 'failed'} in ${Math.round((Date.now() - startedAt) / 1000)} s.`);
  return passed;
}

/** Prints its output at its end, in one piece. */
async function checkAside(script) {
  const log = inProject('tmp', `${script.replace(':', '-')}.log`);
  const file = openSync(log, 'w');
  const passed = await check(script, { stdio: ['ignore', file, file] });
  closeSync(file);
  process.stdout.write(readFileSync(log));
  return passed;
}

// The build also checks the types.
const built = checkAside('build');
await Promise.all([
  built.then(async (passed) => {
    for (const script of passed ? ['size', 'test:firefox'] : []) await checkAside(script);
  }),
  check('lint').then(async () => (await built) && check('test')),
]);
if (failed.length > 0) console.error(`\nThese failed: ${failed.join(', ')}`);
process.exitCode = failed.length > 0 ? 1 : 0;
