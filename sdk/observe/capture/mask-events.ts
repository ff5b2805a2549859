// Loaded with rrweb, which keeps it out of heal-sdk.js.
import type { eventWithTime } from '@rrweb/types';
import { composedParent, isElement } from '../../dom/composed.js';
import { PRIVATE_SELECTOR } from '../../dom/private-fields.js';
import { mapStrings, type Redactor } from '../../secrets/redactor.js';
import { MASK, maskUrls } from '../../secrets/url-masking.js';
import { privateAttribute, privateText } from '../../dom/masking.js';

const INCREMENTAL_SNAPSHOT = 3;
/** A shorter beginning of a secret may stand in any text by chance, and counts only at its end. */
const MIN_BEGINNING = 6;

/** What rrweb's nodes, changes of nodes and input events have in common. */
interface Part {
  id?: number;
  node?: Part;
  childNodes?: Part[];
  adds?: Part[];
  texts?: Part[];
  attributes?: Record<string, unknown> | Part[];
  textContent?: string;
  value?: string | null;
  text?: string;
}

function* partsOf(part: Part): Generator<Part> {
  yield part;
  const { node, childNodes = [], adds = [], texts = [], attributes } = part;
  for (const list of [node ? [node] : [], childNodes, adds, texts, Array.isArray(attributes) ? attributes : []])
    for (const inner of list) yield* partsOf(inner);
}

const attributesOf = ({ attributes }: Part): Record<string, unknown> =>
  attributes && !Array.isArray(attributes) ? attributes : {};

/**
 * Masks what is in private regions, in place. rrweb's own option covers only text, and stops at shadow roots and frames.
 * Call it as the event is emitted, while its nodes are still where they were.
 */
export function maskPrivateRegions(event: eventWithTime, nodeById: (id: number) => Node | null): void {
  const known = new Map<Node, boolean>();
  function isPrivate(node: Node | null | undefined): boolean {
    if (!node) return false;
    const answer =
      known.get(node) ??
      ((isElement(node) && node.matches(PRIVATE_SELECTOR)) ||
        isPrivate(composedParent(node) ?? node.ownerDocument?.defaultView?.frameElement));
    known.set(node, answer);
    return answer;
  }

  for (const part of partsOf(event.data as Part)) {
    const node = part.id === undefined ? null : nodeById(part.id);
    if (!isPrivate(node) || node?.parentElement?.localName === 'style') continue;
    for (const key of ['textContent', 'value', 'text'] as const) if (part[key]) part[key] = privateText(part[key]);
    const attributes = attributesOf(part);
    for (const [name, value] of Object.entries(attributes)) {
      // A change of style comes as an object.
      const text =
        typeof value === 'object' && value ? JSON.stringify(Object.values(value)).replaceAll('"', '') : value;
      const kept = typeof text === 'string' ? privateAttribute(name, text) : text;
      if (kept !== text) attributes[name] = kept;
    }
  }
}

/** An app that mirrors a secret as it is typed shows every beginning of it. */
function withoutBeginnings(text: string, secret: string): string {
  const start = secret.slice(
    0,
    MIN_BEGINNING + (/^https?:\/\/[^/@]*(?=\/)|^https?:\/\//.exec(secret)?.[0].length ?? 0),
  );
  const last = [5, 4, 3].find((length) => text.endsWith(secret.slice(0, length)));
  const masked = last && secret.length >= last ? text.slice(0, -last) + MASK : text;
  if (start.length < MIN_BEGINNING) return masked;
  const [first = '', ...rests] = masked.split(start);
  const afterBeginning = (rest: string): string => {
    let same = 0;
    while (same < rest.length && rest[same] === secret[start.length + same]) same++;
    return rest.slice(same);
  };
  return [first, ...rests.map(afterBeginning)].join(MASK);
}

/** A page may spread a secret over several nodes, as one box for each digit does. rrweb lists added nodes in either order. */
function maskSpread({ data }: eventWithTime, redactor: Redactor): void {
  const nodes = [...partsOf(data as Part)].filter(({ textContent }) => textContent?.trim());
  for (const ordered of [nodes, nodes.toReversed()]) {
    const texts = ordered.map(({ textContent = '' }) => textContent);
    const ranges = redactor.rangesIn(texts.join(''));
    let end = 0;
    for (const [index, node] of ranges.length ? ordered.entries() : []) {
      const start = end;
      end += texts[index]?.length ?? 0;
      if (ranges.some(([from, to]) => from < end && to > start && (from < start || to > end))) node.textContent = MASK;
    }
  }
}

/** For a capture that leaves the browser: also masks, in the page's text, a secret that is an everyday word. */
export function maskEverydaySecrets(events: readonly eventWithTime[], redactor: Redactor): void {
  for (const { data } of redactor.isEmpty ? [] : events) {
    for (const part of partsOf(data as Part)) {
      for (const key of ['textContent', 'value', 'text'] as const)
        if (part[key]) part[key] = redactor.logText(part[key]);
    }
  }
}

/** Masks the secrets that are known by now, also in what a field held before its value showed it to be one. */
export function maskEvents(events: readonly eventWithTime[], redactor: Redactor): eventWithTime[] {
  const secrets = Object.values(redactor.values);
  if (!redactor.isEmpty) for (const event of events) maskSpread(event, redactor);
  const maskTyped = (text: string): string =>
    text.length > 2 && redactor.startsSecret(text.trim())
      ? MASK
      : secrets.reduce(withoutBeginnings, redactor.pageText(text));
  const changes = events
    .filter(({ type }) => Number(type) === INCREMENTAL_SNAPSHOT)
    .flatMap(({ data }) => [...partsOf(data as Part)]);
  const secretFields = new Set(changes.filter(({ text }) => text === MASK).map(({ id }) => id));
  for (const part of changes) {
    const attributes = attributesOf(part);
    const mask = secretFields.has(part.id) ? () => MASK : maskTyped;
    for (const key of ['textContent', 'value', 'text'] as const) if (part[key]) part[key] = mask(part[key]);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value !== 'string' || !value || /^(class|id|type|style|_cssText)$/.test(name)) continue;
      attributes[name] = name === 'value' ? mask(value) : maskTyped(value);
    }
  }
  return mapStrings(
    [...events],
    (text) => maskUrls(redactor.pageText(text)),
    (key) => key === 'tagName',
  );
}
