import { isElement } from '../dom/composed.js';
import { nameOf } from '../dom/name.js';
import { roleOf } from '../dom/role.js';
import { holdsValue, squash, visibleTextOf } from '../dom/text.js';
import { isForeign, isRendered, ownerOf } from '../dom/tree.js';
import type { Context } from '../model/fingerprint.js';
import type { Reader } from './reader.js';
import { areRepeats, HEADING, type Row } from './row.js';
import { isGenerated } from './stability.js';
import { codeWordsOf, hashedSet, wordsOf } from './words.js';

const DEPTH_LIMIT = 25;
export const PATH_LIMIT = 12;
const LANDMARK = 'nav, header, footer, aside, dialog, [role$=dialog], [role^=menu], [role=listbox], [role=navigation]';
export const NAMED_GROUP =
  ':is([aria-label], [aria-labelledby]):is(form, section, dialog, [role$=dialog], [role$=group], [role=region], [role=tabpanel], [role=grid])';

function ancestorsOf(element: Element): Element[] {
  const found: Element[] = [];
  for (let node = ownerOf(element); node && found.length < DEPTH_LIMIT; node = ownerOf(node)) {
    if (node.localName === 'body' || node.localName === 'html') break;
    found.push(node);
  }
  return found;
}

export const pathOf = (element: Element): string =>
  ancestorsOf(element)
    .slice(0, PATH_LIMIT)
    .map((node) => node.localName.slice(0, 24))
    .join(' ');

function ancestorWords(element: Element, reader: Reader): string[] {
  return ancestorsOf(element).flatMap((node) => {
    const id = node.getAttribute('id') ?? '';
    const names = [
      /^(div|span)$/.test(node.localName) ? '' : node.localName,
      node.getAttribute('role') ?? '',
      isGenerated(id) ? '' : reader.redact(id),
      ...reader.testIds.map((name) => reader.redact(node.getAttribute(name) ?? '')),
      ...reader.classesOf(node).slice(0, 3),
    ];
    return names.flatMap(codeWordsOf);
  });
}

/** The heading that a sibling is, or holds as a card's header does. */
function headingIn(sibling: Element): Element | undefined {
  if (sibling.matches(HEADING)) return sibling;
  if (sibling.childElementCount > 6 || sibling.matches('nav, aside')) return undefined;
  const heading = sibling.querySelector(HEADING);
  return heading && visibleTextOf(sibling).length <= visibleTextOf(heading).length + 60 ? heading : undefined;
}

/** Long numbers in a heading or a caption are state, and would change the hash. */
function storable(text: string, holder: Element | undefined, { privateText }: Reader): string {
  return privateText.covers(holder) ? privateText.mask(squash(text).replace(/\d{2,}/g, '#')) : text;
}

const titleOf = (element: Element, reader: Reader): string =>
  storable(visibleTextOf(element, reader.privateText.conceal), element, reader);

function sectionOf(element: Element, reader: Reader): string {
  const shown = isRendered(element);
  for (const node of [element, ...ancestorsOf(element)]) {
    if (node !== element && node.matches(NAMED_GROUP))
      return storable(nameOf(node, reader.labelsOf, reader.privateText.conceal), node, reader);
    if (node.matches(LANDMARK)) break;
    let sibling = node.previousElementSibling;
    for (let count = 0; sibling && count < 30; count++, sibling = sibling.previousElementSibling) {
      if (isForeign(sibling)) continue;
      if (areRepeats(node, sibling, reader)) {
        // Far down a list, the heading above it is still the same one.
        const first: Element | null | undefined = node.parentElement?.firstElementChild;
        if (count > 20 && first && first !== sibling) sibling = first.nextElementSibling ?? sibling;
        continue;
      }
      const heading = headingIn(sibling);
      if (heading && (!shown || isRendered(heading))) return titleOf(heading, reader);
    }
  }
  return '';
}

export const isDay = (text: string | undefined): boolean => /^([12]?\d|3[01])$/.test(text ?? '');

/** The title of the calendar that a day is in: a short text with a year, above the days. */
function monthOf(element: Element): string | undefined {
  for (const node of ancestorsOf(element).slice(0, 8)) {
    for (const header of new Set([node.previousElementSibling, node.parentElement?.firstElementChild])) {
      const text = header && header !== node && !header.matches('tr, td, [role=row]') ? visibleTextOf(header) : '';
      // "May 2024", or "2024年5月".
      const title = text.length < 80 && /\p{L}+\.? ?(19|20)\d\d(?!\d)|(?<!\d)(19|20)\d\d ?\p{L}+ ?\d{0,2}/u.exec(text);
      if (title) return title[0];
    }
  }
  return undefined;
}

