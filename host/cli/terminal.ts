import { styleText } from 'node:util';
import type { Problem } from '../../sdk/model/problem.js';
import { plain } from '../reports/messages.js';

export type Style = Parameters<typeof styleText>[0];

export { plain };

export const styled = (style: Style, text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

export const say = (text = ''): void => console.log(plain(text));

export const warn = (text: string): void => console.error(plain(text));

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** JSON leaves some of the controls that terminals obey as they are, and the marks of CI servers' commands. */
export const printJson = (data: unknown): void =>
  console.log(
    JSON.stringify(data, null, 2).replace(
      /[\x7f-\x9f]|#(?=#\w*\[)|\[(?=\[ATTACHMENT\|)/gi,
      (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`,
    ),
  );

/** For the result of a browser command. */
export const exitCodeFor = (problem: Problem | undefined): number =>
  !problem ? 0 : problem.code === 'invalid-usage' ? 2 : 1;
