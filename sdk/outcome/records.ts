import { fnv1a } from '../util/fnv1a.js';
import { isObject, lastWordOf } from './fields.js';
import { hashOf } from './values.js';

const MAX_RECORDS = 20_000;
const MAX_NAME_LENGTH = 200;

export const namesId = (name: string): boolean => /^(ids?|pk|uuid|guid|key|slug|sku|code|path)$/.test(lastWordOf(name));

/** In the page's own letter case, since a heading "Notebook" does not name each record of the type `notebook`. */
const exactHash = (name: string): string => fnv1a(name.trim()).toString(36);

interface KnownRecord {
  ids: string[];
  /** The names of its fields. */
  kind: string;
}

/** The records in the app's JSON answers. A page shows a record's name, and a write sends its id. It keeps only hashes. */
export class Records {
  readonly #byName = new Map<string, KnownRecord[]>();
  readonly #idsByKind = new Map<string, Set<string>>();
  readonly #seen = new Set<string>();

  note(data: unknown, depth = 0): void {
    if (!isObject(data) || depth > 8 || this.#seen.size >= MAX_RECORDS) return;
    for (const inner of Object.values(data)) this.note(inner, depth + 1);
    if (Array.isArray(data)) return;
    const keys = Object.keys(data);
    const ids = keys.flatMap((key) =>
      namesId(key) && /^(string|number)$/.test(typeof data[key]) ? hashOf(String(data[key])) : [],
    );
    if (!ids.length) return;
    // JSON:API keeps a record's fields beside its id.
    const names = Object.values({ ...data, ...(isObject(data.attributes) && data.attributes) }).flatMap((value) =>
      typeof value === 'string' && value.length <= MAX_NAME_LENGTH ? exactHash(value) : [],
    );
    const [record, whole] = [{ ids, kind: keys.join() }, [ids, names].join()];
    if (this.#seen.has(whole)) return;
    this.#seen.add(whole);
    for (const name of names) if (!this.#byName.get(name)?.push(record)) this.#byName.set(name, [record]);
    const known = this.#idsByKind.get(record.kind) ?? new Set();
    this.#idsByKind.set(record.kind, known);
    for (const id of ids) known.add(id);
  }

  isId(text: string): boolean {
    const id = hashOf(text);
    return [...this.#idsByKind.values()].some((ids) => ids.has(id));
  }

  idsOf(name: string): string[] {
    return this.#byName.get(exactHash(name))?.flatMap(({ ids }) => ids) ?? [];
  }

  /** Whether the id is that of any record of the same kind as one with this name. */
  isPeer(name: string, id: string): boolean {
    return !!this.#byName.get(exactHash(name))?.some(({ kind }) => this.#idsByKind.get(kind)?.has(id));
  }
}
