import { basename, join } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions, Download } from 'playwright-core';
import { flowFileName } from '../../sdk/formats/flow-file.js';
import { runAttempts, type AttemptLabels } from '../../sdk/model/attempts.js';
import { expandComponents } from '../../sdk/model/expand-components.js';
import { DEFAULT_VIEWPORT, type Flow } from '../../sdk/model/flow.js';
import { approveHeal, healApplies, unattendedHeals } from '../../sdk/model/heal-review.js';
import { learnTargets } from '../../sdk/model/learn-targets.js';
import { outcomeOf } from '../../sdk/model/outcome.js';
import { problemOf, problemText } from '../../sdk/model/problem.js';
import { Redactor } from '../../sdk/model/redactor.js';
import { summariseRun, type Run, type RunEvent } from '../../sdk/model/run.js';
import type { Variables } from '../../sdk/model/variables.js';
import { shownPath, writeWhole } from '../files.js';
import { prepareContext } from '../stage/playwright-stage.js';
import { startFilm } from './film.js';
import { changeFlowFile, loadFlow } from './flow-files.js';
import { saveProposals } from './proposals.js';
import type { TestResult } from './results.js';
import { runOnPage, type PageRun, type PageRunOptions } from './run-on-page.js';
import { saveStorageState } from './storage-state.js';
import { withVariables, type GivenVariables } from './variables.js';

export interface FileRunOptions
  extends GivenVariables, Pick<PageRunOptions, 'baseUrl' | 'settings' | 'checks' | 'assistant'> {
  browser(): Promise<Browser>;
  context: BrowserContextOptions;
  signal: AbortSignal;
  retries: number;
  /** The folder for pictures, videos and downloads. */
  out: string;
  video?: boolean;
  pictures?: boolean;
  keepEvents?: boolean;
  saveStorageState?: string;
  /** What a passed run writes into its flow's file. */
  writes: 'nothing' | 'fingerprints' | 'heals';
  onEvent(name: string, event: RunEvent): void;
  onResult(result: TestResult): void;
}

/** A step that is waiting notices an interrupt by itself; one that is stuck in the browser has to be cut off. */
const STOP_PATIENCE_MS = 1000;

/** Named after the file, whose path is unique where the flow's name need not be. */
function folderFor(file: string, { row, retry }: AttemptLabels, out: string): string {
  const words = file.replace(/(\.flow)?\.json$/i, '');
  const stem = flowFileName({ name: basename(words) }).replace('.flow.json', '');
  const hash = [...file].reduce((sum, sign) => (sum * 31 + sign.charCodeAt(0)) % 36 ** 5, 0).toString(36);
  return join(out, [stem, hash, row && `row-${row}`, retry && `retry-${retry}`].filter(Boolean).join('-'));
}

/** One try of one row, in a context of its own. */
class Attempt {
  readonly files: TestResult['files'] = {};
  readonly #saving: Promise<unknown>[] = [];
  readonly #redactor = new Redactor();

  constructor(
    readonly name: string,
    readonly folder: string,
    readonly options: FileRunOptions,
  ) {}

