// The things that a person sees beside an element: controls, icons and texts, whatever markup holds them.
import { composedParent, isElement, styleOf } from '../dom/composed.js';
import { hasHand } from '../dom/controls.js';
import { holdsValue } from '../dom/text.js';
import { isForeign, isRendered, ownerOf, someChild } from '../dom/tree.js';
import type { Fingerprint, Identity, Kind } from '../model/fingerprint.js';
import { wrapsControl } from './kind.js';
import { glyphOf } from './looks.js';
import { labelOf, type Reader } from './reader.js';
import { codeWordsOf, hash, listOf, wordsOf } from './words.js';

/** `w`ords, a `f`ield, a `t`ick, or something to `p`ress. */
export type Sort = 'w' | 'f' | 't' | 'p';

/** All but `sort` is hashed. */
export interface Member {
  sort: Sort;
  markup: string;
  label: string[];
  /** The words in its markup that the others lack. */
  code: string[];
}

/** Each side is nearest first. One that is shorter than was asked for ends where the page or the popup does. */
export interface Group {
  before: Member[];
  after: Member[];
  /** How many controls and icons the element itself holds. */
  holds: number;
  own: Member;
}

/** How many members are remembered on either side. */
export const GROUP_REACH = 4;
const NODE_LIMIT = 150;
const LINE_LIMIT = 12;
const WORD_LIMIT = 3;
export const MAX_ICON_PX = 64;

type Thing = Element | Text;

const short = (text: string): string => hash(text).slice(-3);

export const sortOf = (kind: Kind | undefined): Sort =>
  kind === 'toggle' ? 't' : /^(text|choice|range|file)$/.test(kind ?? '') ? 'f' : 'p';

export const markupOf = ({ tag, classes, icon, drawing }: Identity): string =>
  short([tag, classes, icon, drawing].join());

function childrenOf(element: Element): Node[] {
  const children: Node[] = [];
  someChild(element, (child) => {
    if (isElement(child) ? !isForeign(child) : child.nodeType === 3 && /\S/.test((child as Text).data))
      children.push(child);
    return children.length > NODE_LIMIT;
  });
  if (children.length < 2 || children.length > LINE_LIMIT || !children.every(isElement)) return children;
  // Floats and absolute positions put the elements of one line in another order than the markup's.
  const placed = children.map((child) => ({ child, box: child.getBoundingClientRect() }));
  const drawn = placed.filter(({ box }) => box.width && box.height);
  const isLine = Math.max(...drawn.map(({ box }) => box.top)) < Math.min(...drawn.map(({ box }) => box.bottom));
  if (!isLine) return children;
  const inOrder = drawn.toSorted((a, b) => a.box.left + a.box.right - b.box.left - b.box.right);
  return placed.map((one) => (drawn.includes(one) ? (inOrder.shift() ?? one) : one).child);
}

function isIcon(element: Element): boolean {
  const isImage = /^(svg|img)$/.test(element.localName);
  if (!isImage && (element.shadowRoot ?? element).firstChild) return false;
  const { width, height } = element.getBoundingClientRect();
  if (!width || !height) return false;
  return isImage || (Math.max(width, height) <= MAX_ICON_PX && (hasHand(element) || !!glyphOf(element)));
}

function areStacked(a: Element, b: Element): boolean {
  const [p, q] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
  const isCentredIn = (inner: DOMRect, outer: DOMRect): boolean =>
    Math.abs(inner.left + inner.right - outer.left - outer.right) < outer.width &&
    Math.abs(inner.top + inner.bottom - outer.top - outer.bottom) < outer.height;
  return isCentredIn(p, q) && isCentredIn(q, p);
}

/** Gathers things in one direction, from the element outwards. */
class Side {
  readonly things: Thing[] = [];
  #budget = NODE_LIMIT;

  constructor(
    readonly subject: Element,
    readonly forwards: boolean,
    readonly reach: number,
    readonly reader: Reader,
  ) {}

  get isFull(): boolean {
    return this.things.length >= this.reach || this.#budget <= 0;
  }

