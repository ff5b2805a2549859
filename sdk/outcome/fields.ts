// Bodies of any style as one flat list of fields.
import { looksLikeId } from '../model/url.js';
import { nameWords, plainWords } from './values.js';

export interface Field {
  /** Such as `order.lines.quantity`. A key that may be data, such as an id or an e-mail address, is `*`. */
  name: string;
  value: string;
  /** The value's plain words, without markup. */
  words: string;
}

const MAX_FIELDS = 10_000;
const MAX_DEPTH = 16;

export const isObject = (data: unknown): data is Record<string, unknown> => typeof data === 'object' && !!data;

export const fieldOf = (name: string, value: string): Field => ({
  name,
  value,
  words: plainWords(value.replace(/<\/?[a-z][^<>]*>/gi, ' ')),
});

export const leafOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** The last word of a field's name: `id` for `customerId`. */
export const lastWordOf = (name: string): string => nameWords(leafOf(name)).at(-1) ?? '';

function asJson(text: string): unknown {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** By the text's shape, since apps often send JSON and forms under the wrong type. Other text stays as it is. */
export function parseBody(text: string): unknown {
  // Socket.IO puts a number before its JSON.
  const json = asJson(text.replace(/^\d+(\/[\w/-]*,\d*)?(?=\[)/, ''));
  if (json) return json;
  const boundary = /^--[^\r\n]+(?=\r\n)/.exec(text)?.[0];
  if (boundary) {
    return fromEntries(
      text.split(boundary).flatMap((part): [string, string][] => {
        const start = part.indexOf('\r\n\r\n');
        const [, name, file] = /\bname="([^"]*)"(?:; filename="([^"]*)")?/.exec(part.slice(0, start)) ?? [];
        return name ? [[name, file ?? part.slice(start + 4, -2)]] : [];
      }),
    );
  }
  if (/^[\w%.$:*+[\]-]+=\S*$/.test(text)) return fromEntries(new URLSearchParams(text));
  // Streams of JSON have one on each line, and React's put a label before it.
  const lines = text.split('\n', 100).flatMap((line) => asJson(line.replace(/^\w+: ?/, '')) ?? []);
  return lines.length ? lines : text;
}

/** A name that comes twice gets a list. */
export function fromEntries(entries: Iterable<[string, string]>): Record<string, unknown> {
  const lists = new Map<string, string[]>();
  for (const [name, value] of entries) if (!lists.get(name)?.push(value)) lists.set(name, [value]);
  return Object.fromEntries(Array.from(lists, ([name, values]) => [name, values.length > 1 ? values : values[0]]));
}

const safeKey = (key: string): string =>
  key
    .split(/[[\]]+/)
    .filter(Boolean)
    .map((part) => (/^[\p{L}\d_$:-]{1,40}$/u.test(part) && !looksLikeId(part) ? part : '*'))
    .join('.');

export function fieldsOf(data: unknown): Field[] {
  const fields: Field[] = [];
  function visit(value: unknown, name: string, depth: number): void {
    if (fields.length >= MAX_FIELDS || depth > MAX_DEPTH) return;
    // Forms and queries often carry JSON, and messages a form.
    const inner = typeof value === 'string' && depth > 0 && /^[{[]|^[\w%[\]]+=\S*&/.test(value) && parseBody(value);
    if (isObject(inner)) visit(inner, name, depth + 1);
    if (!isObject(value)) return void fields.push(fieldOf(name || 'body', String((value as string | null) ?? '')));
    // The place in a list counts only for the arguments of a call.
    const isNamed = !Array.isArray(value) || /^(|\d+|params|args)$/.test(name);
    for (const [key, item] of Object.entries(value)) {
      const part = Array.isArray(value) ? key : safeKey(key);
      visit(item, isNamed ? `${name}${name && '.'}${part}` : name, depth + 1);
    }
  }
  if (data !== undefined && data !== '') visit(data, '', 0);
  return fields;
}
