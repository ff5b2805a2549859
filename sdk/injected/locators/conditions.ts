// A locator may find nothing because the app is in another state, and then no heal may hide that.
import { composedContains, deepElements, lineage } from '../../dom/composed.js';
import { nameOf } from '../../dom/name.js';
import { squash, visibleTextOf } from '../../dom/text.js';
import { pathOf } from '../../fingerprint/context.js';
import { isState, meaningfulClasses } from '../../fingerprint/stability.js';
import { listOf } from '../../fingerprint/words.js';
import type { Conditions, Sighting, Word } from './wire.js';

/** A fingerprint keeps these as part of an element's looks. In an assertion they are what it asserts. */
const VERDICT = /^(success(ful)?|error|danger|warn(ing)?|fail(ed|ure)?|done|completed?|ok)$/;
/** An action may wait for one of these. Other attributes are more likely to name its element, and to be renamed. */
const PASSING_STATE = /^:|^\[(aria-(busy|checked|disabled|expanded|pressed|selected)|data-stat(e|us)|open)\b/;
const LABELS = ['placeholder', 'title', 'alt', 'aria-label'];

const partsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z]+/g) ?? [];

/** The words of a class that tell a state: `selected` in `Mui-selected`. */
export function stateWordsOf(name: string): string[] {
  const parts = partsOf(name);
  return /^(is|has)$/.test(parts[0] ?? '')
    ? parts.slice(1)
    : parts.filter((part) => isState(part) || VERDICT.test(part));
}

function says(text: string, { text: wanted, flags }: Word): boolean {
  if (flags !== undefined) return new RegExp(wanted, flags).test(squash(text));
  return squash(text).toLowerCase().includes(squash(wanted).toLowerCase());
}

function saysItself(element: Element, word: Word): boolean {
  const value = element.matches('input[type=button], input[type=submit]') ? ['value'] : [];
  const labels = [...LABELS, ...value].map((name) => element.getAttribute(name) ?? '');
  return [element.textContent, visibleTextOf(element), nameOf(element), ...labels].some((text) => says(text, word));
}

const holderOf = (element: Element, word: Word): Element | undefined =>
  lineage(element).find((node) => saysItself(node, word));

function reachOf(element: Element, word: Word): number {
  const holder = holderOf(element, word);
  return holder === element ? 0 : holder ? Math.max(1, squash(holder.textContent).length) : -1;
}

function orderOf(element: Element, position: 'start' | 'end'): number {
  const path = pathOf(element);
  const alike = [...deepElements(element.ownerDocument)].filter(
    (other) => other.localName === element.localName && pathOf(other) === path,
  );
  return (position === 'end' ? alike.reverse() : alike).indexOf(element);
}

/** What `unmetCondition` will need to know about the element of today. */
export const measure = (element: Element, { words, position }: Conditions): Omit<Sighting, 'fingerprint'> => ({
  ...(words.length && { reach: words.map((word) => reachOf(element, word)) }),
  ...(position && { order: orderOf(element, position) }),
});

/** Whether the word still stands in the element's own row or card, and not in a neighbour's. */
function isStillNear(element: Element, word: Word, reach: number): boolean {
  const holder = holderOf(element, word);
  if (!holder || squash(holder.textContent).length > reach * 2 + 40) return false;
  const row = lineage(element).find((node) => node.parentElement === holder);
  const isPeer = (node: Element): boolean =>
    node.localName === element.localName && node.className === element.className;
  const isOtherRow = (other: Element): boolean =>
    !composedContains(other, element) &&
    other.localName === row?.localName &&
    says(other.textContent, word) &&
    [other, ...other.querySelectorAll('*')].some(isPeer);
  return ![...holder.children].some(isOtherRow);
}

function isStyled(name: string, page: Document): boolean {
  const pattern = new RegExp(`\\.${CSS.escape(name).replace(/\\/g, '\\\\')}(?![\\w-])`);
  const inSheet = (sheet: CSSStyleSheet): boolean => {
    try {
      return [...sheet.cssRules].some((rule) => pattern.test(rule.cssText));
    } catch {
      // A sheet from another origin cannot be read.
      return false;
    }
  };
  return [...page.styleSheets, ...page.adoptedStyleSheets].some(inSheet);
}

/** A class that was renamed is gone from the app. One that the app still knows was taken off this element. */
function isLost(name: string, element: Element, { fingerprint }: Sighting, isCheck: boolean): boolean {
  const around = lineage(element);
  if (around.some((node) => node.classList.contains(name))) return false;
  // `show-details` names a button, and `btn-success` is its colour. An action waits only for a class that is nothing but a state.
  const isOnlyState = /^(is|has)[-_A-Z]|--[a-z]+$|^-?[a-z]+-?$/.test(name) && !VERDICT.test(name);
  const states = isCheck || isOnlyState ? stateWordsOf(name) : [];
  if (states.length) {
    const shows = (node: Element, state: string): boolean =>
      [...node.classList].some((one) => partsOf(one).includes(state)) ||
      node.matches(`[aria-${state}=true], [data-state=${state}]`);
    // Further up, `active` is as likely to be said of a whole panel.
    const near = isCheck ? around.slice(0, 2) : around;
    return !states.every((state) => near.some((node) => shows(node, state)));
  }
  if (!isCheck) return false;
  const [had, has] = [listOf(fingerprint.classes), meaningfulClasses(element.getAttribute('class') ?? '')];
  const wasOnlyDropped = had.includes(name) && has.length > 0 && has.every((one) => had.includes(one));
  const page = element.ownerDocument;
  return wasOnlyDropped || page.getElementsByClassName(name).length > 0 || isStyled(name, page);
}

function holdsState(element: Element, css: string): boolean {
  try {
    return lineage(element).some((node) => node.matches(css));
  } catch {
    return false;
  }
}

/** Why the element does not do for the locator. An action needs the right row and state; a check needs all that its locator says. */
export function unmetCondition(
  element: Element,
  { words, classes, states, position, opaque }: Conditions,
  learned: Sighting,
  isCheck: boolean,
): string | undefined {
  const missing = words.find((word, index) => {
    const reach = learned.reach?.[index] ?? -1;
    if (reach > 0) return !isStillNear(element, word, reach);
    // The healer judges the wording of what is acted on.
    return isCheck && !saysItself(element, word);
  });
  if (missing) return `the locator asks for the text ${JSON.stringify(missing.text)}, which is not there`;
  if (isCheck && opaque) return `${opaque} may be what the test asserts`;
  const state = states.find((css) => (isCheck || PASSING_STATE.test(css)) && !holdsState(element, css));
  if (state) return `the locator asks for ${state}, which does not hold`;
  const lost = classes.find((name) => isLost(name, element, learned, isCheck));
  if (lost) return `it has lost the class "${lost}", which may be what the test waits for`;
  return isCheck && position && orderOf(element, position) !== learned.order
    ? 'it has another place in its list'
    : undefined;
}
