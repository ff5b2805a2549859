const IN_WORD = /[!-~]/;
export const IN_URL_PART = /[^/?&=#]/;

/** Ends between words, since half a secret would not be recognised as one. Scripts without spaces may end anywhere. */
export function shortened(text: string, longest: number, inWord = IN_WORD): string {
  if (text.length <= longest) return text;
  let end = longest;
  while (end > 0 && inWord.test(text.charAt(end - 1))) end--;
  return `${text.slice(0, end).trimEnd()}…`;
}
