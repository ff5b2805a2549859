import type { FullConfig, Reporter, TestCase, TestResult as PlaywrightResult } from '@playwright/test/reporter';
import type { RunLine } from '../../sdk/model/results.js';
import { summariseRun } from '../../sdk/model/run.js';
import { RESULTS_FOLDER } from '../git-ignore.js';
import { plain } from '../reports/messages.js';
import type { ReportFiles } from '../reports/report-files.js';
import { finishResults } from '../results/finish-results.js';
import { resultLinesIn, RESULTS_ATTACHMENT } from '../results/results-files.js';
import { ResultsWriter, type Shard } from '../results/results-writer.js';
import { testResultOf, type TestAbout, type Try } from '../results/test-result.js';
import { summarise } from '../run/results.js';

export interface HealReporterOptions extends ReportFiles {
  /** By default `heal-results`. */
  out?: string;
}

/** Gives the flows that Playwright Test has run the results folder and the report of `heal run`. */
export default class HealReporter implements Reporter {
  /** The results files of each flow that a test ran, over its retries and repeats. */
  readonly #files = new Map<string, string[]>();
  #shard: Shard | undefined;

  constructor(private readonly options: HealReporterOptions = {}) {}

  printsToStdio(): boolean {
    return false;
  }

  onBegin({ shard }: FullConfig): void {
    this.#shard = shard ? { index: shard.current, count: shard.total } : undefined;
  }

  onTestEnd(test: TestCase, { attachments }: PlaywrightResult): void {
    const paths = attachments.flatMap(({ name, path }) => (name === RESULTS_ATTACHMENT && path) || []);
    for (const [index, path] of paths.entries()) {
      const key = JSON.stringify([test.titlePath(), index]);
      this.#files.set(key, [...(this.#files.get(key) ?? []), path]);
    }
  }

  async onEnd({ duration }: { duration: number }): Promise<void> {
    if (!this.#files.size && !this.#shard) return;
    const writer = new ResultsWriter(this.options.out ?? RESULTS_FOLDER, this.#shard, Date.now() - duration);
    const results = [];
    for (const files of this.#files.values()) {
      const tries: Try[] = [];
      let run: RunLine | undefined;
      let about: TestAbout | undefined;
      for await (const line of resultLinesIn(files)) {
        if ('healResults' in line) continue;
        if (line.type !== 'test') writer.add([line]);
        if (line.type === 'run') run = line;
        if (line.type !== 'test' || !run) continue;
        tries.push({ row: run.row, repeat: run.repeat, events: run.events, files: line.files, notes: line.notes });
        const name = summariseRun(run.events).flowName;
        about = { ...line, name, quarantined: about?.quarantined || line.outcome === 'quarantined' };
      }
      if (about) results.push(testResultOf(about, tries as [Try, ...Try[]]));
    }
    for (const result of results) writer.addTest(result);
    await finishResults(writer, results, summarise(results, duration), this.options, (lines) =>
      console.log(plain(lines.join('\n'))),
    );
  }
}
