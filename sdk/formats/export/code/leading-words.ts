import type { Fingerprint } from '../../../model/fingerprint.js';
import { MASK } from '../../../secrets/redactor.js';

const WORD_LIMIT = 4;

/** The first words in a row that Playwright will also find in the element's text. They hold no sign of a pattern. */
export function leadingWords({ text = '', tag, hosts, numbered }: Fingerprint): string[] {
  // Playwright's text does not follow slots.
  if (text.includes(MASK) || hosts?.length || tag.includes('-')) return [];
  // A number is a count or a time, unless it is all that tells the element from others.
  const run = numbered ? /[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N} ]*/u : /\p{L}[\p{L}\p{M} ]*/u;
  return run.exec(text)?.[0].trim().split(' ').slice(0, WORD_LIMIT) ?? [];
}
