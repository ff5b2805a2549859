import { isElement } from '../dom/composed.js';
import { holdsValue } from '../dom/text.js';
import { isForeign, ownerOf, someChild } from '../dom/tree.js';
import type { Reader } from './reader.js';
import { isGenerated } from './stability.js';
import { withoutNumbers } from './words.js';

/** One run of text near an element. */
export interface Piece {
  text: string;
  /** How many ancestors with text of their own lie between, counted from 1. */
  reach: number;
  source: 'heading' | 'control' | 'typed' | 'text';
  precedes: boolean;
  /** It was typed or is marked as private, so only its hash may be kept. */
  isPrivate: boolean;
  /** A status, a tooltip, a drawing's label or a generated id, which may be another on the next run. */
  isPassing: boolean;
}

/** The record that an element belongs to: the text around it, up to where the next one like it begins. */
export interface Row {
  /** In document order. */
  pieces: Piece[];
  /** How many levels above the element it ends. */
  levels: number;
  /** The reach of the table row or list item, if it is in one. */
  itemReach?: number;
  /** The reach at which text begins that lies in a sibling of its own sort, and so may be the next record's. */
  siblingReach?: number;
}

const LEVEL_LIMIT = 12;
const PIECE_LIMIT = 24;
const RECORD_LIMIT = 12;
const NODE_LIMIT = 300;
const ITEM = 'tr, li, article, [role=row], [role=listitem], [role=treeitem]';
const CELL = 'td, th, [role$=cell], [role$=header]';

const PASSING = 'svg, output, [role=status], [role=alert], [role=tooltip], [role=timer], [role=progressbar]';
const RANDOM_ID = /\b(?=\w*\d\w*\d)(?=\w*[a-f])[\da-f]{8,}\b/;

export const HEADING = 'h1, h2, h3, h4, h5, h6, legend, caption, summary, [role=heading]';

/** Whether two siblings come from one template, as rows and cards do and the cells of a row do not. */
export function areRepeats(a: Element, b: Element, reader: Reader): boolean {
  if (a.localName !== b.localName || a.matches(CELL)) return false;
  if (a.matches(ITEM)) return b.matches(ITEM);
  const alike = (x: Element, y: Element): boolean =>
    x.localName === y.localName && reader.classesOf(x)[0] === reader.classesOf(y)[0];
  let [left, right] = [a, b];
  for (let depth = 0; depth < 4 && alike(left, right); depth++) {
    const [first, second] = [
      (left.shadowRoot ?? left).firstElementChild,
      (right.shadowRoot ?? right).firstElementChild,
    ];
    if (!first || !second) return false;
    if (left.shadowRoot || (first.nextElementSibling && second.nextElementSibling)) {
      return left.shadowRoot ? !left.firstChild : alike(first, second);
    }
    [left, right] = [first, second];
  }
  return false;
}

/** Thumbnails may have nothing but their file's name to tell them apart. */
export function imageName(image: Element): string {
  const file = /([\w-]+)\.\w{3,4}(\?|$)/.exec(image.getAttribute('src')?.slice(-200) ?? '')?.[1] ?? '';
  return image.getAttribute('alt')?.trim() || (isGenerated(file) ? '' : file);
}

export function rowOf(element: Element, reader: Reader): Row {
  const subject = reader.controlOf(element) ?? element;
  const label = withoutNumbers(reader.labelOf(subject));
  const [kind, classes] = [reader.kindOf(subject), reader.classesOf(subject).join()];
  const isPeer = (other: Element): boolean =>
    other !== subject &&
    other.localName === subject.localName &&
    other.getAttribute('type') === subject.getAttribute('type') &&
    reader.classesOf(other).join() === classes &&
    reader.kindOf(other) === kind &&
    withoutNumbers(reader.labelOf(other)) === label;

  const isOfOneSort = (a: Element, b: Element): boolean => {
    const [name] = reader.classesOf(a);
    return !!name && a.localName === b.localName && !a.matches(CELL) && name === reader.classesOf(b)[0];
  };

  const row: Row = { pieces: [], levels: 0 };
  let budget = NODE_LIMIT;
  let reach = 1;
  let found: Piece[] = [];
  let metPeer = false;
  let isEntry = false;

  const add = (text: string, holder: Element | undefined, source: Piece['source'], precedes: boolean): void =>
    void found.push({
      text,
      reach,
      source,
      precedes,
      isPrivate: source === 'typed' || reader.privateText.covers(holder),
      isPassing: !!holder?.closest(PASSING) || RANDOM_ID.test(text),
    });

  const collect = (node: Node, source: Piece['source'], precedes: boolean): boolean => {
    if (node.nodeType === 3 && node.previousSibling?.nodeType !== 3) {
      const text = reader.clean((node as Text).wholeText.slice(0, 2000));
      if (text) add(text, ownerOf(node), source, precedes);
    }
    if (!isElement(node) || isForeign(node)) return false;
    if (--budget < 0) return true;
    metPeer ||= isPeer(node);
    const tag = node.localName;
    if (tag === 'textarea' || tag === 'select' || tag === 'svg') return false;
    const alt = tag === 'img' && imageName(node);
    if (alt) add(reader.clean(alt), node, 'control', precedes);
    let inner = source;
    if (source === 'typed' || holdsValue(node)) inner = 'typed';
    else if (tag === 'button' || tag === 'ul' || node.getAttribute('role') === 'menu') inner = 'control';
    else if (/^h\d$/.test(tag)) inner = 'heading';
    return someChild(node, (child) => collect(child, inner, precedes));
  };

  let node = element;
  for (let level = 1; level <= LEVEL_LIMIT && row.pieces.length < PIECE_LIMIT && budget > 0; level++) {
    const parent = ownerOf(node);
    if (!parent || parent.localName === 'html' || holdsValue(parent)) break;
    const sides: Piece[][] = [];
    let repeated = false;
    for (const side of ['previousSibling', 'nextSibling'] as const) {
      const runs: Piece[][] = [];
      let repeats = 0;
      for (let other = node[side]; other && repeats < 3 && budget > 0; other = other[side]) {
        found = [];
        collect(other, 'text', side === 'previousSibling');
        if (isElement(other) && areRepeats(node, other, reader)) repeated = ++repeats > 0;
        else runs.push(found);
        if (row.pieces.length && isElement(other) && isOfOneSort(node, other)) row.siblingReach ??= reach;
        if (metPeer && repeated) break;
      }
      sides.push((side === 'previousSibling' ? runs.reverse() : runs).flat());
    }
    // A peer beside it in the same row, such as a second nameless icon, does not end the row.
    if (metPeer && (repeated || row.itemReach !== undefined || !parent.closest(ITEM))) break;
    metPeer = false;
    const [before = [], after = []] = sides;
    row.pieces = [...before, ...row.pieces, ...after];
    row.levels = level;
    if (before.length + after.length) reach++;
    // An entry of a nested list is not a field of the outer entry, nor is a page-long article a record.
    isEntry ||= repeated && node.matches(ITEM);
    const isRecord = row.pieces.length <= RECORD_LIMIT || parent.matches('tr, [role=row]');
    if (row.pieces.length && !isEntry && isRecord && parent.matches(ITEM)) row.itemReach ??= reach - 1;
    node = parent;
  }
  return row;
}
