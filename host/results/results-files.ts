// Reads what runs have left, one line at a time, so that a large suite needs little memory.
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { invalidFile } from '../../sdk/model/json-file.js';
import { usageError } from '../../sdk/model/problem.js';
import { resultLineSchema, RESULTS_FORMAT, type ResultLine } from '../../sdk/model/results.js';
import { summariseRun, type Run } from '../../sdk/model/run.js';
import { factsOf, shownPath } from '../files.js';
import type { TestResult } from '../run/results.js';

export const RESULTS_SUFFIX = '.heal.jsonl';
/** Under this name, a test of Playwright's hands its results file to the reporter. */
export const RESULTS_ATTACHMENT = 'heal-results';

/** The results files that are named, and those under the folders that are. */
export async function findResults(paths: readonly string[]): Promise<string[]> {
  const files = await Promise.all(
    paths.map(async (path) => {
      const facts = factsOf(path);
      const names = facts?.isDirectory() ? await readdir(path, { recursive: true }) : [];
      const found = facts?.isFile()
        ? [path]
        : names
            .filter((name) => name.endsWith(RESULTS_SUFFIX))
            .sort()
            .map((name) => join(path, name));
      if (found.length) return found.map(shownPath);
      const why = facts ? `It holds no *${RESULTS_SUFFIX} file.` : 'It does not exist.';
      throw usageError(
        `There are no results in ${path}.`,
        why,
        'Name the folder that a run has written, such as heal-results.',
      );
    }),
  );
  return [...new Set(files.flat())];
}

function parseLine(text: string, file: string, number: number): ResultLine {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    // Told below, like any other damage.
  }
  const parsed = resultLineSchema.safeParse(json);
  if (parsed.success && (number > 1 || 'healResults' in parsed.data)) return parsed.data;
  const isLater = Number((json as { healResults?: unknown } | null | undefined)?.healResults) > RESULTS_FORMAT;
  if (isLater) throw invalidFile(file, 'A later release of Heal wrote it.', 'Update Heal.');
  const why = number > 1 ? `Line ${number} is damaged, or the file was cut off there.` : 'It holds no results of Heal.';
  throw invalidFile(file, why, 'Copy it again as the run wrote it, or run the flows again.');
}

export async function* resultLinesIn(files: readonly string[]): AsyncGenerator<ResultLine> {
  for (const file of files) {
    const input = createReadStream(file);
    let number = 0;
    try {
      for await (const text of createInterface({ input, crlfDelay: Infinity })) {
        if (text.trim()) yield parseLine(text.trim(), file, ++number);
      }
    } finally {
      input.destroy();
    }
    if (!number) throw invalidFile(file, 'It is empty.', 'Run the flows again.');
  }
}

/** A merged report must not look green for want of a shard. */
function missingShards(shards: readonly string[]): TestResult[] {
  const counts = new Set(shards.map((shard) => Math.min(1000, Number(shard.split('/')[1]))));
  const all = [...counts].flatMap((count) => Array.from({ length: count }, (_, index) => `${index + 1}/${count}`));
  return all
    .filter((shard) => !shards.includes(shard))
    .map((shard) => ({
      file: '',
      name: `Shard ${shard}`,
      outcome: 'failed',
      files: {},
      problem: usageError(
        `The results of shard ${shard} are missing.`,
        'No file holds them.',
        'Download that artefact too, or run the shard.',
      ).problem,
    }));
}

/** The verdicts in these files. `duration` is from the first start to the last end. */
export async function readResults(files: readonly string[]): Promise<{ results: TestResult[]; duration: number }> {
  const [runs, results, shards] = [new Map<string, Run>(), [] as TestResult[], [] as string[]];
  let [start, end] = [Infinity, 0];
  for await (const line of resultLinesIn(files)) {
    if ('healResults' in line) {
      start = Math.min(start, line.startedAt);
      if (line.shard) shards.push(line.shard);
    } else if (line.type === 'run' && !line.earlier) {
      runs.set(line.id, summariseRun(line.events));
      end = Math.max(end, line.events.at(-1)?.at ?? 0);
    } else if (line.type === 'test') {
      const { type, runId = '', ...test } = line;
      results.push({ ...test, run: runs.get(runId) });
    }
  }
  return { results: [...results, ...missingShards(shards)], duration: Math.max(0, end - start) };
}
