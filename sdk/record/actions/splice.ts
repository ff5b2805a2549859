/** `text` takes the place of the characters from `start` to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

const IN_WORD = /[\p{L}\p{N}\p{M}\p{Cs}]/u;

const splitsWord = (text: string, at: number): boolean =>
  IN_WORD.test(text[at - 1] ?? '') && IN_WORD.test(text[at] ?? '');

/** The edit that turns `before` into `after`, in whole words. */
export function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let [start, kept] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start && (splitsWord(before, start) || splitsWord(after, start))) start--;
  while (start + kept < shorter && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  while (kept && (splitsWord(before, before.length - kept) || splitsWord(after, after.length - kept))) kept--;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
