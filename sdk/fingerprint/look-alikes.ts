import { composedContains } from '../dom/composed.js';
import { ownerOf } from '../dom/tree.js';
import type { Context, Fingerprint, Identity, LookAlike } from '../model/fingerprint.js';
import { PATH_LIMIT, readContext } from './context.js';
import { isFieldKind } from './kind.js';
import { isOnPage, readLooks } from './looks.js';
import { marksOf, steadyMarks } from './marks.js';
import { labelOf, type Reader } from './reader.js';
import { chooseRowKey } from './row-key.js';
import { rowValues } from './row-values.js';
import { HEADING } from './row.js';
import { isStableId } from './stability.js';
import { survey, type Survey } from './survey.js';
import { hash, listOf, overlap, withoutNumbers, wordsOf } from './words.js';

const LOOK_ALIKE_LIMIT = 8;
const MARK_LIMIT = 8;
const OTHERS_LIMIT = 40;
const MARKUP_LIMIT = 20;
const NAMESAKE_LIMIT = 5;
/** Past this many elements from one template, the rest are only counted. */
const COMPARE_LIMIT = 60;

const SCALE_STEPS = { min: 3, max: 11 };
const SCALE_SLACK_PX = 8;

const NO_ROW = { pieces: [], levels: 0 };

type LookAlikeFacts = Pick<Fingerprint, 'numbered' | 'namesakes' | 'twins' | 'crowd' | 'lookAlikes' | 'others'> & {
  rowKey: Pick<Context, 'row' | 'rowKey' | 'rowReach'>;
  /** A field whose text only other roles share, such as the header of its column. */
  isOnlyField: boolean;
};

export const hashedLabel = (label: string): string => hash(label.toLowerCase());

/** Stands for an element's markup, whatever its text. */
export function hashedMarkup({ tag, classes = '', icon = '', drawing = '', attributes = {} }: Identity): string {
  const { id = '', name = '', type = '' } = attributes;
  return hash([tag, classes, icon, drawing, isStableId(id) ? id : '', withoutNumbers(name), type].join());
}

/** A rough, quick count of the elements like this one, which changes when one of them comes or goes. */
export function crowdSize(element: Element, reader: Reader): number {
  const [tag, parent, name] = [element.localName, element.parentElement?.localName, reader.classesOf(element)[0]];
  const isAlike = (other: Element): boolean =>
    other.localName === tag && other.parentElement?.localName === parent && reader.classesOf(other)[0] === name;
  return reader.elements.filter(isAlike).length;
}

function isFromSameTemplate(element: Element, other: Element, reader: Reader): boolean {
  if (reader.classesOf(other)[0] !== reader.classesOf(element)[0]) return false;
  const [id, otherId] = [element.getAttribute('id') ?? '', other.getAttribute('id') ?? ''];
  if (id !== otherId && isStableId(id) && isStableId(otherId)) return false;
  let [a, b]: (Element | undefined)[] = [element, other];
  for (let level = 0; level <= PATH_LIMIT && a !== b; level++, a = a && ownerOf(a), b = b && ownerOf(b)) {
    if (a?.localName !== b?.localName) return false;
  }
  return true;
}

/** Not so where only one differs, which may just be the one under the pointer. */
const haveOwnGlyphs = (elements: readonly Element[]): boolean =>
  new Set(elements.flatMap((element) => readLooks(element).glyph || [])).size === elements.length;

/** Whether they stand side by side and differ only as full and empty stars do: the first few in one way, the rest in another. */
function isScale(elements: readonly Element[], differenceTo: (other: Element) => LookAlike): boolean {
  const differences = elements.map(differenceTo).map(({ has, lacks }) => `${has} ${lacks}`.trim());
  const changes = differences.filter((difference, index) => index && difference !== differences[index - 1]).length;
  const [top] = elements.map((element) => element.getBoundingClientRect().top);
  return (
    (changes === 1 || (!changes && elements.every(({ role }) => role === 'radio'))) &&
    !steadyMarks(differences.flatMap(listOf)).length &&
    elements.every((element) => Math.abs(element.getBoundingClientRect().top - (top ?? 0)) < SCALE_SLACK_PX)
  );
}

function likeness(a: Identity, b: Identity): number {
  const values = (identity: Identity): string[] => Object.values(identity.attributes ?? {});
  const codes = (identity: Identity): string[] => [...listOf(identity.classes), ...listOf(identity.icon)];
  const [label, other] = [labelOf(a), labelOf(b)];
  const visibleText = label || other ? overlap(wordsOf(label), wordsOf(other)) : 0.5;
  return 3 * visibleText + overlap(values(a), values(b)) + overlap(codes(a), codes(b)) + (a.tag === b.tag ? 0.5 : 0);
}

function difference(target: Set<string>, other: Set<string>): LookAlike {
  const only = (a: Set<string>, b: Set<string>): string =>
    [...a]
      .filter((mark) => !b.has(mark))
      .slice(0, MARK_LIMIT)
      .join(' ');
  return { has: only(other, target), lacks: only(target, other) };
}

/** Compares the target with other elements, mark by mark. */
function differencesFrom(identity: Identity, context: Context, reader: Reader): (other: Element) => LookAlike {
  const marks = marksOf(identity, context);
  return (other) => {
    const theirs = reader.identityOf(other);
    const comparable = identity.kind === 'region' ? { ...theirs, text: '' } : theirs;
    return difference(marks, marksOf(comparable, readContext(other, NO_ROW, reader)));
  };
}

