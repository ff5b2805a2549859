import { composedContains } from '../dom/composed.js';
import { isRendered } from '../dom/tree.js';
import type { Context, Fingerprint, Identity, LookAlike } from '../model/fingerprint.js';
import { pathOf, readContext } from './context.js';
import { canBecome } from './kind.js';
import { marksOf } from './marks.js';
import { labelOf, type Reader } from './reader.js';
import { chooseRowKey } from './row-key.js';
import { isStableId } from './stability.js';
import { hash, listOf, memoised, overlap, withoutNumbers, wordsOf } from './words.js';

const LOOK_ALIKE_LIMIT = 8;
const MARK_LIMIT = 8;
const OTHERS_LIMIT = 40;
const MARKUP_LIMIT = 20;
const NEARBY_LIMIT = 120;
const RELATED_LIMIT = 40;
/** Past this many identical elements, only their number and order are worked out. */
const COMPARE_LIMIT = 60;

const NO_ROW = { pieces: [], levels: 0 };

type Company = Pick<Fingerprint, 'numbered' | 'namesakes' | 'twins' | 'lookAlikes' | 'others'> & {
  rowKey: Pick<Context, 'row' | 'rowKey' | 'rowReach'>;
};

export const hashedLabel = (label: string): string => hash(label.toLowerCase());

/** Stands for an element's markup, whatever its text. */
export function hashedMarkup({ tag, classes = '', icon = '', drawing = '', attributes = {} }: Identity): string {
  const { id = '', name = '', type = '' } = attributes;
  return hash([tag, classes, icon, drawing, isStableId(id) ? id : '', withoutNumbers(name), type].join());
}

/** The other elements in the page, nearest in document order first. */
function outwards(element: Element, reader: Reader): Element[] {
  const all = reader.elements;
  const at = all.indexOf(element);
  const found: Element[] = [];
  for (let distance = 1; distance <= Math.max(at, all.length - at); distance++) {
    const [before, after] = [all[at - distance], all[at + distance]];
    if (before) found.push(before);
    if (after) found.push(after);
  }
  return found;
}

function likeness(a: Identity, b: Identity): number {
  const values = (identity: Identity): string[] => Object.values(identity.attributes ?? {});
  const codes = (identity: Identity): string[] => [...listOf(identity.classes), ...listOf(identity.icon)];
  const [label, other] = [labelOf(a), labelOf(b)];
  const wording = label || other ? overlap(wordsOf(label), wordsOf(other)) : 0.5;
  return 3 * wording + overlap(values(a), values(b)) + overlap(codes(a), codes(b)) + (a.tag === b.tag ? 0.5 : 0);
}

function difference(target: Set<string>, other: Set<string>): LookAlike {
  const only = (a: Set<string>, b: Set<string>): string =>
    [...a]
      .filter((mark) => !b.has(mark))
      .slice(0, MARK_LIMIT)
      .join(' ');
  return { has: only(other, target), lacks: only(target, other) };
}

