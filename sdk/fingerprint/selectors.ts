import { finder } from '@medv/finder';

import { squash } from '../dom/text.js';
import { hostOf, isRendered, rootOf } from '../dom/tree.js';
import type { Context, Identity, Selector } from '../model/fingerprint.js';
import { MASK } from '../secrets/redactor.js';
import { TEXT_LIMIT, type Reader } from './reader.js';
import { isStableId } from './stability.js';

const FINDER_CHECKS = 12;
const HTML = 'http://www.w3.org/1999/xhtml';

export const cssString = (text: string): string =>
  `"${text.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, (end) => `\\${end.charCodeAt(0).toString(16)} `)}"`;

/** XPath 1.0 has no escapes, so a text with both kinds of quote is put together from pieces. */
export function xpathString(text: string): string {
  if (!text.includes('"')) return `"${text}"`;
  return text.includes("'") ? `concat("${text.replaceAll('"', `", '"', "`)}")` : `'${text}'`;
}

/** What a CSS or XPath selector matches under a root. One that the browser cannot parse matches nothing. */
export function select({ kind, value }: Selector, root: Document | ShadowRoot): Element[] {
  try {
    if (kind !== 'xpath') return kind === 'role' ? [] : [...root.querySelectorAll(value)];
    // A shadow root cannot be the context of an XPath, so paths in one start from any of its children.
    const start = root.ownerDocument ? root.firstElementChild : root;
    if (!start) return [];
    const result = (root.ownerDocument ?? root).evaluate(root.ownerDocument ? `..${value}` : value, start, null, 7);
    const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
    return nodes.filter((node): node is Element => node?.nodeType === 1);
  } catch {
    return [];
  }
}

function isUnique(selector: Selector, element: Element): boolean {
  const matches = select(selector, rootOf(element));
  return matches.length === 1 && matches[0] === element;
}

/** Tries the XPath from the row's text inside the element's own row, since a search of a whole page takes long. */
export function reachesFromRow({ value }: Selector, element: Element): boolean {
  const steps = value.slice(value.lastIndexOf('/ancestor::') + 1).split('/').length;
  let row: Element | null = element;
  for (let step = 1; row && step < steps; step++) row = row.parentElement;
  try {
    return !!row && element.ownerDocument.evaluate(`.${value}`, row, null, 9).singleNodeValue === element;
  } catch {
    return false;
  }
}

function placeOf(element: Element): number {
  let place = 1;
  for (let other = element.previousElementSibling; other; other = other.previousElementSibling) {
    if (other.localName === element.localName) place++;
  }
  return place;
}

const xpathTag = ({ namespaceURI, localName }: Element): string =>
  namespaceURI === HTML && /^[a-z][\w-]*$/.test(localName) ? localName : `*[local-name()=${xpathString(localName)}]`;

function xpathFrom(top: Element | null, element: Element): string {
  let path = '';
  for (let node: Element | null = element; node && node !== top; node = node.parentElement) {
    path = `/${xpathTag(node)}[${placeOf(node)}]${path}`;
  }
  return path;
}

/** A test id or a stable id that only this element has. */
function anchorsOf(element: Element, reader: Reader): Selector[] {
  const safe = (value: string | null): value is string =>
    !!value && value.length <= TEXT_LIMIT && reader.redact(value) === value;
  const anchors = reader.testIds.flatMap((name): Selector[] => {
    const value = element.getAttribute(name);
    return safe(value) ? [{ kind: 'testId', value: `[${CSS.escape(name)}=${cssString(value)}]` }] : [];
  });
  const id = element.getAttribute('id');
  if (safe(id) && isStableId(id)) anchors.push({ kind: 'id', value: `#${CSS.escape(id)}` });
  return anchors.filter((anchor) => isUnique(anchor, element));
}

function cssByPlace(element: Element, reader: Reader): string {
  const steps: string[] = [];
  for (let node: Element | null = element; node; node = node.parentElement) {
    const [anchor] = anchorsOf(node, reader);
    const isBody = node === node.ownerDocument.body;
    steps.unshift(anchor?.value ?? (isBody ? 'body' : `${CSS.escape(node.localName)}:nth-of-type(${placeOf(node)})`));
    if (anchor || isBody) return steps.join(' > ');
  }
  return (hostOf(element) ? ':host > ' : '') + steps.join(' > ');
}

