// A value that an app makes up, such as a ticket's number, described so that the next one can be found.
import * as z from 'zod/mini';
import { escapePattern } from '../util/escape-pattern.js';

export const codePlaceSchema = z.enum(['url', 'message', 'page']);

/** One word with a digit in it, as a page shows it. */
export interface Code {
  value: string;
  in: z.infer<typeof codePlaceSchema>;
  /** In a URL, the part or the parameter before it. In text, a `#` before it. */
  after?: string | undefined;
}

export type CodeKind = Omit<Code, 'value'> & { shape: string };

/** `#` stands for a number and `?` for one letter or digit: `T-#`, `ORD-?????`. */
export function shapeOf(value: string): string {
  const [prefix = ''] = /^[a-z]{1,6}[-_]|^[a-z]{1,6}(?=\d{3,}$)/i.exec(value) ?? [];
  const rest = value.slice(prefix.length);
  return prefix + (/[a-z]/i.test(rest) ? rest.replace(/[a-z\d]/gi, '?') : rest.replace(/\d+/g, '#'));
}

const patternOf = (shape: string): RegExp =>
  new RegExp(
    `^${[...shape.replace(/#+/g, '#')].map((sign) => ({ '#': '\\d+', '?': '[A-Za-z\\d]' })[sign] ?? escapePattern(sign)).join('')}$`,
  );

/** The different values of this kind. */
export function valuesOfKind(codes: readonly Code[], kind: CodeKind): string[] {
  const pattern = patternOf(kind.shape);
  const fitting = codes.filter((code) => code.in === kind.in && code.after === kind.after && pattern.test(code.value));
  return [...new Set(fitting.map(({ value }) => value))];
}
