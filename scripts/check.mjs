// What a change must pass, on any system. With --slow, the checks that do not fit into 15 minutes beside those.
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { inProject, readArguments, runNpm } from './project.mjs';
import { ensurePackages } from './setup/packages.mjs';

const { values } = readArguments('npm run check [-- --slow]', {
  options: { slow: { type: 'boolean', default: false } },
});
await ensurePackages();
mkdirSync(inProject('tmp'), { recursive: true });

const failed = [];

async function check(command, options) {
  const startedAt = Date.now();
  const passed = (await runNpm(command, options)) === 0;
  if (!passed) failed.push(`npm ${command}`);
  console.log(`npm ${command} ${passed ? 'passed' : 'failed'} in ${Math.round((Date.now() - startedAt) / 1000)} s.`);
  return passed;
}

/** Runs these one after the other, and prints the output of each at its end, in one piece. */
async function checkAside(...commands) {
  for (const command of commands) {
    const log = inProject('tmp', `${command.replace(/\W+/g, '-')}.log`);
    const file = openSync(log, 'w');
    await check(command, { stdio: ['ignore', file, file] });
    closeSync(file);
    process.stdout.write(readFileSync(log));
  }
}

// The build also checks the types. The tests in a page run one at a time and mostly wait, so they start at once.
if (await check('run build')) {
  await Promise.all(
    values.slow
      ? [check('test -- --slow'), checkAside('run test:firefox', 'run format:check')]
      : [check('test -- .test.mjs'), checkAside('run size', 'test -- .test.ts', 'run lint')],
  );
}
if (failed.length > 0) console.error(`\nThese failed: ${failed.join(', ')}`);
process.exitCode = failed.length > 0 ? 1 : 0;
