// The Node side of flows that run in a test page: it keeps their evidence, compares their screenshots and words their results.
import { judgeScreenshot } from '../../sdk/checks/visual.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { CheckSettings } from '../../sdk/model/preferences.js';
import { summariseRun } from '../../sdk/model/run.js';
import type { HostCall, TestEnd } from '../../sdk/run/flow-test.js';
import { newId } from '../../sdk/util/id.js';
import { RESULTS_FOLDER } from '../git-ignore.js';
import { repeatAdvice } from '../reports/advice.js';
import { plain, resultLines } from '../reports/messages.js';
import type { ReportFiles } from '../reports/report-files.js';
import { Baselines } from '../results/baselines.js';
import { EvidenceFolder, folderFor, linesOf } from '../results/evidence.js';
import { finishResults } from '../results/finish-results.js';
import { ResultsWriter } from '../results/results-writer.js';
import { testResultOf, type Try } from '../results/test-result.js';
import { summarise, type TestResult } from '../run/results.js';

export interface ResultOptions extends ReportFiles {
  /** The folder for the results and their report. By default `heal-results`. */
  out?: string;
  /** A passed flow writes its screenshots as the visual check's baselines. */
  updateBaselines?: boolean;
}

export interface PageTest {
  file: string;
  flow: Flow;
  row: number | undefined;
  browser: string;
  environment: string | undefined;
  checks: CheckSettings;
}

export class PageTests {
  readonly #tests = new Map<string, PageTest & { tries: Try[]; baselines?: Baselines | undefined }>();
  /** In watch mode, a flow's last result takes the place of the one before. */
  readonly #results = new Map<string, TestResult>();
  readonly #startedAt = Date.now();
  #writer: ResultsWriter | undefined;

  constructor(private readonly options: ResultOptions) {}

  /** Returns the key of its calls. */
  add(test: PageTest): string {
    const key = newId();
    this.#tests.set(key, { ...test, tries: [] });
    return key;
  }

  async answer(call: HostCall): Promise<unknown> {
    const test = this.#tests.get(call.key);
    if (!test) throw new Error('The test page is from an earlier start of the test runner.');
    const { file, flow, row, browser, environment, tries } = test;
    const { out = RESULTS_FOLDER, updateBaselines } = this.options;
    const labels = [...(environment ? [environment] : []), browser];
    // A screenshot that a page draws differs from a real one.
    const baselines = (test.baselines ??= new Baselines(
      file,
      { browser: `${browser}-frame`, environment, row },
      updateBaselines,
    ));
    if (call.type === 'screenshot')
      return judgeScreenshot(baselines.tools, call.step, Buffer.from(call.png, 'base64'), test.checks.visualTolerance);
    if (call.type === 'end') {
      const result = testResultOf({ ...flow, file, labels }, tries as [Try, ...Try[]]);
      this.#tests.delete(call.key);
      this.#results.set(JSON.stringify([file, row, browser]), result);
      return { outcome: result.outcome, text: plain(resultLines(result).join('\n')) } satisfies TestEnd;
    }
    const { events, capture, png, html } = call;
    const [turn, run] = [{ row, retry: tries.length || undefined }, summariseRun(events)];
    const evidence = { events, capture, failure: { png: png ? Buffer.from(png, 'base64') : undefined, html } };
    const folder = new EvidenceFolder(folderFor(file, turn, out));
    await folder.keep(file, evidence);
    (this.#writer ??= new ResultsWriter(out, undefined, this.#startedAt)).add(
      linesOf(file, { ...turn, labels }, evidence, baselines),
    );
    const notes = [
      ...repeatAdvice(file, flow, run),
      ...(run.status === 'passed' ? await baselines.update() : []),
      ...folder.notes,
    ];
    test.baselines = undefined;
    return tries.push({ ...turn, events, files: folder.files, notes });
  }

  async finish(): Promise<void> {
    const [writer, results] = [this.#writer, [...this.#results.values()]];
    if (!writer) return;
    // A page that crashed or ran out of time must not leave a green report.
    for (const { file, flow } of this.#tests.values())
      results.push({ file, name: flow.name, suite: flow.suite, outcome: 'stopped', files: {} });
    for (const result of results) writer.addTest(result);
    const summary = summarise(results, Date.now() - this.#startedAt);
    await finishResults(writer, results, summary, this.options, (lines) => console.log(plain(lines.join('\n'))));
  }
}
