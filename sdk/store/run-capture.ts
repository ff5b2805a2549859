import type { eventWithTime } from '@rrweb/types';
import { newId } from '../util/id.js';
import { appendCapture } from './captures.js';
import { dropRunCaptures } from './retention.js';
import { storageBuckets } from './storage-buckets.js';
import { isFull } from './writing.js';

/** Captures leave half as much free as the site has stored, within these bounds, to the app's own data and to flows. */
const MIN_RESERVE_BYTES = 500_000;
const MAX_RESERVE_BYTES = 50_000_000;
/** This much is stored between two checks. */
const UNCHECKED_BYTES = 250_000;

/** Chromium hides the true quota from `estimate()`. Growing a file asks for room without writing to the disk. */
async function canGrowFile(bytes: number): Promise<boolean> {
  const buckets = storageBuckets();
  if (!buckets) return true;
  // Named so that the clean-up after replays finds it, should the tab be closed now.
  const name = `heal-replay-${newId()}`;
  try {
    const folder = await (await buckets.open(name)).getDirectory();
    const writing = await (await folder.getFileHandle('probe', { create: true })).createWritable();
    await writing.truncate(bytes).then(() => writing.abort());
    return true;
  } catch (error) {
    return !isFull(error);
  } finally {
    await buckets.delete(name);
  }
}

/** Plain-http pages cannot tell. */
async function hasRoomFor(bytes: number): Promise<boolean> {
  const { usage = 0, quota = Infinity } = (await (navigator as Partial<Navigator>).storage?.estimate()) ?? {};
  const needed = Math.ceil(bytes + Math.min(MAX_RESERVE_BYTES, Math.max(MIN_RESERVE_BYTES, usage / 2)));
  return usage + needed <= quota && canGrowFile(needed);
}

/** Stores a run's capture while there is room to spare. Older runs' captures go to make that room. */
export class RunCapture {
  readonly #runId: string;
  #allowance = 0;
  /** The rest of a capture is of no use once a part is missing. */
  #complete = Promise.resolve(true);

  constructor(runId: string) {
    this.#runId = runId;
  }

  /** Never fails. */
  append(events: readonly eventWithTime[]): Promise<unknown> {
    if (events.length) this.#complete = this.#complete.then((ok) => ok && this.#store(events)).catch(() => false);
    return this.#complete;
  }

  async #store(events: readonly eventWithTime[]): Promise<boolean> {
    const bytes = JSON.stringify(events).length;
    this.#allowance -= bytes;
    if (this.#allowance < 0) {
      while (!(await hasRoomFor(bytes + UNCHECKED_BYTES))) if (!(await dropRunCaptures(this.#runId))) return false;
      this.#allowance = UNCHECKED_BYTES;
    }
    try {
      await appendCapture(this.#runId, events);
      return true;
    } catch (error) {
      if (isFull(error)) while (await dropRunCaptures());
      return false;
    }
  }
}