  async #write(name: string, content: string | Buffer): Promise<string> {
    await writeWhole(join(this.folder, name), content);
    return shownPath(join(this.folder, name));
  }

  #keepDownload(download: Download): void {
    const name = this.#redactor.logText(download.suggestedFilename()).replace(/[^\p{L}\p{N}._ -]/gu, '_');
    const path = join(this.folder, 'downloads', /^\.*$/.test(name) ? 'download' : name);
    const saved = download.saveAs(path).then(() => (this.files.downloads ??= []).push(shownPath(path)));
    this.#saving.push(saved.catch(() => undefined));
  }

  async #runIn(context: BrowserContext, flow: Flow, variables: Variables): Promise<PageRun> {
    const { options, files } = this;
    const { steps } = expandComponents(flow);
    await prepareContext(context);
    const outcome = await runOnPage(await context.newPage(), flow, {
      ...options,
      variables,
      filmed: options.video,
      onEvent: (event) => options.onEvent(this.name, event),
      onDownload: (download) => this.#keepDownload(download),
      ...(options.pictures && {
        onPicture: async (index, png) =>
          void ((files.pictures ??= {})[steps[index]?.id ?? ''] = await this.#write(`step-${index + 1}.png`, png)),
      }),
    });
    const { png, html } = outcome.failure ?? {};
    if (png) files.screenshot = await this.#write('failure.png', png);
    if (html) files.dom = await this.#write('failure.html', html);
    if (options.saveStorageState && outcome.run.status === 'passed')
      await saveStorageState(context, options.saveStorageState);
    return outcome;
  }

  async run(written: Flow, row: Variables): Promise<PageRun> {
    const { options } = this;
    const { flow, variables } = withVariables(written, options, row);
    for (const name of flow.secrets) this.#redactor.set(name, variables[name] ?? '');
    const viewport = flow.viewport ?? DEFAULT_VIEWPORT;
    const browser = await options.browser();
    const context = await browser.newContext({ ...options.context, viewport });
    const endFilm = options.video ? await startFilm(browser, context, viewport) : undefined;
    const close = (): Promise<void> => context.close().catch(() => undefined);
    const cutOff = (): void => void setTimeout(() => void close(), STOP_PATIENCE_MS).unref();
    options.signal.addEventListener('abort', cutOff);
    try {
      return await this.#runIn(context, flow, variables);
    } finally {
      // A download that never ends must not hold up the suite.
      const overdue = setTimeout(() => void close(), options.settings?.navigationTimeout ?? 30_000);
      await Promise.all(this.#saving);
      clearTimeout(overdue);
      options.signal.removeEventListener('abort', cutOff);
      await close();
      const film = await endFilm?.().catch(() => undefined);
      if (film) this.files.video = await this.#write('video.webm', film);
    }
  }
}

/** Returns what to tell the user. */
async function writeBack(file: string, run: Run, writes: FileRunOptions['writes']): Promise<string[]> {
  const notes: string[] = [];
  try {
    const learns = writes !== 'nothing' && run.steps.some(({ learned }) => learned);
    if (learns && (await changeFlowFile(file, (flow) => learnTargets(flow, run)))) {
      notes.push(`Saved the imported steps' fingerprints in ${file}. They heal from now on.`);
    }
    const approve = (flow: Flow): Flow =>
      unattendedHeals(run.heals).reduce((so, heal) => (healApplies(so, heal) ? approveHeal(so, heal) : so), flow);
    if (writes === 'heals' && run.heals.length && (await changeFlowFile(file, approve)))
      notes.push(`Wrote the heals into ${file}.`);
  } catch (error) {
    notes.push(problemText(problemOf(error)));
  }
  return notes;
}

/** Runs the rows of one flow file, with their retries. */
export async function runFile(file: string, options: FileRunOptions): Promise<void> {
  const flow = await loadFlow(file);
  let last: TestResult | undefined;
  let calls: RunEvent[] = [];
  const verdict = await runAttempts(flow, options, async (row, labels) => {
    if (last && !labels.retry) options.onResult(last);
    const name = labels.row ? `${flow.name} (row ${labels.row})` : flow.name;
    const attempt = new Attempt(name, folderFor(file, labels, options.out), options);
    const { events: own, failure } = await attempt.run(flow, row);
    // What an earlier try spent is spent, though only the last is reported.
    const events = own.toSpliced(1, 0, ...(labels.retry ? calls : []));
    calls = events.filter(({ type }) => type === 'ai-call');
    const run = summariseRun(events);
    const proposals = await saveProposals(attempt.folder, file, run);
    if (proposals) attempt.files.proposals = proposals;
    const outcome = outcomeOf(run);
    const src = failure?.png && `data:image/png;base64,${failure.png.toString('base64')}`;
    const pictures = src ? { [failure.index]: [{ caption: 'When the step failed', src }] } : {};
    last = {
      file,
      name,
      suite: flow.suite,
      outcome:
        outcome === 'unfinished' ? 'stopped' : outcome === 'failed' && flow.quarantined ? 'quarantined' : outcome,
      ...(labels.retry && run.status === 'passed' && { flaky: true }),
      run: { ...run, steps: run.steps.map(({ learned, ...step }) => step) },
      files: attempt.files,
      ...(options.keepEvents && {
        reported: { events, label: labels.row ? `${file}, row ${labels.row}` : file, pictures },
      }),
    };
    return run;
  });
  if (!last) return;
  const isPassed = verdict.outcome === 'passed' || verdict.outcome === 'healed';
  const notes = isPassed ? await writeBack(file, verdict.run, options.writes) : [];
  options.onResult({ ...last, ...(notes.length && { notes }) });
}
