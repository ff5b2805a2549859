import { composedClosest, deepElements, isElement } from '../../dom/composed.js';
import { isControl, sketch } from '../../dom/controls.js';
import { documentOf, framesAround, isFrame } from '../../dom/frames.js';
import { nameOf } from '../../dom/name.js';
import { roleOf } from '../../dom/role.js';
import { isRendered } from '../../dom/tree.js';
import { readContext } from '../../fingerprint/context.js';
import type { FingerprintOptions } from '../../fingerprint/fingerprint.js';
import { Reader } from '../../fingerprint/reader.js';
import { rowOf } from '../../fingerprint/row.js';
import { HealError, messageOf } from '../../model/problem.js';
import { DIRECTIONS, queryFrom, type Query } from '../../model/query.js';
import type { Refusal, Rival } from '../../model/resolution.js';
import type { LookupOptions, Lookup } from '../lookup.js';
import { foundWithFingerprint } from '../by-locator.js';
import { elementOfRef } from '../refs.js';
import { byPosition, type Anchors } from './by-position.js';
import { bySelector } from './by-selector.js';
import { byWords, saying, takesValue, type WordsOptions } from './by-words.js';
import { isWorded, readsAsSelector } from './selector-syntax.js';

const MAX_RIVALS = 5;
const ANCHOR: WordsOptions = { partial: true, anyKind: true };

function rivals(elements: readonly Element[], whyNot: string): Rival[] {
  return elements.slice(0, MAX_RIVALS).map((element) => {
    const reader = new Reader(element.ownerDocument, {});
    const { row, section } = readContext(element, rowOf(element, reader), reader);
    const name = reader.labelOf(element);
    const own = name ? `${roleOf(element) ?? element.localName} "${name}"` : sketch(element);
    return { label: own + (row || section ? ` near "${row || section}"` : ''), confidence: 0, whyNot };
  });
}

function selected(page: Document, selector: string, mayBeWords: boolean): Element[] {
  try {
    return bySelector(page, selector);
  } catch (error) {
    if (mayBeWords) return [];
    throw new HealError({
      code: 'invalid-step',
      what: `${selector} is not a valid selector.`,
      why: messageOf(error),
      next: 'Correct it, or use a ref from a snapshot. For plain text, put text= before it.',
    });
  }
}

