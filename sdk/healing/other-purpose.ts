import { hash } from '../fingerprint/words.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { deedOf, isGeneral, isNamedBy, type Deed } from './deeds.js';
import type { Strengths } from './evidence.js';
import { codeHints } from './signals/attributes.js';
import { meaningOf } from './vocabulary.js';

/** Whether the recording already had this word around the element. */
function wasImplied(word: string, recorded: Fingerprint): boolean {
  const { section, caption, row, rowWords, ancestors } = recorded.context ?? {};
  const { page, leadsTo } = recorded.navigation ?? {};
  const texts = [section, caption, row, page, leadsTo, recorded.name, recorded.attributes?.title];
  const hashes = [rowWords, ancestors].join(' ');
  const forms = [word, `${word}s`, word.replace(/ing$/, ''), word.replace(/ing$/, 'e')];
  const words = texts.flatMap((text) => (text ? meaningOf(text) : []));
  return forms.some((form) => words.includes(form) || hashes.includes(hash(form)));
}

/** "Delete comment" is not "Delete account". "Download" is "Download invoice" only where it was about an invoice. */
function hasOtherObject(had: Deed, has: Deed, recorded: Fingerprint, hasCode: boolean): boolean {
  const hints = codeHints(recorded);
  if (!has.object.length || has.object.some((word) => had.object.includes(word) || hints.includes(word))) return false;
  if (!had.object.length) return !hasCode && !has.object.some((word) => wasImplied(word, recorded));
  // An id that spells out the old wording, as `send-message` does, vouches for a new name for the thing.
  return !hasCode || isNamedBy(had, ['delete']) || !had.object.some((word) => hints.includes(word));
}

/** Where the words around it are as they were, new wording is no translation. */
const isPageUntranslated = (signals: Strengths): boolean =>
  (signals.sameSection ?? 0) >= 0.5 || (signals.sameNeighbours ?? 0) >= 0.5;

/**
 * Whether new wording gives a control another purpose. An id does not settle that, since apps reuse one for whatever
 * stands in its place, such as `primary-action`.
 */
export function hasOtherPurpose(
  recorded: Fingerprint,
  [label, now]: readonly [string, string],
  signals: Strengths,
  hasCode: boolean,
): boolean {
  const isUnrelated = !!signals.otherWording && isPageUntranslated(signals);
  const hints = codeHints(recorded);
  if (recorded.kind === 'press') {
    const [had, has] = [deedOf(label), deedOf(now)];
    if (had && has) {
      const isSameDeed = had.families.some((family) => has.families.includes(family));
      return !isSameDeed || hasOtherObject(had, has, recorded, hasCode);
    }
    const known = had ?? has;
    return !!known && isUnrelated && !isGeneral(had ? now : label) && !isNamedBy(known, hints);
  }
  // The server reads a field by its name, so that says what it is for. A radio button's is shared by its whole group.
  const isNamed = !!signals.sameFieldName && (recorded.attributes?.type !== 'radio' || !signals.otherAttributes);
  const isInput = /^(toggle|text|choice|file|range)$/.test(recorded.kind ?? '');
  const words = [...meaningOf(label), ...meaningOf(now)];
  return isInput && isUnrelated && !isNamed && !hints.some((word) => words.includes(word));
}
