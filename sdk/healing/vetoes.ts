import { canBecome } from '../fingerprint/kind.js';
import { hashedLabel } from '../fingerprint/look-alikes.js';
import { hashedText, listOf, numbersOf } from '../fingerprint/words.js';
import type { Candidate } from './candidate.js';
import { hasIdentity, type Strengths } from './evidence.js';
import type { Search } from './search.js';
import { wordingsOf } from './signals/wording.js';
import { contradicts } from './vocabulary.js';
import { LOOK_ALIKE_MARGIN } from './weights.js';

/** Why a candidate cannot be the element, however much else agrees. */
export function vetoOf({ recorded, label }: Search, candidate: Candidate, signals: Strengths): string | undefined {
  const { identity } = candidate;
  if (!canBecome(recorded.kind, identity.kind)) return 'it is another kind of control';
  if (
    recorded.tag === 'input' &&
    (recorded.attributes?.type === 'password') !== (identity.attributes?.type === 'password')
  ) {
    if (!signals.sameId && !signals.sameFieldName && !signals.sameWording)
      return 'only one of the two is a password field';
  }

  const reworded = !!label && !!candidate.label && label.toLowerCase() !== candidate.label.toLowerCase();
  if (reworded && contradicts(label, candidate.label)) return `"${candidate.label}" does not mean "${label}"`;
  const lacking = recorded.required?.find(
    (text) => !wordingsOf(identity).some((now) => ` ${hashedText(now)} `.includes(` ${hashedText(text)} `)),
  );
  if (label && lacking) return `it does not say "${lacking}"`;
  const keepsWording = signals.sameOtherWording || signals.sameText;
  const isKnown =
    label.toLowerCase() !== candidate.label.toLowerCase() &&
    listOf(recorded.others).includes(hashedLabel(candidate.label));
  if (isKnown && !keepsWording) return 'it was there at recording, as another element';
  if (recorded.numbered || (label && !/\p{L}/u.test(label) && /\d/.test(label))) {
    const numbers = numbersOf(`${identity.name ?? ''} ${identity.text ?? ''}`);
    if (!numbersOf(label).every((number) => numbers.includes(number))) return 'it has another number';
  }

  // An address names a record as well as its row does; an id or a test id is often the same in every row.
  const ownsAddress = signals.sameDestination && !(recorded.namesakes && recorded.attributes?.href?.startsWith('#'));
  const isSingular = !recorded.namesakes && (signals.sameId === 1 || signals.sameFieldName);
  if (signals.otherRow && !ownsAddress && !isSingular) return 'it is in another row';
  if ((signals.likeLookAlike ?? 0) >= LOOK_ALIKE_MARGIN) return 'it is a look-alike that was there at recording';
  return hasIdentity(signals) ? undefined : 'only its position agrees';
}
