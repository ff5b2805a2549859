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

/** A value that the plain form would change is written as a JSON string. */
const needsQuotes = (value: string): boolean => /^["\s]|\s$|[\r\n]/.test(value);

export const pairsToText = (pairs: Readonly<Record<string, string>> = {}): string =>
  Object.entries(pairs)
    .map(([name, value]) => `${name} = ${needsQuotes(value) ? JSON.stringify(value) : value}`)
    .join('\n');

function unquoted(value: string): string {
  try {
    return /^".*"$/.test(value) ? (JSON.parse(value) as string) : value;
  } catch {
    return value;
  }
}

/** Reads lines of `name = value`. */
export function textToPairs(text: string): Record<string, string> {
  const pairs = text.split('\n').flatMap((line, index) => {
    if (!line.trim()) return [];
    const at = line.indexOf('=');
    const name = line.slice(0, Math.max(at, 0)).trim();
    if (!name)
      throw formError(`Line ${index + 1} is not "name = value".`, 'Each line needs a name and an equals sign.');
    return [[name, unquoted(line.slice(at + 1).trim())] as const];
  });
  return Object.fromEntries(pairs);
}

/** Leaves an empty list or table out of the flow's file. */
export const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length ? value : undefined;
