import { deepElements, lineage } from '../dom/composed.js';
import type { Identity } from '../model/fingerprint.js';
import { MASK } from '../secrets/redactor.js';
import { canBecome, isFieldKind, wrapsControl } from './kind.js';
import { labelOf, type Reader } from './reader.js';
import { memoised, overlap, withoutNumbers, wordsOf } from './words.js';

const NEARBY_LIMIT = 80;
const RELATED_LIMIT = 30;
/** How many elements on either side are looked at, so that the work is bounded on a huge page. */
const DISTANCE_LIMIT = 30_000;
/** How many of those are read in full. */
const READ_LIMIT = 2500;

/** The elements that could be taken for a target, each list nearest first. */
export interface Survey {
  /** With the same text. */
  namesakes: Element[];
  nearby: Element[];
  /** Further away, with similar text or the same URL. */
  related: Element[];
  /** Some element's text differs from the target's only by a number. */
  numbered: boolean;
  /** The target's ancestors and descendants. */
  family: Set<Element>;
}

export function survey(element: Element, identity: Identity, reader: Reader): Survey {
  const control = reader.controlOf(element);
  const label = labelOf(identity).toLowerCase();
  const url = control?.getAttribute('href');
  const family = new Set([...lineage(element), ...deepElements(element)]);
  const found: Survey = { namesakes: [], nearby: [], related: [], numbered: false, family };

  const pattern = withoutNumbers(label);
  const ownWords = wordsOf(label);
  const compare = memoised((text): 'same' | 'numbered' | 'similar' | 'other' => {
    const visibleText = text.toLowerCase();
    if (visibleText === label) return 'same';
    if (pattern !== label && withoutNumbers(visibleText) === pattern) return 'numbered';
    return ownWords.some((word) => visibleText.includes(word)) && overlap(ownWords, wordsOf(visibleText)) >= 0.4
      ? 'similar'
      : 'other';
  });

  /** Most of a long page is links and buttons that hold one text, and need not be named in full. */
  const isPlainlyOther = (other: Element): boolean => {
    const only = other.firstChild;
    if (only?.nodeType !== 3 || only.nextSibling || isFieldKind(identity.kind) || identity.kind === 'region')
      return false;
    if (label.includes(MASK) || compare(reader.clean((only as Text).data)) !== 'other') return false;
    return !other.matches('[aria-label], [aria-labelledby], [title]') && !(url && other.getAttribute('href') === url);
  };

  // Each row of a long table has a copy of the button, and a copy of one that is named by its text has the same name.
  const goesByOwnText = control === element && identity.kind === 'press' && !!label && identity.name === identity.text;

  let reads = 0;
  const consider = (other: Element | undefined): void => {
    if (!other) return;
    const sameTag = other.localName === identity.tag;
    const isNear = found.nearby.length < NEARBY_LIMIT;
    // Far away, only the same tag and the usual controls are worth reading.
    if (!isNear && !sameTag && !(control && (other.localName === 'a' || other.localName === 'button'))) return;
    if (!isNear && sameTag && goesByOwnText && other.isEqualNode(element)) {
      reads++;
      return void found.namesakes.push(other);
    }
    if (!isNear && isPlainlyOther(other)) return;
    reads++;
    if (!canBecome(identity.kind, reader.kindOf(other))) return;
    const theirs = reader.controlOf(other);
    if (theirs && (theirs === control || (!sameTag && theirs !== other))) return;
    if (control && !theirs && wrapsControl(other) && !family.has(other)) return;

    const likeness = identity.kind === 'region' ? 'same' : compare(reader.labelOf(other));
    // A wrapper with the same text is the same thing to a user.
    if (family.has(other) && (control ? likeness === 'same' : label)) return;
    if (isNear) found.nearby.push(other);
    if (likeness === 'same' && (label || sameTag)) found.namesakes.push(other);
    else if (likeness === 'numbered') found.numbered = true;
    else if (!isNear && found.related.length < RELATED_LIMIT) {
      if (likeness === 'similar' || (url && other.getAttribute('href') === url)) found.related.push(other);
    }
  };

  const all = reader.elements;
  const at = all.indexOf(element);
  for (
    let distance = 1;
    reads < READ_LIMIT && distance <= Math.min(DISTANCE_LIMIT, Math.max(at, all.length - at));
    distance++
  ) {
    if (distance <= at) consider(all[at - distance]);
    if (at + distance < all.length) consider(all[at + distance]);
  }
  return found;
}
