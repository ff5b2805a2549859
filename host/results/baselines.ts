// The visual check outside the runner page: baselines are PNG files beside the flow.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { diffPixels, type Pixels } from '../../sdk/checks/pixel-diff.js';
import type { VisualTools } from '../../sdk/checks/visual.js';
import { assetOf } from '../../sdk/results/packed-capture.js';
import { usageError } from '../../sdk/model/problem.js';
import type { AssetLine, ScreenshotEntry } from '../../sdk/model/results.js';
import type { Step } from '../../sdk/model/step.js';
import { fnv1a } from '../../sdk/util/fnv1a.js';
import { shownPath, writeWhole } from '../files.js';

export interface BaselineVariant {
  /** Each draws text in its own way, and so does each platform. */
  browser: string;
  environment?: string | undefined;
  row?: number | undefined;
}

/** Fit for any file system, also one that ignores case, and still different for different texts. */
function safe(text: string): string {
  const plain = text
    .toLowerCase()
    .replace(/[^a-z\d-]+/g, '-')
    .slice(0, 60);
  return plain === text ? plain : `${plain}-${fnv1a(text).toString(36)}`;
}

export const baselineFolder = (flowFile: string): string => flowFile.replace(/(\.flow)?\.json$/i, '') + '.baselines';

/** `name` may come from a results file of unknown origin. */
export function baselinePath(flowFile: string, name: string): string {
  if (/^[a-z\d-]+\/[a-z\d_-]+\.png$/.test(name)) return join(baselineFolder(flowFile), name);
  throw usageError(`"${name}" is not the name of a baseline.`, 'The results are damaged.', 'Run the flow again.');
}

export const pngOf = (dataUrl: string): Buffer => Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');

async function compare(before: Buffer, after: Buffer): Promise<{ share: number; diff: Buffer }> {
  if (before.equals(after)) return { share: 0, diff: after };
  const { PNG } = await import('pngjs');
  const decode = (file: Buffer): Pixels => {
    const { width, height, data } = PNG.sync.read(file);
    return { width, height, data: new Uint8ClampedArray(data) };
  };
  const { share, diff } = diffPixels(decode(before), decode(after));
  return { share, diff: PNG.sync.write(Object.assign(new PNG(diff), { data: Buffer.from(diff.data) })) };
}

/** One try's view of its flow's baselines. It keeps the screenshots that are new or differ. */
export class Baselines {
  readonly screenshots: ScreenshotEntry[] = [];
  readonly assets: AssetLine[] = [];
  readonly #taken = new Map<string, Buffer>();

  constructor(
    private readonly flowFile: string,
    private readonly variant: BaselineVariant,
    /** Differences pass, to be written by `update`. */
    private readonly acceptsAll = false,
  ) {}

  #nameOf({ id }: Pick<Step, 'id'>): string {
    const { browser, environment, row } = this.variant;
    const parts = [safe(id), environment && `env-${safe(environment)}`, row && `row-${row}`];
    return `${safe(browser)}-${process.platform}/${parts.filter(Boolean).join('_')}.png`;
  }

  get tools(): Omit<VisualTools<Buffer>, 'screenshot'> {
    return {
      howToApprove: 'Approve its screenshot with "heal review".',
      acceptsAll: this.acceptsAll,
      baseline: (step) => this.#read(step),
      compare,
      keep: async (step, pictures) => this.#keep(step, pictures),
    };
  }

  #read(step: Pick<Step, 'id'>): Promise<Buffer | undefined> {
    return readFile(baselinePath(this.flowFile, this.#nameOf(step))).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? undefined : Promise.reject(error),
    );
  }

  #keep(step: Pick<Step, 'id'>, { after, before, diff }: { after: Buffer; before?: Buffer; diff?: Buffer }): void {
    const baseline = this.#nameOf(step);
    this.#taken.set(baseline, after);
    if (this.acceptsAll) return;
    const idOf = (png: Buffer): string => {
      const asset = assetOf(`data:image/png;base64,${png.toString('base64')}`);
      this.assets.push(asset);
      return asset.id;
    };
    this.screenshots.push({
      stepId: step.id,
      baseline,
      after: idOf(after),
      before: before && idOf(before),
      diff: diff && idOf(diff),
    });
  }

  /** For a try that has passed. Returns what to tell the user. */
  async update(): Promise<string[]> {
    if (!this.acceptsAll || !this.#taken.size) return [];
    for (const [name, png] of this.#taken) await writeWhole(baselinePath(this.flowFile, name), png);
    return [`Wrote ${this.#taken.size} of the baselines in ${shownPath(baselineFolder(this.flowFile))}.`];
  }
}