/** Finds the elements that could be taken for this one, and notes what tells them apart. */
export function readCompany(element: Element, identity: Identity, context: Context, reader: Reader): Company {
  const control = reader.controlOf(element);
  const isRegion = identity.kind === 'region';
  const label = labelOf(identity);
  const pattern = withoutNumbers(label).toLowerCase();
  const wordingOf = (other: Element): string => (isRegion ? label : reader.labelOf(other));
  const isSameThing = (other: Element): boolean =>
    (!!control && reader.controlOf(other) === control) ||
    composedContains(other, element) ||
    composedContains(element, other);

  const sharesWords = memoised((wording) => overlap(wordsOf(label), wordsOf(wording)) >= 0.4);
  const address = control?.getAttribute('href');
  const isRelated = (other: Element, wording: string): boolean =>
    (sharesWords(wording) || (!!address && other.getAttribute('href') === address)) && !isSameThing(other);

  const related: Element[] = [];
  const nearby: Element[] = [];
  const namesakes: Element[] = [];
  let numbered = false;
  for (const other of outwards(element, reader)) {
    const sameTag = other.localName === identity.tag;
    const isNear = nearby.length < NEARBY_LIMIT;
    // Far away, only the same tag and the usual controls are worth reading.
    if (!isNear && !sameTag && !(control && /^(a|button)$/.test(other.localName))) continue;
    if (!canBecome(identity.kind, reader.kindOf(other))) continue;
    if (!sameTag && (reader.controlOf(other) ?? other) !== other) continue;
    const wording = wordingOf(other);
    if (withoutNumbers(wording).toLowerCase() === pattern && (label || sameTag)) {
      if (isSameThing(other) && (label || control)) continue;
      if (wording.toLowerCase() === label.toLowerCase()) namesakes.push(other);
      else numbered = true;
    } else if (!isNear && related.length < RELATED_LIMIT && isRelated(other, wording)) related.push(other);
    if (
      isNear &&
      !(isSameThing(other) && (control ? reader.controlOf(other) === control || wording === label : label))
    ) {
      nearby.push(other);
    }
  }

  const ownClass = reader.classesOf(element)[0];
  const isPeer = (other: Element): boolean =>
    other.localName === identity.tag &&
    reader.classesOf(other)[0] === ownClass &&
    !(isStableId(element.id) && isStableId(other.id) && element.id !== other.id) &&
    pathOf(other) === context.path;
  const peers = namesakes.filter(isPeer);
  const { key, remaining } = chooseRowKey(element, peers, reader);
  const sameRow = new Set(remaining);
  const otherRows = new Set(peers.filter((peer) => !sameRow.has(peer)));

  const marks = marksOf(identity, context);
  const differenceTo = (other: Element): LookAlike => {
    const theirs = reader.identityOf(other);
    const comparable = isRegion ? { ...theirs, text: '' } : theirs;
    return difference(marks, marksOf(comparable, readContext(other, NO_ROW, reader)));
  };

  const rivals = [
    ...new Set([...namesakes.filter((other) => !otherRows.has(other)).slice(0, NEARBY_LIMIT), ...nearby, ...related]),
  ]
    .filter((other) => !otherRows.has(other))
    .map((other) => ({ other, score: likeness(identity, reader.identityOf(other)) }))
    .sort((a, b) => b.score - a.score);
  const lookAlikes = new Map<string, LookAlike>();
  for (const { other } of rivals.slice(0, LOOK_ALIKE_LIMIT + 4)) {
    const lookAlike = differenceTo(other);
    if (lookAlike.has || lookAlike.lacks) lookAlikes.set(`${lookAlike.has}/${lookAlike.lacks}`, lookAlike);
    if (lookAlikes.size === LOOK_ALIKE_LIMIT) break;
  }

  const twins = new Set(
    remaining.filter((peer) => {
      if (remaining.length > COMPARE_LIMIT) return looksTheSame(identity, reader.identityOf(peer));
      const { has, lacks } = differenceTo(peer);
      return !has && !lacks;
    }),
  );
  const ordered = twins.size ? reader.elements.filter((other) => other === element || twins.has(other)) : [];

  const labels = [...rivals.slice(0, OTHERS_LIMIT / 2).map(({ other }) => other), ...nearby]
    .filter((other) => !isSameThing(other))
    .map((other) => reader.labelOf(other))
    .filter((wording) => wording && wording.toLowerCase() !== label.toLowerCase());

  const markups = [...rivals.slice(0, MARKUP_LIMIT / 2).map(({ other }) => other), ...nearby]
    .filter((other) => (!control || !label || !reader.labelOf(other)) && !composedContains(element, other))
    .map((other) => hashedMarkup(reader.identityOf(other)))
    .filter((markup) => markup !== hashedMarkup(identity));
  const first = (hashes: string[], limit: number): string[] => [...new Set(hashes)].slice(0, limit);

  return {
    rowKey: key,
    numbered: numbered && /\d/.test(label),
    namesakes: namesakes.length || undefined,
    twins: twins.size
      ? { index: ordered.indexOf(element), count: ordered.length, alone: ![...twins].some(isRendered) }
      : undefined,
    lookAlikes: [...lookAlikes.values()],
    others: [...first(labels.map(hashedLabel), OTHERS_LIMIT), ...first(markups, MARKUP_LIMIT)].sort().join(' '),
  };
}

export function looksTheSame(a: Identity, b: Identity): boolean {
  const summary = ({ attributes, classes, icon, drawing }: Identity): string =>
    [Object.values(attributes ?? {}).sort(), classes, icon, drawing].join();
  return summary(a) === summary(b);
}
