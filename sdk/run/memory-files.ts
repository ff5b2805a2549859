import type { Files } from '../model/files.js';
import { HealError } from '../model/problem.js';

/** A page has no working folder, so what one command saves stays in memory for the next. */
export class MemoryFiles implements Files {
  readonly #all = new Map<string, Uint8Array>();

  async read(path: string): Promise<Uint8Array> {
    const content = this.#all.get(path);
    if (content) return content;
    throw new HealError({
      code: 'invalid-file',
      what: `Could not read ${path}.`,
      why: 'A page cannot read files from the disk, and no earlier command saved this one.',
      next: 'Run this with the `heal` command.',
    });
  }

  async write(path: string, content: Uint8Array | string): Promise<string> {
    this.#all.set(path, typeof content === 'string' ? new TextEncoder().encode(content) : content);
    return path;
  }
}
