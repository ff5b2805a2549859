import { opensList } from '../fingerprint/extras.js';
import { canBecome, isFieldKind } from '../fingerprint/kind.js';
import { OWN_TEXT } from '../fingerprint/marks.js';
import { labelOf, type Reader } from '../fingerprint/reader.js';
import { listOf } from '../fingerprint/words.js';
import type { Fingerprint, Identity } from '../model/fingerprint.js';

/** One fingerprint being looked for in one page. */
export interface Search {
  recorded: Fingerprint;
  label: string;
  reader: Reader;
  ignoreText: boolean;
}

/** A field's name comes from its label, which says which field it is and not what it holds. */
export function withoutText<T extends Identity>(identity: T): T {
  const isField = isFieldKind(identity.kind);
  const own = [identity.text, identity.name];
  const attributes = Object.entries(identity.attributes ?? {}).filter(
    ([name, value]) => isField || !(/^(aria-label|title|alt|value)$/.test(name) && own.includes(value)),
  );
  return { ...identity, text: '', name: isField ? identity.name : '', attributes: Object.fromEntries(attributes) };
}

function textBlind(fingerprint: Fingerprint): Fingerprint {
  const blind = withoutText(fingerprint);
  if (blind.name) return blind;
  const strip = (marks: string): string =>
    listOf(marks)
      .filter((mark) => !mark.startsWith(OWN_TEXT))
      .join(' ');
  return {
    ...blind,
    selectors: fingerprint.selectors.filter(({ kind }) => kind !== 'role'),
    lookAlikes: fingerprint.lookAlikes?.map(({ has, lacks }) => ({ has: strip(has), lacks: strip(lacks) })),
    numbered: false,
    twins: undefined,
    crowd: undefined,
    content: undefined,
  };
}

export function searchFor(fingerprint: Fingerprint, reader: Reader, ignoreText = false): Search {
  const recorded = ignoreText ? textBlind(fingerprint) : fingerprint;
  return { recorded, label: labelOf(recorded), reader: reader.asFor(fingerprint), ignoreText };
}

/** A drop-down that showed its choice as text may now hold it in a field. An entry of its list has that text too. */
export const showsAsValue = ({ recorded: { kind, role, tag, text } }: Search, element: Element): boolean =>
  !!text &&
  !isFieldKind(kind) &&
  !/^(li|a)$/.test(tag) &&
  !/^(option|menuitem)/.test(role ?? '') &&
  opensList(element) &&
  (element as HTMLInputElement).value === text;

/** Whether what was done to the recorded element can be done to this one. */
export function canStandIn(search: Search, element: Element): boolean {
  const { recorded, reader } = search;
  const kind = reader.kindOf(element);
  if (canBecome(recorded.opensList ? 'choice' : recorded.kind, kind)) return true;
  return kind === 'text' && (canBecome(recorded.kind, 'choice') ? opensList(element) : showsAsValue(search, element));
}

/** Whether it has no words of its own to be known by. What a drop-down shows is its value. */
export const isUnnamed = ({ recorded, label }: Search): boolean =>
  !label || (recorded.kind === 'choice' && !recorded.name);
