export const MASK = '•••';

/** Shorter values, such as a card's check digits, occur in innocent text too often to be taken out of all of it. */
const SHORTEST = 4;

const escapePattern = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

function spellings(secret: string): string[] {
  const form = new URLSearchParams({ s: secret }).toString().slice(2);
  const json = JSON.stringify(secret).slice(1, -1);
  const spaced = secret.trim().replace(/\s+/g, ' ');
  const digits = /^[\d -]+$/.test(secret) ? [secret.replace(/\D/g, '')] : [];
  return [secret, form, form.replaceAll('+', '%20'), json, spaced, ...digits];
}

/** Takes known secrets out of text, in the spellings that addresses and JSON give them too. Holds them in memory only. */
export class Redactor {
  readonly #secrets = new Map<string, string>();
  #pattern: RegExp | undefined;

  set(name: string, secret: string): void {
    this.#secrets.set(name, secret);
    const all = [...this.#secrets.values()].flatMap(spellings).filter((text) => text.length >= SHORTEST);
    const longestFirst = [...new Set(all)].sort((a, b) => b.length - a.length);
    this.#pattern = all.length ? new RegExp(longestFirst.map(escapePattern).join('|'), 'gi') : undefined;
  }

  /** The name under which exactly this value is known. */
  nameOf(value: string): string | undefined {
    return [...this.#secrets].find(([, secret]) => secret === value)?.[0];
  }

  readonly text = (text: string): string => (this.#pattern ? text.replace(this.#pattern, MASK) : text);

  /** A copy of plain data with every string redacted, but for those under the keys in `keep`. */
  data<T>(data: T, keep: ReadonlySet<string> = new Set()): T {
    if (!this.#pattern) return data;
    const visit = (value: unknown): unknown => {
      if (typeof value === 'string') return this.text(value);
      if (Array.isArray(value)) return value.map(visit);
      if (typeof value !== 'object' || value === null) return value;
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, keep.has(key) ? item : visit(item)]));
    };
    return visit(data) as T;
  }
}
