import { appendFileSync, createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { factsOfRun } from '../../sdk/results/report-page.js';
import { RESULTS_FORMAT, type ResultLine, type RunLine } from '../../sdk/model/results.js';
import { writeWhole } from '../files.js';
import { keepOutOfGit } from '../git-ignore.js';
import { assetIdsOf } from '../reports/html-report.js';
import type { TestResult } from '../run/results.js';
import { resultLinesIn, RESULTS_SUFFIX } from './results-files.js';
import { testLineOf } from './test-result.js';

export interface Shard {
  index: number;
  count: number;
}

const keyOf = ({ file, row }: RunLine): string => `${row ?? 0} ${file}`;

/** Collects one invocation's results in a draft. Another that runs at the same time has its own. */
export class ResultsWriter {
  readonly #folder = mkdtempSync(join(tmpdir(), 'heal-results-'));
  readonly draft = join(this.#folder, `draft${RESULTS_SUFFIX}`);
  readonly #assets = new Set<string>();
  /** The flows and rows that have failed or healed. */
  readonly #changed = new Set<string>();
  readonly discard = (): void => {
    process.off('exit', this.discard);
    rmSync(this.#folder, { recursive: true, force: true });
  };

  constructor(
    readonly out: string,
    private readonly shard?: Shard,
    startedAt = Date.now(),
  ) {
    process.on('exit', this.discard);
    this.add([{ healResults: RESULTS_FORMAT, startedAt, shard: shard && `${shard.index}/${shard.count}` }]);
  }

  add(lines: readonly ResultLine[]): void {
    const fresh = lines.filter(
      (line) => !('data' in line) || (!this.#assets.has(line.id) && this.#assets.add(line.id)),
    );
    for (const line of fresh)
      if ('events' in line && !line.earlier && !factsOfRun(line).isClean) this.#changed.add(keyOf(line));
    appendFileSync(this.draft, fresh.map((line) => `${JSON.stringify(line)}\n`).join(''), { mode: 0o600 });
  }

  addTest(result: TestResult): void {
    this.add([testLineOf(result)]);
  }

  async #present(): Promise<string[]> {
    const names = await readdir(this.out).catch(() => []);
    return names.filter((name) => /^results(-\d+-of-\d+)?\.heal\.jsonl$/.test(name));
  }

  /** Takes the last clean run of each such flow over from the results that are there, to show it when it worked. */
  async keepEarlierRuns(): Promise<void> {
    const files = this.#changed.size ? (await this.#present()).map((name) => join(this.out, name)) : [];
    const kept = new Map<string, RunLine>();
    try {
      for await (const line of resultLinesIn(files))
        if ('events' in line && line.capture && this.#changed.has(keyOf(line)) && factsOfRun(line).isClean)
          kept.set(keyOf(line), line);
      const runs = [...kept.values()].map((line) => ({ ...line, earlier: true, screenshots: [] }));
      const needed = new Set(runs.flatMap(assetIdsOf));
      for await (const line of resultLinesIn(needed.size ? files : []))
        if ('data' in line && needed.has(line.id)) this.add([line]);
      this.add(runs);
    } catch {
      // Damaged results are about to be replaced.
    }
  }

  /** Replaces earlier results, except those of the other shards of the same split. */
  async save(): Promise<void> {
    const { shard, out } = this;
    const name = `results${shard ? `-${shard.index}-of-${shard.count}` : ''}${RESULTS_SUFFIX}`;
    keepOutOfGit(join(out, name));
    await writeWhole(join(out, name), createReadStream(this.draft));
    const isStale = (other: string): boolean =>
      other !== name && !(shard && other.endsWith(`-of-${shard.count}${RESULTS_SUFFIX}`));
    for (const other of (await this.#present()).filter(isStale)) await rm(join(out, other), { force: true });
  }
}
