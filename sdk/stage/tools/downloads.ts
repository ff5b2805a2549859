import { matchesWildcards } from '../../model/url.js';
import { HealError, messageOf } from '../../model/problem.js';
import { MAX_TRANSFER_BYTES, type StageTools } from './stage-tools.js';

const MAX_KEPT = 20;

/** The stage's way to a download's bytes. It gives up when the signal aborts. */
export type OpenDownload = (signal: AbortSignal) => Promise<AsyncIterable<Uint8Array>>;

/** The downloads that have not been saved. Nothing is read before a command asks. */
export class Downloads {
  readonly #waiting: { name: string; open: OpenDownload }[] = [];
  readonly #encode: (chunks: Uint8Array[]) => string | Promise<string>;

  constructor(toBase64: (chunks: Uint8Array[]) => string | Promise<string>) {
    this.#encode = toBase64;
  }

  add(name: string, open: OpenDownload): void {
    if (this.#waiting.push({ name, open }) > MAX_KEPT) this.#waiting.shift();
  }

  async #read(open: OpenDownload, signal: AbortSignal): Promise<string> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of await open(signal)) {
      if ((size += chunk.length) > MAX_TRANSFER_BYTES)
        throw new Error(`It is larger than ${MAX_TRANSFER_BYTES / 1024 / 1024} MB.`);
      chunks.push(chunk);
    }
    return this.#encode(chunks);
  }

  readonly take: StageTools['takeDownload'] = async ({ name: pattern, timeout }) => {
    const at = this.#waiting.findLastIndex(({ name }) => matchesWildcards(name, pattern));
    const [download] = at < 0 ? [] : this.#waiting.splice(at, 1);
    if (!download) return null;
    const signal = AbortSignal.timeout(timeout);
    try {
      return { name: download.name, base64: await this.#read(download.open, signal) };
    } catch (error) {
      const why = signal.aborted ? `It had not arrived after ${timeout / 1000} s.` : messageOf(error);
      const next = 'Check that the app delivers the file, and start the download again.';
      throw new HealError({ code: 'invalid-file', what: `Could not save ${download.name}.`, why, next });
    }
  };
}