/** The nearest texts on one side, in reading order from the element outwards. */
function textsBeside(element: Element, forwards: boolean, count: number, levels: number): Text[] {
  const [next, first] = forwards
    ? (['nextSibling', 'firstChild'] as const)
    : (['previousSibling', 'lastChild'] as const);
  const found: Text[] = [];
  let budget = 80;
  const visit = (start: Node | null): void => {
    for (let node = start; node && found.length < count && budget > 0; node = node[next]) {
      if (node.nodeType === 3 && /\S/.test((node as Text).data)) found.push(node as Text);
      if (!isElement(node) || isForeign(node) || holdsValue(node) || node.localName === 'svg') continue;
      budget--;
      visit(node[first] ?? node.shadowRoot?.[first] ?? null);
    }
  };
  for (const node of [element, ...ancestorsOf(element)].slice(0, levels)) visit(node[next]);
  return found;
}

export function columnHeader(element: Element): string | undefined {
  const cell = element.closest('td, [role=cell], [role=gridcell]');
  const table = cell?.closest('table, [role=table], [role$=grid]');
  const header = table?.querySelector('tr, [role=row]')?.querySelector('th:not([scope=row]), [role=columnheader]');
  if (!cell?.parentElement || !header?.parentElement || header.parentElement === cell.parentElement) return undefined;
  if (header.parentElement.querySelector('td') && !header.closest('thead')) return undefined;
  const column = cell.getAttribute('aria-colindex');
  const headers = [...header.parentElement.children];
  const match = column
    ? headers.find((other) => other.getAttribute('aria-colindex') === column)
    : headers[[...cell.parentElement.children].indexOf(cell)];
  return match ? visibleTextOf(match) : '';
}

function hasFieldBetween(text: Text, element: Element): boolean {
  const walker = element.ownerDocument.createTreeWalker(element.getRootNode(), 1);
  walker.currentNode = text;
  for (let count = 0; count < 80 && walker.nextNode() && walker.currentNode !== element; count++) {
    if ((walker.currentNode as Element).matches('input:not([type=hidden]), select, textarea')) return true;
  }
  return false;
}

/** For a text that merely precedes the element, gives its node. */
function captionOf(element: Element, reader: Reader): string | Text {
  const column = columnHeader(element);
  if (column !== undefined) return column;
  const kind = reader.kindOf(element);
  const subject = reader.controlOf(element) ?? element;
  if (kind === 'plain' && !roleOf(element)?.startsWith('head') && element.childElementCount > 1) {
    const heading = element.querySelector(HEADING);
    if (heading) return titleOf(heading, reader);
  }
  // A box is followed by its text, if that is within the smallest wrapper that has any.
  const wrapper =
    kind === 'toggle'
      ? ancestorsOf(subject)
          .slice(0, 3)
          .find((node) => reader.textOf(node))
      : undefined;
  const follows = wrapper && textsBeside(subject, true, 1, 3).find((node) => wrapper.contains(node));
  const text = follows || textsBeside(subject, false, 1, 7)[0];
  // Another control's text introduces nothing.
  return text?.parentElement && (follows || reader.kindOf(text.parentElement) === 'plain')
    ? follows
      ? storable(text.data, text.parentElement, reader)
      : text
    : '';
}

/** Where an element stands. The row's key is chosen apart, since it depends on the other rows. */
export function readContext(element: Element, row: Row, reader: Reader): Context {
  const subject = reader.controlOf(element) ?? element;
  const beside = (forwards: boolean): string => {
    const texts = textsBeside(subject, forwards, 2, DEPTH_LIMIT)
      .filter((node) => !reader.privateText.covers(ownerOf(node)))
      .map((node) => reader.clean(node.data.slice(0, 2000)));
    return hashedSet(
      texts.flatMap((text) => wordsOf(text).slice(0, 4)),
      8,
    );
  };
  const caption = captionOf(element, reader);
  const nearestFirst = row.pieces
    .filter(({ source, isPrivate }) => source === 'text' && !isPrivate)
    .sort((a, b) => a.reach - b.reach);
  return {
    caption: reader.clean(
      typeof caption === 'string'
        ? caption.slice(0, 2000)
        : storable(caption.data.slice(0, 2000), ownerOf(caption), reader),
    ),
    captionIsShared:
      typeof caption !== 'string' &&
      caption.getRootNode() === subject.getRootNode() &&
      hasFieldBetween(caption, subject),
    section: reader.clean((isDay(reader.textOf(element)) && monthOf(element)) || sectionOf(element, reader)),
    rowWords: hashedSet(
      nearestFirst.flatMap((piece) => wordsOf(piece.text)),
      12,
    ),
    before: beside(false),
    after: beside(true),
    ancestors: hashedSet(ancestorWords(subject, reader), 20),
    path: pathOf(element),
  };
}
