// Reads what an outcome says of a page. The recorder and both stages run the same code.
import { composedClosest, lineage } from '../dom/composed.js';
import { controlOf, fieldOf, fieldValue, isChecked, isInput, isSelect, toggleOf } from '../dom/fields.js';
import { knownPrivate } from '../dom/known-private.js';
import { MAX_MESSAGE_LENGTH, MESSAGE } from '../dom/messages.js';
import { PRIVATE_SELECTOR } from '../dom/private-fields.js';
import type { Reading } from '../outcome/inputs.js';
import type { ControlQuery, ListView, PageQuery, PageView, Rows } from '../outcome/page-view.js';
import { asNumbers, hashOf, numbersIn, plainWords } from '../outcome/values.js';
import { isOnShow, NO_CONTENT, piecesIn, rootsOf, type Piece } from './text-pieces.js';

const ITEM = 'tr, li, article, [role=row], [role=listitem], [role=treeitem]';
const NO_RECORDS = 'nav, [role=menu], [role=menubar], [role=listbox], [role=tablist]';
const MAX_NEIGHBOURS = 15;
const MAX_NUMBERS = 2000;
const MAX_TEXTS = 2000;
const MAX_PARTS = 3;
const MAX_TEXT_LENGTH = 80;

/** A toast may be reworded, and says "Saved" whether or not that is so. A live list is no toast. */
function isContent(piece: Piece): boolean {
  if (!isOnShow(piece) || composedClosest(piece.holder, NO_CONTENT)) return false;
  const message = composedClosest(piece.holder, MESSAGE);
  const row = piece.holder.closest('tr, [role=row]');
  return !message || message.textContent.length > MAX_MESSAGE_LENGTH || (!!row && !row.contains(message));
}

function countOf(text: string, pieces: readonly Piece[]): number {
  const [words, numbers] = [plainWords(text), asNumbers(text)];
  const [first = ''] = words.split(' ');
  const starts = ({ text: own }: Piece, index: number): boolean => {
    if (numbers.length) return /\d/.test(own) && numbersIn(own).some((number) => numbers.includes(number));
    if (!own.normalize('NFKC').toLowerCase().includes(first)) return false;
    const start = plainWords(own);
    if (/(…|\.\.\.)\s*$/.test(own) && start.length > 5 && words.startsWith(start)) return true;
    // Markup may have split it.
    const following = pieces.slice(index, index + Math.min(words.length, 50)).map((piece) => piece.text);
    const at = ` ${plainWords(following.join(' '))} `.indexOf(` ${words} `);
    return at >= 0 && at < start.length;
  };
  return pieces.filter((piece, index) => starts(piece, index) && isContent(piece)).length;
}

const isAlike = (one: Element, other: Element | null): boolean =>
  one.localName === other?.localName && one.classList[0] === other.classList[0] && other.childElementCount > 1;

function rowAround(element: Element): Element | undefined {
  const line = composedClosest(element, NO_RECORDS) ? [] : lineage(element).slice(0, 8);
  const isCard = (node: Element): boolean =>
    node.childElementCount > 1 &&
    (isAlike(node, node.previousElementSibling) || isAlike(node, node.nextElementSibling));
  return line.find((node) => node.matches(ITEM)) ?? line.find(isCard);
}

const wordsOf = (row: Element): string =>
  piecesIn(row)
    .flatMap(({ text }) => plainWords(text).split(' '))
    .slice(0, 60)
    .map((word) => (/\d/.test(word) ? '#' : '') + hashOf(word))
    .join(' ');

/** A row whose name is being edited is still there. */
function readRows(names: readonly string[], roots: readonly ParentNode[], pieces: readonly Piece[]): Rows {
  const rows = new Map(names.map((name) => [name, new Set<Element>()]));
  const fields = roots.flatMap((root) => [...root.querySelectorAll('input')]).filter(({ type }) => type === 'text');
  for (const piece of names.length ? [...pieces, ...fields.map((holder) => ({ text: holder.value, holder }))] : []) {
    const named = piece.text.length <= MAX_MESSAGE_LENGTH && rows.get(hashOf(piece.text));
    const row = named && isContent(piece) && rowAround(piece.holder);
    if (row) named.add(row);
  }
  return Object.fromEntries(Array.from(rows, ([name, found]) => [name, Array.from(found, wordsOf)]));
}

/** Not what tells only a row's place. */
function idsIn(row: Element, shape = /./): string[] {
  const values = [row, ...row.querySelectorAll('*')]
    .slice(0, 100)
    .flatMap(({ attributes }) => [...attributes])
    .filter(
      ({ name }) => /^(id|href|value|(form)?action|data-|hx-|onclick|row-id)/.test(name) && !/index|pos/.test(name),
    )
    .flatMap(({ value }) => value.slice(0, 300).match(/[\w-]+/g) ?? []);
  return values
    .filter((value) => shape.test(value))
    .flatMap((value) => [value, ...(/(?<=^\D+[-_])\d+$/.exec(value) ?? [])])
    .map(hashOf);
}

