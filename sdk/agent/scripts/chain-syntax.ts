import { usageError } from '../../model/problem.js';
// A chain is commands with semicolons between them: `goto /login; type #user ada; click "Sign in"`.

export const MAX_CHAIN_LENGTH = 100_000;

const CLOSERS: Record<string, string | undefined> = { '(': ')', '[': ']', '{': '}' };
/** These take code or JSON, which has semicolons of its own inside brackets. */
const TAKES_CODE = /^\s*(evaluate|custom|route|indexeddb|worker)\b/;

/** For each opening quote or bracket that is closed, where that is. An apostrophe inside a word opens nothing. */
function pairsIn(text: string): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  const neverClosed = new Set<string>();
  for (let at = 0; at < text.length; at++) {
    const sign = text.charAt(at);
    if (sign === '\\') at++;
    else if (CLOSERS[sign]) open.push(at);
    else if (sign === CLOSERS[text.charAt(open.at(-1) ?? -1)]) pairs.set(open.pop() ?? 0, at);
    else if (/["'`]/.test(sign) && !neverClosed.has(sign) && !/[\p{L}\p{N}]/u.test(text.charAt(at - 1))) {
      let end = at + 1;
      while (end < text.length && text[end] !== sign) end += text[end] === '\\' ? 2 : 1;
      if (end >= text.length) neverClosed.add(sign);
      else pairs.set(at, (at = end));
    }
  }
  return pairs;
}

/** The commands of a chain, as text. A line break also ends one, and `\;` is a semicolon. */
export function splitChain(chain: string): string[] {
  if (chain.length > MAX_CHAIN_LENGTH)
    throw usageError('The chain is too long.', `It has more than ${MAX_CHAIN_LENGTH} characters.`, 'Split it.');
  const pairs = pairsIn(chain);
  const commands: string[] = [];
  for (let start = 0, at = 0; at <= chain.length; at++) {
    const sign = chain.charAt(at);
    const end = pairs.get(at);
    if (sign === '\\' && chain[at + 1] === ';') at++;
    else if (end && (!CLOSERS[sign] || sign === '[' || TAKES_CODE.test(chain.slice(start, start + 100)))) at = end;
    else if (sign === ';' || sign === '\n' || sign === '') {
      commands.push(chain.slice(start, at).replaceAll('\\;', ';').trim());
      start = at + 1;
    }
  }
  return commands.filter(Boolean);
}

/** Without the quotes around the whole of it. */
export function unquoted(text: string): string {
  const quote = text.charAt(0);
  const isQuoted = /["']/.test(quote) && pairsIn(text).get(0) === text.length - 1;
  return isQuoted
    ? text.slice(1, -1).replace(/\\([\\"'])/g, (all, sign: string) => (sign === quote || sign === '\\' ? sign : all))
    : text;
}

/** Reads one command from left to right. Quotes and brackets keep a word together. */
export class Words {
  readonly #text: string;
  readonly #pairs: Map<number, number>;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
    this.#pairs = pairsIn(text);
  }

  /** As it is written. Empty at the end. */
  raw(): string {
    const text = this.#text;
    while (/\s/.test(text.charAt(this.#at))) this.#at++;
    const start = this.#at;
    while (/\S/.test(text.charAt(this.#at))) this.#at = (this.#pairs.get(this.#at) ?? this.#at) + 1;
    return text.slice(start, this.#at);
  }

  next(): string | undefined {
    return unquoted(this.raw()) || undefined;
  }

  /** All that is left, as it is written. */
  code(): string {
    const rest = this.#text.slice(this.#at).trim();
    this.#at = this.#text.length;
    return rest;
  }

  rest(): string | undefined {
    const rest = this.code();
    return rest ? unquoted(rest) : undefined;
  }

  /** The last word, and all before it as one: a selector may have spaces. */
  restAndLast(): [string | undefined, string | undefined] {
    const words: string[] = [];
    for (let word = this.raw(); word; word = this.raw()) words.push(word);
    const last = words.length > 1 ? words.pop() : undefined;
    return [unquoted(words.join(' ')) || undefined, last && unquoted(last)];
  }
}

/** Undefined unless every word is `key=value`. */
export function assignmentsIn(text: string): Record<string, string> | undefined {
  const words = new Words(text);
  const all: [string, string][] = [];
  for (let word = words.raw(); word; word = words.raw()) {
    const [, key, value = ''] = /^([A-Za-z][\w-]*)=(.*)$/s.exec(word) ?? [];
    if (!key) return undefined;
    all.push([key, unquoted(value)]);
  }
  return Object.fromEntries(all);
}
