import { composedClosest } from '../../../dom/composed.js';
import { isControl } from '../../../dom/controls.js';
import { nameOf, type LabelLookup } from '../../../dom/name.js';
import { wordingOf } from '../../../dom/text.js';
import { fingerprint } from '../../../fingerprint/fingerprint.js';
import { Reader } from '../../../fingerprint/reader.js';
import { resolve } from '../../../healing/resolve.js';
import type { Fingerprint } from '../../../model/fingerprint.js';
import { HealError } from '../../../model/problem.js';
import { sleep } from '../../clock.js';

interface Entry {
  ref: string;
  element: WeakRef<Element>;
  page: WeakRef<Document>;
  /** What the element and its surroundings said when the ref was given out. */
  signature: string;
  print?: Fingerprint;
}

const MOST_REFS = 20_000;
/** Fingerprints are taken after a snapshot has been answered, in slices, so that neither the agent nor the app waits long. */
const SLICE_MS = 8;
const PRINTING_MS = 1000;
const ROW = 'tr, li, article, dialog, [role=row], [role=listitem], [role=dialog], [role=alertdialog]';
const SURROUNDINGS_DEPTH = 4;

const entries = new Map<string, Entry>();
const latest = new WeakMap<Element, Entry>();
let next = 1;
let printing: Promise<void> = Promise.resolve();
let round = 0;

/** Tells cheaply whether an app has reused an element for something else, as virtual lists do. For one look at a page. */
export class Signatures {
  readonly #wordings = new Map<Element, string>();
  readonly #readers = new Map<Document, Reader>();

  readonly labelsOf: LabelLookup = (field) => {
    const page = field.ownerDocument;
    if (!this.#readers.has(page)) this.#readers.set(page, new Reader(page, {}));
    return this.#readers.get(page)?.labelsOf(field) ?? [];
  };

  #wordingOf(element: Element): string {
    const wording = this.#wordings.get(element) ?? wordingOf(element);
    this.#wordings.set(element, wording);
    return wording;
  }

  /** Its row or dialog, or else the nearest ancestor that says more than it does. */
  #surroundings(element: Element): string {
    const row = composedClosest(element, ROW);
    if (row) return this.#wordingOf(row);
    const own = this.#wordingOf(element);
    let around = element.parentElement;
    for (let depth = 0; around && depth < SURROUNDINGS_DEPTH; depth++, around = around.parentElement) {
      if ([...around.childNodes].some((child) => isPlainText(child, element))) return this.#wordingOf(around);
    }
    return own;
  }

  of(element: Element, name = nameOf(element, this.labelsOf)): string {
    return `${name}\n${this.#wordingOf(element)}\n${this.#surroundings(element)}`;
  }
}

const isPlainText = (node: Node, beside: Element): boolean =>
  !node.contains(beside) && (node.nodeType !== 1 || !isControl(node as Element)) && /\S/.test(node.textContent ?? '');

/** Each page has an agent of its own, so the caller says where the numbers go on. No number ever means two elements. */
export function numberRefsFrom(first: number): void {
  next = Math.max(next, first);
}

export const nextRefNumber = (): number => next;

export function refFor(element: Element, signature: string): string {
  const known = latest.get(element);
  if (known?.signature === signature && entries.has(known.ref)) return known.ref;
  const entry = {
    ref: `e${next++}`,
    element: new WeakRef(element),
    page: new WeakRef(element.ownerDocument),
    signature,
  };
  entries.set(entry.ref, entry);
  latest.set(element, entry);
  if (entries.size > MOST_REFS) entries.delete(entries.keys().next().value as string);
  return entry.ref;
}

function unchangedElement({ element, signature }: Entry, signatures: Signatures): Element | undefined {
  const present = element.deref();
  return present?.isConnected && signatures.of(present) === signature ? present : undefined;
}

async function takePrints(elements: readonly Element[], own: number): Promise<void> {
  await sleep(0);
  const inView = (element: Element): boolean => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom >= 0 && top <= (element.ownerDocument.defaultView?.innerHeight ?? 0);
  };
  const waiting = elements
    .filter((element) => !latest.get(element)?.print)
    .map((element) => ({ element, rank: Number(isControl(element)) * 2 + Number(inView(element)) }))
    .sort((a, b) => a.rank - b.rank || -1);
  for (let spent = 0; waiting.length && spent < PRINTING_MS && own === round; await sleep(0)) {
    const [start, signatures] = [performance.now(), new Signatures()];
    for (let one; performance.now() - start < SLICE_MS && (one = waiting.pop());) {
      const entry = latest.get(one.element);
      if (entry && one.element.ownerDocument.defaultView && unchangedElement(entry, signatures))
        entry.print = fingerprint(one.element);
    }
    spent += performance.now() - start;
  }
}

/** Controls and what is in view come first. A ref that is left without a fingerprint goes stale when its element changes. */
export function printSoon(elements: readonly Element[]): void {
  printing = takePrints(elements, ++round).catch(() => undefined);
}

export const refsPrinted = (): Promise<void> => printing;

/** Undefined if the element is gone and nothing is surely in its place. */
export function elementOfRef(ref: string, heal: boolean): Element | undefined {
  const entry = entries.get(ref);
  const page = entry?.page.deref();
  if (!entry || !page?.defaultView) {
    throw new HealError({
      code: 'target-stale',
      what: `The ref ${ref} is stale.`,
      why: 'No snapshot of this page has it.',
      next: 'Take a new snapshot, and use a ref from it.',
    });
  }
  const same = unchangedElement(entry, new Signatures());
  if (same || !entry.print) return same;
  const found = resolve(entry.print, { root: page, heal });
  return 'element' in found ? found.element : undefined;
}
