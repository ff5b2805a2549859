import { styleText } from 'node:util';

export type Style = Parameters<typeof styleText>[0];

/** Text from a page or a file must not move the cursor, or pass for a CI server's `::command`. */
export const plain = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd').replace(/^(\s*):(?=:)/gm, '$1: ');

export const styled = (style: Style, text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

export const say = (text = ''): void => console.log(plain(text));

export const warn = (text: string): void => console.error(plain(text));

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
