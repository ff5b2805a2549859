import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';

/** Ends a file that hangs, well inside CI's own limit. */
const FILE_LIMIT_MS = 8 * 60_000;

/** A guess at how long a file takes. Those that start the command start a browser for nearly every test. */
const weightOf = (file) => statSync(file).size * (file.startsWith('test/host/') ? 2 : 1);

/** One more file than cores, since each also waits. */
const CONCURRENCY = Math.min(availableParallelism() + 1, 8);

/** Runs these files under node:test, and gives a count for each test. */
export async function runNodeSuite(files) {
  const counts = [];
  // A long file that came last would run alone.
  const longestFirst = files.toSorted((a, b) => weightOf(b) - weightOf(a));
  const events = run({ files: longestFirst, concurrency: CONCURRENCY, timeout: FILE_LIMIT_MS })
    .on('test:pass', ({ details, skip, todo }) => {
      if (details.type !== 'suite') counts.push(skip || todo ? { skipped: 1 } : { passed: 1 });
    })
    .on('test:fail', ({ details }) => {
      // A parent's failure counts only when it is its own, as in a hook.
      if (details.error.failureType !== 'subtestsFailed') counts.push({ failed: 1 });
    });
  for await (const text of events.compose(new spec())) process.stdout.write(text);
  return counts;
}
