import { usageError, type HealError } from '../../sdk/model/problem.js';

export const textIn = (form: FormData, name: string): string => {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
};

/** The distinct entries of a list that somebody typed. */
export const entriesOf = (text: string, separator: RegExp = /[,\n]/): string[] => [
  ...new Set(text.split(separator).flatMap((entry) => entry.trim() || [])),
];

/** For a form, which stays open with what was typed. */
export const formError = (what: string, why: string): HealError => usageError(what, why, 'Correct it and save again.');

/** A text that the plain form would change is written as a JSON string. */
const written = (text: string, needsQuotes = false): string =>
  needsQuotes || /^["\s]|\s$|[\r\n]/.test(text) ? JSON.stringify(text) : text;

export const pairsToText = (pairs: Readonly<Record<string, string>> = {}): string =>
  Object.entries(pairs)
    .map(([name, value]) => `${written(name, name.includes('='))} = ${written(value)}`)
    .join('\n');

function unquoted(value: string): string {
  try {
    return /^".*"$/s.test(value) ? (JSON.parse(value) as string) : value;
  } catch {
    return value;
  }
}

/** Reads lines of `name = value`. */
export function textToPairs(text: string): Record<string, string> {
  const pairs = text.split('\n').flatMap((line, index) => {
    if (!line.trim()) return [];
    const [, name, value = ''] = /^("(?:[^"\\]|\\.)*"\s*|[^=]+)=(.*)$/s.exec(line.trim()) ?? [];
    if (!name)
      throw formError(`Line ${index + 1} is not "name = value".`, 'Each line needs a name and an equals sign.');
    return [[unquoted(name.trim()), unquoted(value.trim())] as const];
  });
  return Object.fromEntries(pairs);
}

/** Leaves an empty list or table out of the flow's file. */
export const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length ? value : undefined;