function chooseLookAlikes(
  rivals: readonly Element[],
  label: string,
  differenceTo: (other: Element) => LookAlike,
  reader: Reader,
): LookAlike[] {
  const chosen = new Map<string, LookAlike>();
  const copies = new Map<string, number>();
  let tries = LOOK_ALIKE_LIMIT + 4;
  for (const other of rivals) {
    if (chosen.size === LOOK_ALIKE_LIMIT || !tries) break;
    // Every row's Edit button says the same about this row's Delete.
    const sort = hashedMarkup(reader.identityOf(other)) + withoutNumbers(reader.labelOf(other));
    copies.set(sort, (copies.get(sort) ?? 0) + 1);
    if ((copies.get(sort) ?? 0) > (reader.labelOf(other) === label ? NAMESAKE_LIMIT : 1)) continue;
    tries--;
    const lookAlike = differenceTo(other);
    if (lookAlike.has || lookAlike.lacks) chosen.set(`${lookAlike.has}/${lookAlike.lacks}`, lookAlike);
  }
  return [...chosen.values()];
}

function hashedOthers(
  element: Element,
  identity: Identity,
  rivals: readonly Element[],
  { nearby, family }: Survey,
  reader: Reader,
): string {
  const label = labelOf(identity);
  const pick = (limit: number, own: string, hashOf: (other: Element) => string | false): string[] => {
    const hashes = [...rivals.slice(0, limit / 2), ...nearby].flatMap((other) => hashOf(other) || []);
    return [...new Set(hashes)].filter((one) => one !== own).slice(0, limit);
  };
  const texts = pick(
    OTHERS_LIMIT,
    hashedLabel(label),
    (other) => !family.has(other) && !!reader.labelOf(other) && hashedLabel(reader.labelOf(other)),
  );
  // Between two controls that both have text, the markup adds nothing.
  const goesByText = !!label && !!reader.controlOf(element);
  const markups = pick(
    MARKUP_LIMIT,
    hashedMarkup(identity),
    (other) =>
      !(goesByText && reader.labelOf(other)) &&
      !composedContains(element, other) &&
      hashedMarkup(reader.identityOf(other)),
  );
  return [...texts, ...markups].sort().join(' ');
}

/** Finds the elements that could be taken for this one, and notes what tells them apart. */
export function readLookAlikes(element: Element, identity: Identity, context: Context, reader: Reader): LookAlikeFacts {
  const around = survey(element, identity, reader);
  const { namesakes, nearby, related } = around;
  const peers = namesakes.filter((other) => isFromSameTemplate(element, other, reader));
  // A panel with a heading of its own goes by that.
  const { key, remaining } =
    identity.kind === 'region' && context.caption && element.querySelector(HEADING)
      ? { key: {}, remaining: peers }
      : chooseRowKey(element, peers, reader);
  const sameRow = new Set(remaining);
  const otherRows = new Set(peers.filter((peer) => !sameRow.has(peer)));
  const notInOtherRow = (other: Element): boolean => !otherRows.has(other);

  const rivals = [
    ...new Set([
      ...remaining.slice(0, COMPARE_LIMIT * 3),
      ...namesakes.filter(notInOtherRow).slice(0, COMPARE_LIMIT),
      ...nearby.filter(notInOtherRow),
      ...related,
    ]),
  ]
    .map((other) => ({ other, score: likeness(identity, reader.identityOf(other)) }))
    .sort((a, b) => b.score - a.score)
    .map(({ other }) => other);

  const differenceTo = differencesFrom(identity, context, reader);
  const mayBeScale = remaining.length + 1 >= SCALE_STEPS.min && remaining.length < SCALE_STEPS.max;
  const inScale =
    mayBeScale &&
    isScale(
      reader.elements.filter((other) => other === element || sameRow.has(other)),
      differenceTo,
    );
  const twins = new Set(
    remaining.slice(0, COMPARE_LIMIT).filter((peer) => {
      const { has, lacks } = differenceTo(peer);
      return inScale || (!has && !lacks);
    }),
  );
  const isCrowd = twins.size > 0 && remaining.length > COMPARE_LIMIT;
  const ordered =
    twins.size && !isCrowd ? reader.elements.filter((other) => other === element || twins.has(other)) : [];
  const values = rowValues(ordered, reader);

  return {
    rowKey: key,
    isOnlyField:
      isFieldKind(identity.kind) && namesakes.every((other) => reader.identityOf(other).role !== identity.role),
    numbered: around.numbered,
    namesakes: namesakes.length || undefined,
    twins: ordered.length
      ? {
          index: ordered.indexOf(element),
          count: ordered.length,
          alone: ![...twins].some(isOnPage),
          byGlyph: haveOwnGlyphs(ordered),
          isScale: inScale,
          values: new Set(values).size > 1 ? values.join(' ') : undefined,
        }
      : undefined,
    crowd: isCrowd ? crowdSize(element, reader) : undefined,
    lookAlikes: chooseLookAlikes(
      rivals.filter((other) => !twins.has(other)),
      labelOf(identity),
      differenceTo,
      reader,
    ),
    others: hashedOthers(element, identity, rivals, around, reader),
  };
}
