import { deepElements, styleOf } from '../dom/composed.js';
import { documentOf, isFrame } from '../dom/frames.js';
import { nameOf } from '../dom/name.js';
import { roleOf } from '../dom/role.js';
import { matchesText } from '../dom/text.js';
import { fingerprint, type FingerprintOptions } from '../fingerprint/fingerprint.js';
import { resolve } from '../healing/resolve.js';
import { ariaParts, partsOf, type Locator, type LocatorKind } from '../model/locator.js';
import { HealError, messageOf } from '../model/problem.js';
import type { Target } from '../model/target.js';
import type { Lookup } from './lookup.js';
import { shownText } from '../dom/shown-text.js';
import { doubtAbout, mayStandIn } from './fallbacks.js';
import { byCss, byText, byXpath, type Scope } from './query/by-selector.js';

/** Other tools compare with the text as CSS shows it, in capitals perhaps. */
const linksWith = (scope: Scope, value: string, exact: boolean): Element[] =>
  [...scope.querySelectorAll('a')].filter((link) =>
    [shownText(link), link.innerText ?? ''].some((text) => matchesText(text, value, { exact })),
  );

/** Elements that say just this go before those that say more. */
function byWholeTextFirst(scope: Scope, value: string): Element[] {
  const all = byText(scope, (text) => matchesText(text, value));
  const whole = all.filter((element) => matchesText(shownText(element), value, { exact: true }));
  return whole.length ? whole : all;
}

/** Chrome's name for an element has the capitals that CSS gives its text. */
function hasName(element: Element, name: string): boolean {
  const own = nameOf(element);
  if (matchesText(own, name, { exact: true })) return true;
  if (!matchesText(own, name, { exact: true, ignoreCase: true }) || element.hasAttribute('aria-label')) return false;
  const sources = [element, ...((element as Partial<HTMLInputElement>).labels ?? [])];
  return sources.some((source) =>
    [source, ...deepElements(source)].some((one) => styleOf(one).textTransform !== 'none'),
  );
}

function byAria(scope: Scope, value: string): Element[] {
  const { name, role } = ariaParts(value);
  // Chrome has its own name for this role.
  const wanted = role === 'image' ? 'img' : role;
  return [...deepElements(scope)].filter(
    (element) =>
      (!role || (roleOf(element) ?? 'generic') === wanted) &&
      (!name || hasName(element, name)) &&
      element.checkVisibility(),
  );
}

/** Selenium's and Chrome's locators keep their own meaning: `css` stops at a shadow root, and text has its letter case. */
const QUERIES: Record<LocatorKind, (scope: Scope, value: string) => Element[]> = {
  css: (scope, value) => [...((scope as Element).shadowRoot ?? scope).querySelectorAll(value)],
  pierce: byCss,
  xpath: byXpath,
  link: (scope, value) => linksWith(scope, value, true),
  partialLink: (scope, value) => linksWith(scope, value, false),
  text: byWholeTextFirst,
  aria: byAria,
  index(scope, value) {
    const window = (scope.ownerDocument ?? scope).defaultView?.frames[Number(value)];
    return [...deepElements(scope)].filter((element) => isFrame(element) && element.contentWindow === window);
  },
};

/** Throws for a locator that the browser cannot parse: it must not read as "absent". */
function matchesOf(root: Document, locator: Locator): Element[] {
  try {
    return partsOf(locator).reduce<Scope[]>(
      (scopes, { kind, value }) => [...new Set(scopes.flatMap((scope) => QUERIES[kind](scope, value)))],
      [root],
    ) as Element[];
  } catch (error) {
    throw new HealError({
      code: 'invalid-step',
      what: `${[locator].flat().join(' ')} is not a valid locator.`,
      why: messageOf(error),
      next: 'Correct it, or pick the element in the step editor.',
    });
  }
}

/** All that the first matching locator matches. */
export function allMatches(root: Document, locators: readonly Locator[]): Element[] {
  for (const locator of locators) {
    const matches = matchesOf(root, locator);
    if (matches.length) return matches;
  }
  return [];
}

/** The first locator takes its first match, as in the tools that flows come from. The others count only with a single match. */
function pick(root: Document, [first, ...others]: readonly Locator[]): Element | undefined {
  if (!first) return undefined;
  const matches = matchesOf(root, first);
  if (matches.length === 1) return matches[0];
  for (const other of others) {
    const [only, second] = matchesOf(root, other);
    if (only && !second && (matches.length ? matches.includes(only) : mayStandIn(other, only, first))) return only;
  }
  return matches[0];
}

/** `now` is the fingerprint that the target can gain, if that finds the element again. */
export function foundWithFingerprint(
  element: Element,
  frames: Element[],
  options: FingerprintOptions,
): Lookup<Element> {
  const found = { status: 'found' as const, element, tier: 0, confidence: 1, evidence: ['its locator matches'] };
  if (element.matches(':root, body')) return found;
  const described = fingerprint(element, options);
  const again = resolve(described, { ...options, root: element.ownerDocument, heal: false });
  const isSound = 'element' in again && again.element === element;
  const now = {
    fingerprint: described,
    ...(frames.length && { frames: frames.map((one) => fingerprint(one, options)) }),
  };
  return isSound ? { ...found, now } : found;
}

/** One look for a target that has locators and no fingerprint yet. */
export function locateTarget(top: Document, target: Target, options: FingerprintOptions): Lookup<Element> {
  let root = top;
  const frames: Element[] = [];
  for (const locator of target.frameLocators ?? []) {
    const frame = pick(root, [locator]);
    if (!frame || !isFrame(frame)) return { status: 'missing', candidates: [] };
    const inner = documentOf(frame.contentWindow);
    if (!inner) return { status: 'missing', candidates: [], inForeignFrame: true };
    frames.push(frame);
    root = inner;
  }
  const element = pick(root, target.locators ?? []);
  if (!element) return { status: 'missing', candidates: [] };
  const whyNot = doubtAbout(element, target.locators ?? []);
  if (whyNot) return { status: 'missing', candidates: [{ label: `<${element.localName}>`, confidence: 0, whyNot }] };
  return foundWithFingerprint(element, frames, options);
}
