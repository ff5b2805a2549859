import { windowOf } from '../dom/composed.js';
import { isControl } from '../dom/controls.js';
import { framesAround } from '../dom/frames.js';
import { fingerprint } from '../fingerprint/fingerprint.js';
import { resolve } from '../healing/resolve.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { HealError } from '../model/problem.js';
import { sleep } from '../runtime/clock.js';
import { Signatures } from './ref-signatures.js';

interface Entry {
  ref: string;
  element: WeakRef<Element>;
  page: WeakRef<Document>;
  /** What the element and its surroundings said when the ref was given out. */
  signature: string;
  described?: Fingerprint;
}

const MAX_REFS = 20_000;
/** Fingerprints are taken after a snapshot has been answered, in slices, so that neither the agent nor the app waits long. */
const SLICE_MS = 3;
const PRINTING_MS = 1000;
/** A command needs the page for about this long after each of its questions. */
const ANSWER_MS = 30;

const entries = new Map<string, Entry>();
const latest = new WeakMap<Element, Entry>();
let next = 1;
/** The next to be fingerprinted is the last. */
let waiting: Element[] = [];
let timeLeft = 0;
let askedAt = 0;
let isAwaited = false;
let printing: Promise<void> | undefined;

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
  if (entries.size > MAX_REFS) entries.delete(entries.keys().next().value as string);
  return entry.ref;
}

function unchangedElement({ element, signature }: Entry, signatures: Signatures): Element | undefined {
  const present = element.deref();
  return present?.isConnected && signatures.of(present) === signature ? present : undefined;
}

/** One that does not find its element again would make a good ref stale. */
function takeFingerprint(element: Element, signatures: Signatures): void {
  const entry = latest.get(element);
  const root = element.ownerDocument;
  if (!entry || entry.described || !root.defaultView || !unchangedElement(entry, signatures)) return;
  const described = fingerprint(element);
  const again = resolve(described, { root, heal: false });
  if ('element' in again && again.element === element) entry.described = described;
}

function rankOf(element: Element): number {
  const { top, bottom } = element.getBoundingClientRect();
  const isInView = bottom >= 0 && top <= (element.ownerDocument.defaultView?.innerHeight ?? 0);
  return Number(isControl(element)) * 2 + Number(isInView);
}

/** Keeps the fingerprinting out of the way of a command that is running. */
export function giveWayToCaller(): void {
  askedAt = performance.now();
}

async function nextTurn(): Promise<void> {
  await sleep(0);
  while (!isAwaited && performance.now() - askedAt < ANSWER_MS) await sleep(10);
}

async function takeFingerprints(): Promise<void> {
  await nextTurn();
  const ranks = new Map(waiting.map((element) => [element, rankOf(element)]));
  waiting = [...ranks.keys()].sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
  for (; waiting.length && timeLeft > 0; await nextTurn()) {
    const [start, signatures] = [performance.now(), new Signatures()];
    for (let one; performance.now() - start < SLICE_MS && (one = waiting.pop());) takeFingerprint(one, signatures);
    timeLeft -= performance.now() - start;
  }
}

/** Controls and what is in view come first. A ref that is left without a fingerprint goes stale when its element changes. */
export function fingerprintSoon(elements: readonly Element[]): void {
  waiting = [...waiting, ...elements.filter((element) => !latest.get(element)?.described).reverse()];
  timeLeft = PRINTING_MS;
  giveWayToCaller();
  printing ??= takeFingerprints()
    .catch(() => undefined)
    .finally(() => ((waiting = []), (printing = undefined)));
}

export async function fingerprintRefs(): Promise<void> {
  isAwaited = true;
  await printing;
  isAwaited = false;
}

/** What a ref's element was, also if it has gone. Null for a twin, whose fingerprint would fit those that are left. */
export function fingerprintsOfRef(
  root: Element,
  ref: string,
): { fingerprint: Fingerprint; frames?: Fingerprint[] } | null {
  const entry = entries.get(ref);
  const [element, page] = [entry?.element.deref(), entry?.page.deref()];
  if (element) takeFingerprint(element, new Signatures());
  if (!entry?.described || entry.described.twins || !page?.defaultView) return null;
  const frames = framesAround(page.documentElement, windowOf(root));
  // The ref may be from another tab.
  if ((frames[0]?.ownerDocument ?? page) !== root.ownerDocument) return null;
  return { fingerprint: entry.described, ...(frames.length && { frames: frames.map((frame) => fingerprint(frame)) }) };
}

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
  const signatures = new Signatures();
  const same = unchangedElement(entry, signatures);
  // Its turn may not have come, and the pointer's mere arrival can change what is around it.
  if (same) takeFingerprint(same, signatures);
  // Only its place tells a twin from the others, and the element itself knows better.
  if (!entry.described || (same && entry.described.twins)) return same;
  const found = resolve(entry.described, { root: page, heal });
  const element = 'element' in found ? found.element : undefined;
  if (!same || element === same) return element;
  // It reads the same nearby, but has become part of something else. The next snapshot gives it a new ref.
  if (heal) latest.delete(same);
  return undefined;
}
