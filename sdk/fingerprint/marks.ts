import type { Context, Identity } from '../model/fingerprint.js';
import { hash, listOf, wordsOf } from './words.js';

/** The first letter of a mark says where it is from. */
export const OWN_TEXT = 'n';
export const CAPTION = 'l';

/** Everything about an element that could tell it from a look-alike, hashed, with the most telling first. */
export function marksOf(identity: Identity, context: Context = {}): Set<string> {
  const marked = (letter: string, items: readonly string[]): string[] => items.map((item) => letter + hash(item));
  const visibleText = identity.name || identity.text || '';
  const attributes = Object.entries(identity.attributes ?? {}).filter(([, value]) => value !== identity.name);
  return new Set([
    ...marked(OWN_TEXT, [...wordsOf(identity.name ?? ''), ...wordsOf(identity.text ?? '')].slice(0, 12)),
    // "Book" and "book" may be a type and a field.
    ...marked(OWN_TEXT, /\d/.test(visibleText) ? [] : [visibleText].filter(Boolean)),
    ...marked(
      'a',
      attributes.map(([, value]) => value),
    ),
    ...marked('c', listOf(identity.classes)),
    ...marked('i', [...listOf(identity.icon), ...listOf(identity.drawing)]),
    ...marked('t', [identity.tag]),
    ...marked('s', wordsOf(context.section ?? '').slice(0, 6)),
    ...marked(CAPTION, wordsOf(context.caption ?? '').slice(0, 6)),
    ...listOf(context.ancestors).map((word) => `p${word}`),
    ...marked('x', [context.path ?? '']),
  ]);
}

/** Without classes, icons and ancestors. */
export const steadyMarks = (marks: Iterable<string>): string[] => [...marks].filter((mark) => !/^[cip]/.test(mark));
