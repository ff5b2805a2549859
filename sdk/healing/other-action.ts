// Texts that are known to mean something else, as far as the English lexicon goes. Healing needs the reverse, that they
// are known to mean the same. This is for where other words are let through: a model's candidates, and a check of absence.
import { roleOf } from '../dom/role.js';
import { hash } from '../fingerprint/words.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Candidate } from './candidate.js';
import { actionOf, type Action } from './actions.js';
import type { Search } from './search.js';
import { codeHints } from './code-words.js';
import { contradicts, meaningOf, outgrows } from './meaning.js';

/** Whether the recording already had this word around the element. */
function wasImplied(word: string, recorded: Fingerprint): boolean {
  const { section, caption, row, rowWords, ancestors } = recorded.context ?? {};
  const { page, leadsTo } = recorded.navigation ?? {};
  const texts = [section, caption, row, page, leadsTo, recorded.name, recorded.attributes?.title];
  const words = texts.flatMap((text) => (text ? meaningOf(text) : []));
  return words.includes(word) || [rowWords, ancestors].join(' ').includes(hash(word));
}

/** "Delete comment" is not "Delete account". "Download" is "Download invoice" only where it was about an invoice. */
function hasOtherObject(had: Action, has: Action, recorded: Fingerprint): boolean {
  const known = [...had.object, ...codeHints(recorded)];
  if (!has.object.length || has.object.some((word) => known.includes(word))) return false;
  return had.object.length > 0 || !has.object.some((word) => wasImplied(word, recorded));
}

export function isOtherAction({ recorded, label, reader }: Search, { element, label: now }: Candidate): boolean {
  if (!label || !now) return false;
  if (contradicts(label, now, codeHints(recorded))) return true;
  // The text of an option is data: "Guinea-Bissau" is no rewording of "Guinea".
  if (/^(option|treeitem|row|(grid)?cell)$/.test(recorded.role ?? roleOf(reader.controlOf(element) ?? element) ?? ''))
    return true;
  if (recorded.kind !== 'press') return false;
  const [had, has] = [actionOf(label), actionOf(now)];
  const isSameAction = had?.families.some((family) => has?.families.includes(family));
  return outgrows(label, now) || (!!had && !!has && (!isSameAction || hasOtherObject(had, has, recorded)));
}