/** A short selector from meaningful names, if there is one that does not count siblings. */
function cssByMeaning(element: Element, reader: Reader): string | undefined {
  const safe = (value: string): boolean => value.length <= 60 && reader.redact(value) === value;
  let classes = 0;
  try {
    const css = finder(element, {
      root: hostOf(element) ? (rootOf(element) as unknown as Element) : element.ownerDocument.documentElement,
      idName: (id) => isStableId(id) && safe(id),
      // finder tries every combination over three levels, so it is offered few names.
      className: (name) => safe(name) && reader.isMeaningfulClass(name) && classes++ < 8,
      attr: (name, value) => /^(name|type)$/.test(name) && /^[\w[\].-]+$/.test(value) && safe(value),
      seedMinLength: 2,
      optimizedMinLength: 4,
      maxNumberOfPathChecks: FINDER_CHECKS,
      timeoutMs: Infinity,
    });
    return !css.includes(':nth-') && /[#.[]/.test(css) && isUnique({ kind: 'css', value: css }, element)
      ? css
      : undefined;
  } catch {
    // finder throws where nothing is unique, and overflows the stack on some pages.
    return undefined;
  }
}

function byRole(element: Element, { role, name, text, part }: Identity): Selector[] {
  if (!role || !name || part || name.length >= TEXT_LIMIT - 1 || name.includes(MASK)) return [];
  // Other tools leave text that CSS hides out of the name.
  const shown = name === text && isRendered(element) ? (element as Partial<HTMLElement>).innerText : undefined;
  if (shown && squash(shown).toLowerCase() !== name.toLowerCase()) return [];
  return [{ kind: 'role', value: `${role}[name=${JSON.stringify(name)}]` }];
}

/** From the row that holds the key text, so that it survives sorting. */
function byRow(element: Element, { row }: Context): Selector[] {
  if (!row) return [];
  let top = element.parentElement;
  for (let level = 0; top && level < 12 && !squash(top.textContent).includes(row); level++) top = top.parentElement;
  if (!top) return [];
  const value = `//text()[normalize-space()=${xpathString(row)}]/ancestor::${xpathTag(top)}[1]${xpathFrom(top, element)}`;
  const selector: Selector = { kind: 'xpath', value };
  // Searching every text of a long page is slow, and needless where the page has this one only once.
  const all = hostOf(element) ? '' : element.ownerDocument.documentElement.textContent;
  const isOnlyMention = all.includes(row) && all.indexOf(row) === all.lastIndexOf(row);
  return (isOnlyMention ? reachesFromRow(selector, element) : isUnique(selector, element)) ? [selector] : [];
}

/** Selectors that match only this element, best first. `isOnlyOne`: nothing else has its text. */
export function selectorsFor(
  element: Element,
  {
    identity,
    context,
    isOnlyOne,
    isOnlyField,
  }: { identity: Identity; context: Context; isOnlyOne: boolean; isOnlyField: boolean },
  reader: Reader,
): Selector[] {
  const anchors = anchorsOf(element, reader);
  const meaningful = anchors.length || (context.rowKey && !isOnlyOne) ? undefined : cssByMeaning(element, reader);
  const css = (value: string | undefined): Selector[] => (value ? [{ kind: 'css', value }] : []);
  return [
    ...anchors,
    ...(isOnlyOne ? byRole(element, identity) : []),
    ...css(meaningful),
    ...byRow(element, context),
    ...css(anchors.length || meaningful ? undefined : cssByPlace(element, reader)),
    // For the exports. Not first, since the healer would then take the text alone for proof.
    ...(!isOnlyOne && isOnlyField ? byRole(element, identity) : []),
    { kind: 'xpath', value: xpathFrom(null, element) },
  ];
}

export function hostSelectors(element: Element, reader: Reader): string[] {
  const host = hostOf(element);
  return host ? [...hostSelectors(host, reader), cssByPlace(host, reader)] : [];
}
