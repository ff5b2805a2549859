import { escapePattern } from '../util/escape-pattern.js';
import { secretsIn } from './secret-values.js';
import { decoded, MASK } from './url-masking.js';

export { MASK };

/** Shorter values, such as a card's check digits, occur in innocent text too often to be masked inside a word or a number. */
const SHORTEST = 4;
/** `admin`, `password`, `2024`: masking these in a page's own text would break its fingerprints, and show what the secret is. */
export const isEveryday = (text: string): boolean => text.length < SHORTEST || /^(\p{L}{1,8}|\d{1,5})$/u.test(text);
const ENDS = 200;

/** Base64 spells a text in one of three ways, by what comes before it. The characters at its ends depend on its neighbours. */
function inBase64(encoded: string): string[] {
  const bytes = encoded.replace(/%(..)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return (bytes.length < 8 ? [] : [0, 1, 2]).map((before) =>
    btoa(' '.repeat(before) + bytes)
      .slice(before && before + 1)
      .replace(/.=+$/, ''),
  );
}

/** An app may show only the key of `Bearer <key>`, or a private key line by line. */
export const withParts = (secret: string): string[] => [
  secret,
  ...secretsIn(secret).map(({ value }) => value),
  ...(secret.match(/^[\w+/=]{40,}$/gm) ?? []).slice(0, 100),
];

export function spellings(secret: string): string[] {
  const form = new URLSearchParams({ s: secret }).toString().slice(2);
  const component = form.replaceAll('+', '%20').replace(/%(21|27|28|29|7E)/g, decodeURIComponent);
  const json = JSON.stringify(secret).slice(1, -1);
  const spaced = secret.trim().replace(/\s+/g, ' ');
  const digits = /^([\d -]+|[a-z]{2}\d\d[a-z\d ]{11,})$/i.test(secret) ? secret.replace(/[ -]/g, '') : '';
  const grouped = [' ', '-', '+', '%20'].map((gap) => digits.replace(/.{4}(?!$)/g, `$&${gap}`));
  return [secret, form, component, json, spaced, decoded(secret), digits, ...grouped, ...inBase64(component)];
}

/** Engines refuse a very long pattern, with an error that quotes it. So a long text goes by its ends and its length. */
const sourceFor = (text: string): string =>
  text.length <= 2 * ENDS
    ? escapePattern(text)
    : `${escapePattern(text.slice(0, ENDS))}[^]{${text.length - 2 * ENDS}}${escapePattern(text.slice(-ENDS))}`;

export function patternFor(secrets: string[]): RegExp | undefined {
  const all = new Set(secrets.flatMap(spellings).filter((text) => text.length >= SHORTEST));
  const longestFirst = [...all].sort((a, b) => b.length - a.length);
  return all.size ? new RegExp(longestFirst.map(sourceFor).join('|'), 'gi') : undefined;
}

/** The ellipsis lets `logText` know a secret that the cut has gone through. */
export const cutShort = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest)}…` : text;

/** Masks the beginning of the secret, if the text ends with that. */
function withoutBeginning(text: string, secret: string): string {
  const start = secret.slice(0, SHORTEST);
  for (let at = text.indexOf(start, text.length - secret.length); at >= 0; at = text.indexOf(start, at + 1)) {
    if (secret.startsWith(text.slice(at))) return text.slice(0, at) + MASK;
  }
  return text;
}

/** Takes known secrets out of text, in the spellings that URLs and JSON give them too. Holds them in memory only. */
export class Redactor {
  readonly #secrets = new Map<string, string>();
  readonly #tokens = new Set<string>();
  #spellings: string[] = [];
  #all: RegExp | undefined;
  #distinctive: RegExp | undefined;
  #short: RegExp | undefined;

  set(name: string, secret: string): void {
    this.setAll({ [name]: secret });
  }

  setAll(byName: Readonly<Record<string, string>>): void {
    for (const [name, secret] of Object.entries(byName)) this.#secrets.set(name, secret);
    const secrets = [...this.#secrets.values(), ...this.#tokens].flatMap(withParts);
    const short = secrets.filter((value) => value.length < SHORTEST && /\w/.test(value)).map(escapePattern);
    this.#short = short.length ? new RegExp(`(?<![\\w•]|\\d[.:])(${short.join('|')})(?!\\w|[.:]\\d)`, 'g') : undefined;
    this.#spellings = secrets.flatMap(spellings).filter((text) => text.length > SHORTEST);
    this.#all = patternFor(secrets);
    this.#distinctive = patternFor(secrets.filter((value) => !isEveryday(value)));
  }

  /** Masks these too. They are no variables, so `values` leaves them out. */
  addTokens(tokens: readonly string[]): void {
    for (const token of tokens) this.#tokens.add(token);
    this.setAll({});
  }

  get tokens(): string[] {
    return [...this.#tokens];
  }

  get isEmpty(): boolean {
    return this.#secrets.size + this.#tokens.size === 0;
  }

  get values(): Record<string, string> {
    return Object.fromEntries(this.#secrets);
  }

  /** Whether a field with this value could be on its way to holding a known secret. */
  startsSecret(value: string): boolean {
    return value !== '' && [...this.#secrets.values()].some((secret) => secret.startsWith(value));
  }

  /** Where the text holds a secret that is no everyday word. */
  rangesIn(text: string): [start: number, end: number][] {
    const found = this.#distinctive ? text.matchAll(this.#distinctive) : [];
    return Array.from(found, ({ index, 0: { length } }) => [index, index + length]);
  }

  /** Sees each text before it is masked. */
  protected learnFrom?(text: string): void;

  /** For the page's own text and markup. */
  readonly pageText = (text: string): string => {
    this.learnFrom?.(text);
    return this.#distinctive ? text.replace(this.#distinctive, MASK) : text;
  };

  /** For what the app logs and sends. */
  readonly logText = (whole: string): string => {
    this.learnFrom?.(whole);
    const text = [this.#all, this.#short].reduce<string>(
      (rest, found) => (found ? rest.replace(found, MASK) : rest),
      whole,
    );
    const parts = text.split('…');
    const last = parts.pop();
    return [...parts.map((part) => this.#spellings.reduce(withoutBeginning, part)), last].join('…');
  };
}

/** A copy of plain data with every string changed, but for whatever `keep` picks out. */
export function mapStrings<T>(
  data: T,
  change: (text: string) => string,
  keep: (key: string, value: unknown) => boolean = () => false,
): T {
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return change(value);
    if (Array.isArray(value)) return value.map(visit);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, keep(key, item) ? item : visit(item)]));
  };
  return visit(data) as T;
}
