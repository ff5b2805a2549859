/** The source of a regular expression that matches the text itself. */
export const escapePattern = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** The same, but not inside a longer word or number: "Ada" is not in "Adam", nor 42 in 1042. */
export function wholePattern(text: string): string {
  const [before, after] = [/^[a-z\d]/i.test(text), /[a-z\d]$/i.test(text)];
  return `${before ? '(?<![a-zA-Z\\d])' : ''}${escapePattern(text)}${after ? '(?![a-zA-Z\\d])' : ''}`;
}
