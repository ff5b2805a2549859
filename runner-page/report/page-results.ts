import { Replayer } from '@rrweb/replay';
import type { eventWithTime } from '@rrweb/types';
import { proposalsOf } from '../../sdk/flow/heal-review.js';
import { unpackCapture } from '../../sdk/results/packed-capture.js';
import type { RunFacts } from '../../sdk/results/report-page.js';
import { healId, screenshotId } from '../../sdk/results/review.js';
import type { AssetLine, RunLine, TestLine } from '../../sdk/model/results.js';
import { stepNumber, summariseRun } from '../../sdk/model/run.js';
import type { HealRecord } from '../../sdk/store/records.js';
import { fromBase64 } from '../../sdk/util/base64.js';
import type { HealList, Report, RunSource, Scene } from '../evidence/run-source.js';
import type { ReviewClient } from './review-client.js';

export interface ResultReport extends Report {
  line: RunLine;
  test: TestLine | undefined;
}

const lineIn = <Line>(element: Element | null): Line | undefined =>
  element ? (JSON.parse(element.textContent) as Line) : undefined;
const runLine = (id: string): RunLine | undefined => lineIn(document.getElementById(`run:${id}`));
const assetWith = (id: string): string | undefined => lineIn<AssetLine>(document.getElementById(`asset:${id}`))?.data;

function imageWith(id: string | undefined): Blob | undefined {
  const data = id && assetWith(id);
  return data ? new Blob([fromBase64(data.slice(data.indexOf(',') + 1))], { type: 'image/png' }) : undefined;
}

/** The results that lie in this page. */
export class PageResults implements RunSource {
  readonly tests = [...document.querySelectorAll('script.test')].flatMap((script) => lineIn<TestLine>(script) ?? []);
  /** By the run's id. */
  readonly facts = new Map(
    [...document.querySelectorAll<HTMLElement>('script.run')].map(
      ({ id, dataset }) => [id.slice('run:'.length), JSON.parse(dataset.facts ?? '') as RunFacts] as const,
    ),
  );
  #heals: HealRecord[] | undefined;

  constructor(readonly decisions: ReviewClient | undefined) {}

  captureOf(id: string): Promise<eventWithTime[]> {
    return unpackCapture(runLine(id) ?? {}, assetWith);
  }

  replayer(): Promise<typeof Replayer> {
    return Promise.resolve(Replayer);
  }

  earlierScene(_flowId: string, stepId: string, runId: string | undefined): Promise<Scene | undefined> {
    const line = runLine(runId ?? '');
    const picture = line && summariseRun(line.events).steps.find((step) => step.stepId === stepId)?.picture;
    return Promise.resolve(line && picture && { ...picture, ownerId: line.id });
  }

  /** Another try that passed comes before one from an earlier time. */
  #cleanRunBeside({ id, file, row }: RunLine): string | undefined {
    const clean = [...this.facts].filter(
      ([other, facts]) => other !== id && facts.isClean && facts.file === file && facts.row === row,
    );
    return (clean.find(([, { earlier }]) => !earlier) ?? clean[0])?.[0];
  }

  async report(id: string): Promise<ResultReport | undefined> {
    const line = runLine(id);
    if (!line) return undefined;
    const state = line.screenshots?.length ? await this.decisions?.state() : undefined;
    const shots: Report['shots'] = new Map();
    for (const { stepId, after, before, diff } of line.screenshots ?? []) {
      const image = imageWith(after);
      const approved = state?.[screenshotId(id, stepId)] === 'approved';
      if (image) shots.set(stepId, { after: image, before: imageWith(before), diff: imageWith(diff), approved });
    }
    const test = this.tests.find(({ runId, tries }) => runId === id || tries?.includes(id));
    const earlierRunId = this.facts.get(id)?.isClean ? undefined : this.#cleanRunBeside(line);
    return { line, test, shots, earlierRunId, events: line.events, run: { ...summariseRun(line.events), id } };
  }

  #healsOf(line: RunLine): HealRecord[] {
    const run = summariseRun(line.events);
    const earlierRunId = this.#cleanRunBeside(line);
    return proposalsOf(run).map((heal, place) => {
      const index = run.steps.findIndex(({ stepId }) => stepId === heal.stepId);
      return {
        ...{ id: healId(line.id, place), status: 'waiting', at: run.startedAt, heal, earlierRunId },
        ...{ flowId: line.file, flowName: run.flowName, runId: line.id },
        stepNumber: stepNumber(run, index),
        stepDescription: run.steps[index]?.description ?? '',
      };
    });
  }

  /** All that were proposed, whatever has become of them. */
  get proposals(): HealRecord[] {
    return (this.#heals ??= [...this.facts].flatMap(([id, { proposals, earlier }]) => {
      const line = proposals && !earlier ? runLine(id) : undefined;
      return line ? this.#healsOf(line) : [];
    }));
  }

  async heals(list: HealList): Promise<HealRecord[]> {
    const state = await this.decisions?.state();
    return this.proposals.flatMap((record) => {
      const status = state?.[record.id] ?? 'waiting';
      return status !== 'outdated' && (status === 'waiting') === (list === 'waiting') ? { ...record, status } : [];
    });
  }
}