  /** A drawn tick, a ripple and the input under them are one thing. */
  #add(element: Element): void {
    const last = this.things.at(-1) ?? this.subject;
    if (this.things.includes(element) || element === this.reader.controlOf(this.subject)) return;
    if (!isElement(last) || !areStacked(last, element)) this.things.push(element);
    else if (last !== this.subject && this.reader.controlOf(element)) this.things.splice(-1, 1, element);
  }

  visit(node: Node): void {
    if (this.isFull) return;
    if (!isElement(node))
      return void (node.nodeType === 3 && /\S/.test((node as Text).data) && this.things.push(node as Text));
    this.#budget--;
    if (isForeign(node) || !isRendered(node)) return;
    const control = this.reader.controlOf(node);
    const isWhole = node.localName === 'label' || holdsValue(node) || !wrapsControl(node);
    if (control && isWhole && (control === node || node.localName === 'label')) this.#add(control);
    else if (isIcon(node)) this.#add(node);
    else for (const child of this.forwards ? childrenOf(node) : childrenOf(node).reverse()) this.visit(child);
  }

  visitSiblings(node: Element, parent: Element): void {
    const isPlain = parent.childElementCount > LINE_LIMIT && parent === node.parentNode;
    if (isPlain) {
      const next = this.forwards ? 'nextSibling' : 'previousSibling';
      for (let other = node[next]; other && !this.isFull; other = other[next]) this.visit(other);
      return;
    }
    const all = this.forwards ? childrenOf(parent) : childrenOf(parent).reverse();
    for (const other of all.slice(all.indexOf(node) + 1)) this.visit(other);
  }
}

function describe(thing: Thing, reader: Reader): Member {
  const element = isElement(thing) ? thing : (ownerOf(thing) as Element);
  const hashed = (text: string): string[] =>
    reader.privateText.covers(element) ? [] : wordsOf(text).slice(0, WORD_LIMIT).map(short);
  if (!isElement(thing)) {
    const markup = markupOf({ tag: element.localName, classes: reader.classesOf(element).join() });
    const isTyped = !!element.closest('[contenteditable]');
    return { sort: 'w', markup, label: isTyped ? [] : hashed(reader.clean(thing.data.slice(0, 2000))), code: [] };
  }
  const identity = reader.identityOf(thing);
  const { kind, icon = '', classes = '', attributes: { id = '', name = '' } = {} } = identity;
  // The class that says what a bare icon does is often its parent's.
  const parent = kind === 'plain' && thing.parentElement?.childElementCount === 1 ? thing.parentElement : undefined;
  const code = [icon, classes, id, name, ...(parent ? reader.classesOf(parent) : [])].flatMap(codeWordsOf);
  return {
    sort: sortOf(kind),
    markup: markupOf(identity),
    label: hashed(labelOf(identity)),
    code: [...new Set(code)].map(short),
  };
}

export function readGroup(element: Element, reader: Reader, reach = GROUP_REACH): Group {
  const control = reader.controlOf(element);
  // A styled box stands where its label does.
  const label = control && control !== element ? element.closest('label') : null;
  const subject = label ?? control ?? element;
  const sides = [false, true].map((forwards) => new Side(subject, forwards, reach, reader));
  for (let node = subject, parent = composedParent(node); parent; parent = composedParent((node = parent))) {
    const open = sides.filter(({ isFull }) => !isFull);
    if (!open.length || node.localName === 'body') break;
    const isPopup = sides.flatMap(({ things }) => things).length > 1 && /fixed|absolute/.test(styleOf(node).position);
    if (isPopup) break;
    for (const side of open) side.visitSiblings(node, parent);
  }
  const inside = new Side(element.ownerDocument.documentElement, true, LINE_LIMIT, reader);
  if (!control) inside.visit(element);

  const [before = [], after = []] = sides.map(({ things }) => things.map((thing) => describe(thing, reader)));
  const own = describe(control ?? element, reader);
  const all = [...before, ...after, own].flatMap(({ code }) => code);
  for (const member of [...before, ...after, own])
    member.code = member.code.filter((word) => all.indexOf(word) === all.lastIndexOf(word));
  return { before, after, own, holds: inside.things.filter(isElement).length };
}

export function storedGroup({ before, after }: Group): Fingerprint['group'] {
  const write = ({ sort, markup, label, code }: Member): string =>
    `${sort}${markup}:${label.join('')}:${code.slice(0, WORD_LIMIT).join('')}`;
  return { before: before.map(write).join(' '), after: after.map(write).join(' ') };
}

export function storedMembers(side: string | undefined): Member[] {
  return listOf(side)
    .slice(0, GROUP_REACH)
    .map((member) => {
      const [head = '', label = '', code = ''] = member.split(':');
      const split = (hashes: string): string[] => hashes.match(/.../g) ?? [];
      return { sort: head[0] as Sort, markup: head.slice(1), label: split(label), code: split(code) };
    });
}