function matchesIn(reader: Reader, query: Query, options: WordsOptions): Element[] {
  const { keep = (all) => all } = options;
  const { match, text, field } = query;
  const selector = query.selector ?? (match && readsAsSelector(match) ? match : undefined);
  if (selector) {
    // "select all" and "sign-in" are both CSS and words.
    const mayBeWords = !query.selector && /^[a-z][\p{L}\p{N} ,.!?'-]*$/u.test(selector);
    const all = selected(reader.page, selector, mayBeWords);
    const named = text ? saying(all, reader, text, options.partial) : all;
    if (!mayBeWords || text) return keep(named);
    // "title" and "code" are tags, and the names of fields.
    const tagged = field
      ? named.filter((one) => [...deepElements(one), one].some(takesValue) || isControl(one))
      : named;
    if (tagged.length && (field || query.first)) return keep(tagged);
    const worded = byWords(reader, selector, { ...options, field, partial: false });
    if (!tagged.length) return worded.length ? worded : keep(named);
    // A button that says "details" is as likely meant as a <details>.
    return [...new Set([...keep(tagged), ...worded.filter((one) => isControl(one) && nameOf(one) === selector)])];
  }
  const words = text ?? match;
  if (words) return byWords(reader, words, { ...options, field });
  const isWanted = (element: Element): boolean =>
    !!query.role || (field ? takesValue(element) : isControl(element) && element.localName !== 'label');
  return keep(reader.elements.filter((element) => isWanted(element) && isRendered(element)));
}

function anchorsIn(reader: Reader, query: Query): Anchors | Refusal {
  const anchors = [];
  for (const direction of DIRECTIONS) {
    const words = query[direction];
    if (!words) continue;
    const own = queryFrom(words);
    const all = own.ref ? [elementOfRef(own.ref, false) ?? []].flat() : matchesIn(reader, own, ANCHOR);
    const [anchor, second] = all.filter(isRendered);
    if (second) return { status: 'ambiguous', candidates: rivals(all, `each could be "${words}"`) };
    if (!anchor) return { status: 'missing', candidates: [] };
    anchors.push([direction, anchor] as const);
  }
  return anchors;
}

/** Nobody can reach the page behind a modal dialog, so words mean what the dialog holds, if it holds them. */
function inFront(elements: Element[], query: Query): Element[] {
  const inDialog = isWorded(query) ? elements.filter((element) => composedClosest(element, 'dialog:modal')) : [];
  return inDialog.length ? inDialog : elements;
}

function pickIn(page: Document, query: Query, isSettled: boolean): Element | Refusal {
  const reader = new Reader(page, {});
  const anchors = anchorsIn(reader, query);
  if ('status' in anchors) return anchors;
  const keep = (elements: Element[]): Element[] =>
    byPosition(query.role ? elements.filter((element) => roleOf(element) === query.role) : elements, anchors);
  // The element with just these words may still be coming.
  const all = matchesIn(reader, query, { keep, partial: query.partial && isSettled });
  const shown = all.filter(isRendered);
  const choice =
    query.index !== undefined ? [all[query.index] ?? []].flat() : shown.length ? inFront(shown, query) : all;
  const [first, second] = choice;
  if (first && (!second || query.first)) return first;
  if (first) return { status: 'ambiguous', candidates: rivals(choice, 'another matches too') };
  const near = isSettled && !all.length ? matchesIn(reader, query, { keep, partial: true }) : [];
  return { status: 'missing', candidates: rivals(near, 'its text is longer') };
}

/** A selector means the page itself before the frames of its origin. For words, controls in either are equals. */
function pick(page: Document, query: Query, isSettled: boolean): Element | Refusal {
  const own = pickIn(page, query, isSettled);
  const isOwnControl = isElement(own) && isControl(own);
  const takesAny = query.first || query.index !== undefined;
  if (isElement(own) ? !isWorded(query) || (isOwnControl && takesAny) : own.status === 'ambiguous') return own;
  const inFrames = new Reader(page, {}).elements.filter(isFrame).flatMap((frame): (Element | Refusal)[] => {
    const inner = isRendered(frame) && documentOf(frame.contentWindow);
    if (!inner) return [];
    const found = pick(inner, query, isSettled);
    if (!isElement(found)) return found.status === 'missing' ? [] : [found];
    return isElement(own) && !isControl(found) ? [] : [found];
  });
  const all = isOwnControl ? [own, ...inFrames] : inFrames;
  const [first = own, second] = all;
  return second ? { status: 'ambiguous', candidates: all.flatMap(asRivals) } : first;
}

const asRivals = (found: Element | Refusal): Rival[] =>
  isElement(found) ? rivals([found], 'another frame has one too') : found.candidates;

/** One look for what an agent or a script has named. */
export function queryTarget(top: Document, query: Query, options: LookupOptions & FingerprintOptions): Lookup<Element> {
  const missing: Refusal = { status: 'missing', candidates: [] };
  const [ref, inner] = query.ref?.match(/e\d+/g) ?? [];
  // No element has this number: it stands for the page itself.
  if (ref === 'e0') return foundWithFingerprint(top.documentElement, [], options);
  const found = ref ? (elementOfRef(ref, options.heal) ?? missing) : pick(top, query, options.heal);
  if (!isElement(found)) return found;
  if (inner) return { ...missing, inForeignFrame: true };
  const frames = framesAround(found, top.defaultView as Window);
  // The ref may be from another tab.
  if ((frames[0] ?? found).ownerDocument !== top) return missing;
  return foundWithFingerprint(found, frames, options);
}
