// The words that developers chose for an element. They often outlive the class or attribute that held them.
import { codeWordsOf, listOf } from '../fingerprint/words.js';
import type { Identity } from '../model/fingerprint.js';
import { MARKUP_FILLER, PICTURES } from './lexicon.js';
import { spelledOut, stem } from './meaning.js';
import { textsOf } from './signals/text.js';

export const COMPARED_APART = /^(id|name|type|href|aria-label|title|placeholder|alt|data-placeholder|label)$/;
const MAX_SPOKEN = 12;

const telling = (codes: readonly string[]): string[] =>
  codes.flatMap(codeWordsOf).flatMap((word) => (MARKUP_FILLER.has(word) ? [] : stem(word)));

/** What its icon shows, in any icon set. A set puts its own name in front of each of its classes. */
export function iconWords({ icon, classes, text = '' }: Identity): string[] {
  const names = listOf(icon).filter((name) => !name.startsWith('/'));
  // An empty element may be its own icon, and a font of ligatures draws an icon's name.
  if (!icon && !text) names.push(...listOf(classes).filter((name) => /icon[-_]|^fa-/.test(name)));
  const prefixes = new Set(names.flatMap((name) => /^([a-z]+)[-_]/.exec(name)?.[1] ?? []));
  const isSet = (prefix: string): boolean =>
    names.filter((name) => name.startsWith(prefix)).length > 1 || prefix.includes('icon');
  const bare = names.map((name) => name.replace(/^.*icons?[-_]+/, ''));
  const words = telling(bare).filter((word) => !word.includes('icon') && !(prefixes.has(word) && isSet(word)));
  return [...new Set(words.map((word) => PICTURES.get(word) ?? word))];
}

const known = new WeakMap<Identity, string[]>();

/** In its own attributes, classes and icon. */
export function codeHints(identity: Identity): string[] {
  let hints = known.get(identity);
  if (!hints) {
    const { attributes = {}, classes = '', icon = '' } = identity;
    const values = Object.entries(attributes)
      .filter(([name]) => /^(id|name)$/.test(name) || !COMPARED_APART.test(name))
      .map(([name, value]) => (name === 'src' ? value.replace(/.*\//, '') : value));
    known.set(identity, (hints = [...new Set([...telling([classes, icon, ...values]), ...iconWords(identity)])]));
  }
  return hints;
}

/** With those of its wrappers and parts. */
export const widerHints = (identity: Identity): string[] => [
  ...new Set([...codeHints(identity), ...telling(listOf(identity.codeWords))]),
];

export const spokenHints = (identity: Identity): string[] =>
  [...new Set(telling([...textsOf(identity), identity.wrapperLabel ?? ''].map(spelledOut)))].slice(0, MAX_SPOKEN);
