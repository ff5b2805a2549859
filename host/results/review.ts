// Decisions on a run's heals and screenshots. The files in the working folder are all their state.
import { readFile, realpath, rm } from 'node:fs/promises';
import { isAbsolute, relative } from 'node:path';
import {
  approveHeal,
  healApplies,
  healedTarget,
  isRejected,
  proposalsOf,
  rejectHeal,
  withoutApproval,
  withoutRejection,
} from '../../sdk/flow/heal-review.js';
import { healId, screenshotId, type ReviewDecision, type ReviewState } from '../../sdk/results/review.js';
import type { Flow } from '../../sdk/model/flow.js';
import { summariseRun, type Heal } from '../../sdk/model/run.js';
import type { Target } from '../../sdk/model/target.js';
import { shownPath, writeWhole } from '../files.js';
import { changeFlowFile, FLOW_FILE, loadFlow } from '../run/flow-files.js';
import { baselinePath, pngOf } from './baselines.js';
import { resultLinesIn } from './results-files.js';

interface Proposal {
  file: string;
  heal: Heal;
  replaced?: Target | undefined;
}

interface Screenshot {
  file: string;
  path: string;
  after: string;
  before: string | undefined;
}

type Status = ReviewState[string];

/** Results may come from anywhere, so they can name only flow files under the working folder. */
async function flowAt(file: string): Promise<Flow | undefined> {
  const path = relative(await realpath('.'), await realpath(file).catch(() => '/'));
  const isInside = !path.startsWith('..') && !isAbsolute(path) && FLOW_FILE.test(path);
  return isInside ? loadFlow(file).catch(() => undefined) : undefined;
}

function statusIn(flow: Flow | undefined, heal: Heal): Status {
  if (!flow) return 'outdated';
  if (healApplies(flow, heal)) return isRejected(flow, heal) ? 'rejected' : 'waiting';
  return withoutApproval(flow, heal) ? 'approved' : 'outdated';
}

function decided(flow: Flow, proposal: Proposal, wanted: ReviewDecision['status']): Flow {
  const { heal } = proposal;
  const status = statusIn(flow, heal);
  if (wanted === 'waiting') {
    const undone =
      status === 'approved'
        ? withoutApproval(flow, heal, proposal.replaced)
        : status === 'rejected' && withoutRejection(flow, heal);
    return undone || flow;
  }
  if (status !== 'waiting') return flow;
  proposal.replaced = healedTarget(flow, heal);
  return (wanted === 'approved' ? approveHeal : rejectHeal)(flow, heal);
}

export class Review {
  readonly #proposals = new Map<string, Proposal>();
  readonly #screenshots = new Map<string, Screenshot>();
  readonly #images = new Map<string, Buffer>();

  static async open(files: readonly string[]): Promise<Review> {
    const review = new Review();
    for await (const line of resultLinesIn(files)) {
      if (!('events' in line) || line.earlier) continue;
      const { id, file, events, screenshots = [] } = line;
      for (const [index, heal] of proposalsOf(summariseRun(events)).entries())
        review.#proposals.set(healId(id, index), { file, heal });
      for (const { stepId, baseline, after, before } of screenshots)
        review.#screenshots.set(screenshotId(id, stepId), { file, path: baselinePath(file, baseline), after, before });
    }
    const needed = new Set([...review.#screenshots.values()].flatMap(({ after, before }) => [after, before]));
    for await (const line of resultLinesIn(needed.size ? files : []))
      if ('data' in line && needed.has(line.id)) review.#images.set(line.id, pngOf(line.data));
    return review;
  }

  async #screenshotStatus({ path, after }: Screenshot, flow: Flow | undefined): Promise<Status> {
    const image = this.#images.get(after);
    if (!flow || !image) return 'outdated';
    return (await readFile(path).catch(() => undefined))?.equals(image) ? 'approved' : 'waiting';
  }

  async state(): Promise<ReviewState> {
    const flows = new Map<string, Flow | undefined>();
    for (const { file } of [...this.#proposals.values(), ...this.#screenshots.values()])
      if (!flows.has(file)) flows.set(file, await flowAt(file));
    const state: ReviewState = {};
    for (const [id, { file, heal }] of this.#proposals) state[id] = statusIn(flows.get(file), heal);
    for (const [id, screenshot] of this.#screenshots)
      state[id] = await this.#screenshotStatus(screenshot, flows.get(screenshot.file));
    return state;
  }

  async #decideScreenshot(screenshot: Screenshot, wanted: ReviewDecision['status']): Promise<boolean> {
    const status = await this.#screenshotStatus(screenshot, await flowAt(screenshot.file));
    if (status === 'outdated' || status === wanted || wanted === 'rejected') return false;
    const image = this.#images.get((wanted === 'approved' ? screenshot.after : screenshot.before) ?? '');
    await (image ? writeWhole(screenshot.path, image) : rm(screenshot.path, { force: true }));
    return true;
  }

  /** Returns the files that it has changed. */
  async decide({ ids, status }: ReviewDecision): Promise<string[]> {
    const written = new Set<string>();
    for (const id of status === 'waiting' ? ids.toReversed() : ids) {
      const [proposal, screenshot] = [this.#proposals.get(id), this.#screenshots.get(id)];
      if (screenshot && (await this.#decideScreenshot(screenshot, status))) written.add(shownPath(screenshot.path));
      if (!proposal || !(await flowAt(proposal.file))) continue;
      if (await changeFlowFile(proposal.file, (flow) => decided(flow, proposal, status))) written.add(proposal.file);
    }
    return [...written];
  }
}