/** The element's row among its neighbours. Undefined unless the row has this text. */
function readList(element: Element, key: string, isInRow?: boolean): ListView | undefined {
  const [row, name] = [rowAround(element), hashOf(key)];
  const pieces = row ? piecesIn(row) : [];
  const column = pieces.findIndex(({ text }) => hashOf(text) === name);
  // Buttons and tabs stand side by side too, and are no records.
  if (!row || column < 0 || !(isInRow || (row.matches(ITEM) && pieces.length > 1))) return undefined;
  const siblings = [...(row.parentNode?.children ?? [])].filter(({ localName }) => localName === row.localName);
  const at = siblings.indexOf(row);
  const nameOf = (other: Element): string => hashOf(piecesIn(other)[column]?.text ?? '');
  const others = siblings
    .slice(Math.max(0, at - MAX_NEIGHBOURS), at + MAX_NEIGHBOURS)
    .filter((other) => piecesIn(other)[column] && nameOf(other) !== name);
  // Without neighbours, nothing tells a word in its links from its id.
  const [own, theirs] = [
    new Set(idsIn(row, others.length ? /./ : /\d/)),
    new Set(others.flatMap((other) => idsIn(other))),
  ];
  const roots = rootsOf(element.ownerDocument);
  return {
    rows: readRows([name, ...others.map(nameOf)], roots, roots.flatMap(piecesIn)),
    ids: [name, ...[...own].filter((id) => !theirs.has(id))],
    otherIds: [...others.map(nameOf), ...[...theirs].filter((id) => !own.has(id))],
  };
}

function chosenIn(list: HTMLSelectElement, labels: readonly string[]): HTMLOptionElement[] {
  const isChosen = ({ label, value }: HTMLOptionElement): boolean =>
    labels.some((wanted) => wanted === value || plainWords(wanted) === plainWords(label));
  return [...list.options].filter(isChosen);
}

/** Hashes of the app's own values for a control, or for these options of a list. */
function codesOf(element: Element, labels: readonly string[]): string[] {
  const control = toggleOf(element) ?? controlOf(element.closest('[role=option]') ?? element);
  const isFixed = isInput(control) ? /^(checkbox|radio)$/.test(control.type) : control.localName !== 'button';
  const values = isSelect(control)
    ? chosenIn(control, labels).flatMap(({ label, value }) => [label, value])
    : [isFixed && control.getAttribute('value'), control.getAttribute('data-value')];
  return values.flatMap((value) => (value ? hashOf(value) : []));
}

function holdsAlready(element: Element, { texts, checked }: ControlQuery): boolean {
  if (checked !== undefined) return isChecked(element) === checked;
  const control = fieldOf(element);
  if (isSelect(control)) return chosenIn(control, texts).every(({ selected }) => selected);
  return element.ariaSelected === 'true' || texts.includes(fieldValue(control) ?? '');
}

function numbersOn(document: Document): number[] {
  const pieces = rootsOf(document)
    .flatMap(piecesIn)
    .filter((piece) => /\d/.test(piece.text) && isOnShow(piece));
  return pieces.slice(0, MAX_NUMBERS).flatMap(({ text }) => numbersIn(text));
}

/** Just before a step acts on the element. */
export const readControl = (element: Element, query: ControlQuery): Reading => ({
  codes: codesOf(element, query.texts),
  unchanged: holdsAlready(element, query),
  list: query.rowKey ? readList(element, query.rowKey, query.isInRow) : undefined,
  numbers: query.numbers ? numbersOn(element.ownerDocument) : undefined,
});

/** Each with the name of its list box, so that a move from one to another is a change. */
const listedOptions = (roots: readonly ParentNode[]): string[] =>
  roots
    .flatMap((root) => [...root.querySelectorAll('select')])
    .filter((list) => (list.multiple || list.size > 1) && list.checkVisibility() && !list.closest(PRIVATE_SELECTOR))
    .flatMap(({ name, id, options }) => [...options].slice(0, MAX_TEXTS).map(({ label }) => `${name || id} ${label}`));

/** What steppers and pickers hold, as `=` and a hash. */
const heldValues = (roots: readonly ParentNode[]): string[] =>
  roots
    .flatMap((root) => [...root.querySelectorAll('input:is([type=number], [role=spinbutton], [readonly])')])
    .filter((field) => field.checkVisibility() && !knownPrivate.kindOf(field) && !field.closest(PRIVATE_SELECTOR))
    .flatMap((field) => (/^-?[\d.,]{1,5}$/.test(fieldValue(field) ?? '') ? `=${hashOf(fieldValue(field) ?? '')}` : []));

/** Other markup cuts a text such as "June 2024" into other pieces. */
function recut({ text, holder }: Piece): string[] {
  const words = text.trim().split(/\s+/);
  const parent = holder.parentElement;
  const isFirst = parent && parent.childElementCount <= MAX_PARTS && parent.firstElementChild === holder;
  const whole = isFirst && parent.textContent.length <= MAX_TEXT_LENGTH ? piecesIn(parent).filter(isOnShow) : [];
  return [
    ...(words.length > 1 && words.length <= MAX_PARTS ? words : []),
    ...(whole.length > 1 ? [whole.map((piece) => piece.text).join(' ')] : []),
  ];
}

export function readPage({ document }: Window, { typed, rows, texts }: PageQuery): PageView {
  const roots = rootsOf(document);
  const pieces = roots.flatMap(piecesIn);
  const isShort = ({ text }: Piece): boolean => text.trim().length <= MAX_TEXT_LENGTH && /[\p{L}\p{N}]/u.test(text);
  const isTold = (piece: Piece): boolean =>
    isShort(piece) && isOnShow(piece) && !piece.holder.closest(`${NO_CONTENT}, ${PRIVATE_SELECTOR}`);
  return {
    counts: Object.fromEntries(typed.map((text) => [text, countOf(text, pieces)])),
    rows: readRows(rows, roots, pieces),
    ...(texts &&
      pieces.length <= MAX_TEXTS && {
        texts: pieces
          .filter(isTold)
          .flatMap((piece) => (texts === 'in any cut' ? [piece.text, ...recut(piece)] : piece.text))
          .concat(listedOptions(roots))
          .map(hashOf)
          .concat(heldValues(roots)),
      }),
  };
}
