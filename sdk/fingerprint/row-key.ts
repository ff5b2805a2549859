import { isRendered, ownerOf } from '../dom/tree.js';
import type { Context } from '../model/fingerprint.js';
import { loneCardOf } from './lone-card.js';
import type { Reader } from './reader.js';
import { rowOf, type Piece, type Row } from './row.js';
import { hashedText, wordsOf } from './words.js';

const KEY_LIMIT = 4;
const FEW = 40;
const TITLE_WORDS = 6;

// Row numbers change with the order, times with the clock, and prices and states with business.
const VOLATILE =
  /^[^\p{L}\d]*\d{0,2}[^\p{L}\d]*$|\d:\d\d|\b(ago|now|today|yesterday)\b|^\p{Sc}|\p{Sc}$|^(open|closed|done|pending|(in)?active|new|sale|draft|failed|(un)?paid|shipped|yes|no)$/iu;

const isSteady = ({ source, text, isPassing }: Piece): boolean =>
  !isPassing && (source === 'heading' || (source !== 'control' && !VOLATILE.test(text)));

/** Steady texts first, the nearest of them first, and of those a heading. */
const rank = (piece: Piece): number =>
  isSteady(piece)
    ? piece.reach - (piece.source === 'heading' ? 0.5 : 0)
    : piece.isPassing
      ? 300
      : VOLATILE.test(piece.text)
        ? 200
        : 100;

/** The hashed texts of a row. Markup may have split one in up to three, as a search highlight does. */
export function textsIn(row: Row, reach: number): Set<string> {
  const near = row.pieces.filter((piece) => piece.reach <= reach).map((piece) => piece.text);
  const joined = (count: number): string[] => near.map((_, index) => near.slice(index, index + count).join(' '));
  return new Set([...near, ...joined(2), ...joined(3)].map(hashedText));
}

function mayHold(peer: Element, levels: number, { text, source }: Piece): boolean {
  let root = peer;
  for (let level = 0; level < levels; level++) root = ownerOf(root) ?? root;
  const content = root.textContent;
  return source === 'control' || !content.trim() || text.split(' ').every((word) => content.includes(word));
}

/** A card's first text is its title, unless it is a sentence, which may be reworded. */
function keyOfLoneCard(subject: Element, pieces: readonly Piece[], reader: Reader): Piece[] {
  const card = /^(press|toggle)$/.test(reader.kindOf(subject) ?? '') && loneCardOf(subject, reader);
  const inCard = card ? reader.textOf(card) : '';
  const title = pieces.find((piece) => isSteady(piece) && inCard.includes(piece.text));
  const isOwnLabel = title && reader.labelOf(subject).includes(title.text);
  return title?.precedes && !isOwnLabel && wordsOf(title.text).length <= TITLE_WORDS && !/[.!?:]$/.test(title.text)
    ? [title]
    : [];
}

/** A table's head holds no record, and nor does a table that only lays out a toolbar or a button. */
function isInLayoutRow(element: Element): boolean {
  const row = element.closest('tr');
  const isNested = !!row?.matches('td tr') || !!row?.querySelector('table');
  return !!row?.matches('thead > tr, [role=presentation] > * > tr') || (isNested && !row?.closest('table')?.tHead);
}

/** Whether a text is that of another element like this one, as in an accordion or a list of links, and so no title. */
const isSiblingEntry = (subject: Element, text: string, reader: Reader): boolean =>
  [...(subject.parentElement?.children ?? [])].some(
    (other) =>
      other.localName === subject.localName &&
      !other.matches('td, th, [role$=cell]') &&
      !!reader.classesOf(other)[0] &&
      reader.classesOf(other)[0] === reader.classesOf(subject)[0] &&
      reader.textOf(other) === text,
  );

/** The only Delete button in a table still belongs to its row, and the only × to its tag. */
function keyOfLoneRow(element: Element, { pieces, itemReach = 0 }: Row, reader: Reader): Piece[] {
  const subject = reader.controlOf(element) ?? element;
  const label = reader.labelOf(subject);
  const [nearest, ...more] = pieces.filter(({ reach }) => reach === 1);
  const isTag = /^[×✕✖]$/.test(label) && nearest?.source === 'text' && !more.length && !/\d/.test(nearest.text);
  if (isTag && nearest.text.length < 30) return [nearest];

  if (!itemReach) return keyOfLoneCard(subject, pieces, reader);

  if (isInLayoutRow(subject)) return [];

  const texts = pieces.filter(({ reach, source }) => reach <= itemReach && source !== 'control');
  const first = texts.find(isSteady) ?? texts.find(({ text }) => /^\d\d?:\d\d( ?[ap]m)?$/i.test(text));
  if (first && isSiblingEntry(subject, first.text, reader)) return [];
  // A row's own first text needs no other key.
  return first && (first.precedes || !label || subject.matches('button, input, [role=button]')) ? [first] : [];
}

/** Picks the texts that tell an element's row from its peers' rows, and gives the peers that they do not rule out. */
export function chooseRowKey(
  element: Element,
  peers: readonly Element[],
  reader: Reader,
): { key: Pick<Context, 'row' | 'rowKey' | 'rowReach'>; remaining: readonly Element[] } {
  const row = rowOf(element, reader);
  const pieces = row.pieces.toSorted((a, b) => rank(a) - rank(b));
  const inItem = pieces.filter((piece) => piece.reach <= (row.itemReach ?? 0));
  const texts = new Map<Element, Set<string>>();
  const holds = (peer: Element, piece: Piece): boolean => {
    if (!texts.has(peer)) texts.set(peer, textsIn(rowOf(peer, reader), Infinity));
    return !!texts.get(peer)?.has(hashedText(piece.text));
  };

  const hasSameIcon = (peer: Element): boolean => reader.identityOf(peer).icon === reader.identityOf(element).icon;

  const chosen: Piece[] = [];
  let remaining = peers;
  // The head of a calendar's hidden view is told from this one by being hidden.
  const needsKey = !element.closest('thead') || peers.some(isRendered);
  for (const piece of needsKey ? new Set([...inItem, ...pieces]) : []) {
    if (!remaining.length || chosen.length === KEY_LIMIT) break;
    if (chosen.length && !isSteady(piece) && remaining.length > FEW) break;
    // The items of a button's own menu do not name it, where its icon does.
    if (piece.source === 'control' && remaining.length <= FEW && !remaining.some(hasSameIcon)) continue;
    const likely = remaining.length > FEW ? remaining.filter((peer) => mayHold(peer, row.levels, piece)) : remaining;
    // A text that very many rows share, such as "Edit", is not worth reading them all for.
    if (likely.length > FEW * 5 && likely.length === remaining.length) continue;
    const left = likely.length > FEW ? likely : likely.filter((peer) => holds(peer, piece));
    if (left.length < remaining.length) chosen.push(piece);
    remaining = left;
  }

  if (!chosen.length) chosen.push(...keyOfLoneRow(element, row, reader));

  if (!chosen.length) return { key: {}, remaining };
  const key = {
    row: chosen.find((piece) => !piece.isPrivate)?.text,
    rowKey: chosen.map((piece) => hashedText(piece.text)),
    rowReach: Math.max(...chosen.map((piece) => piece.reach)),
  };
  return { key, remaining };
}
