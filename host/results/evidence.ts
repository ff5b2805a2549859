// What one try leaves: its lines in the results, and its files.
import { basename, join } from 'node:path';
import type { AttemptLabels } from '../../sdk/flow/attempts.js';
import { stemOf } from '../../sdk/formats/export/exported.js';
import type { PackedCapture } from '../../sdk/results/packed-capture.js';
import { problemOf } from '../../sdk/model/problem.js';
import type { AssetLine, ResultLine } from '../../sdk/model/results.js';
import { summariseRun, type RunEvent } from '../../sdk/model/run.js';
import { fnv1a } from '../../sdk/util/fnv1a.js';
import { keepOutOfGit } from '../git-ignore.js';
import { freePath, writeOutput } from '../output-files.js';
import { saveProposals } from '../run/proposals.js';
import type { TestResult } from '../run/results.js';
import type { Baselines } from './baselines.js';

export interface Evidence {
  events: RunEvent[];
  capture?: { packed: PackedCapture; assets: AssetLine[] } | undefined;
  /** The page as it was when a step failed. A page that has crashed gives neither. */
  failure?: { png?: Buffer | undefined; html?: string | undefined } | undefined;
}

export function linesOf(
  file: string,
  labels: AttemptLabels & { labels?: string[] | undefined },
  { events, capture }: Evidence,
  baselines?: Baselines,
): ResultLine[] {
  const { screenshots = [], assets = [] } = baselines ?? {};
  const { id } = summariseRun(events);
  return [
    ...(capture?.assets ?? []),
    ...assets,
    { type: 'run', id, file, ...labels, events, ...capture?.packed, screenshots },
  ];
}

/** Named after the file, whose path is unique where the flow's name need not be. */
export function folderFor(file: string, { row, retry, repeat }: AttemptLabels, out: string): string {
  const stem = stemOf({ name: basename(file.replace(/(\.flow)?\.json$/i, '')) });
  const hash = (fnv1a(file) % 36 ** 5).toString(36);
  const parts = [stem, hash, row && `row-${row}`, retry && `retry-${retry}`, repeat && `run-${repeat}`];
  return join(out, parts.filter(Boolean).join('-'));
}

/** The files of one try. One that cannot be written becomes a note, and leaves the verdict as it is. */
export class EvidenceFolder {
  readonly files: TestResult['files'] = {};
  readonly notes: string[] = [];

  constructor(readonly path: string) {}

  async #attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      const { what, why } = problemOf(error);
      if (!this.notes.length) this.notes.push(`${what} ${why}`);
      return undefined;
    }
  }

  write(name: string, content: string | Buffer | undefined): Promise<string | undefined> {
    return this.#attempt(async () => {
      if (content === undefined) return undefined;
      keepOutOfGit(this.path);
      return writeOutput(await freePath(join(this.path, name)), content);
    });
  }

  async keep(file: string, { events, failure }: Evidence): Promise<void> {
    const saved = {
      screenshot: await this.write('failure.png', failure?.png),
      dom: await this.write('failure.html', failure?.html),
      proposals: await this.#attempt(() => saveProposals(this.path, file, summariseRun(events))),
    };
    Object.assign(this.files, Object.fromEntries(Object.entries(saved).filter(([, path]) => path)));
  }
}
