import { xpathString } from '../fingerprint/selectors.js';
import { hash, hashedText, listOf, wordsOf } from '../fingerprint/words.js';
import { wholePattern } from '../util/escape-pattern.js';
import type { Fingerprint, Selector } from '../model/fingerprint.js';
import { sameData } from '../util/same-data.js';

/** Replaces in one pass, longest first, so that one replacement's result is never replaced again. */
function replacer(pairs: readonly (readonly [string, string])[]): (text: string) => string {
  const table = new Map(pairs.filter(([from]) => from));
  if (!table.size) return (text) => text;
  const pattern = new RegExp(
    [...table.keys()]
      .sort((a, b) => b.length - a.length)
      .map(wholePattern)
      .join('|'),
    'g',
  );
  return (text) => text.replace(pattern, (match) => table.get(match) ?? match);
}

function retargetSelector({ kind, value }: Selector, replace: (text: string) => string): Selector {
  if (kind === 'xpath') {
    const literal = /concat\((?:"[^"]*"|'[^']*'|, )*\)|"[^"]*"|'[^']*'/;
    const textOf = (quoted: string): string =>
      (quoted.match(/"[^"]*"|'[^']*'/g) ?? []).map((piece) => piece.slice(1, -1)).join('');
    return {
      kind,
      value: value.startsWith('//') ? value.replace(literal, (quoted) => xpathString(replace(textOf(quoted)))) : value,
    };
  }
  const requote = (_: string, inner: string): string =>
    `"${replace(inner.replace(/\\(["\\])/g, '$1')).replace(/["\\]/g, '\\$&')}"`;
  return { kind, value: value.replace(/"((?:[^"\\]|\\.)*)"/g, requote) };
}

/** The fingerprint as if each recorded text (a key of `replacements`) had been another (its value). */
export function retarget(fingerprint: Fingerprint, replacements: Record<string, string>): Fingerprint {
  const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
  const pairs = Object.entries(replacements)
    .map(([from, to]) => [tidy(from), tidy(to)] as const)
    .filter(([from, to]) => from && from !== to);
  if (!pairs.length) return fingerprint;

  const plain = replacer(pairs);
  const slug = (text: string): string => wordsOf(text).join('-');
  const inCode = replacer([...pairs.map(([from, to]) => [slug(from), slug(to)] as const), ...pairs]);
  const hashed = replacer(pairs.map(([from, to]) => [hashedText(from), hashedText(to)]));
  const change = <T extends object>(from: T, keys: (keyof T)[], replace: (text: string) => string): T => {
    const present = keys.filter((key) => typeof from[key] === 'string');
    return { ...from, ...Object.fromEntries(present.map((key) => [key, replace(from[key] as string)])) };
  };

  const result = change(fingerprint, ['name', 'text'], plain);
  result.selectors = fingerprint.selectors.map((selector) => retargetSelector(selector, plain));
  if (fingerprint.attributes)
    result.attributes = change(fingerprint.attributes, Object.keys(fingerprint.attributes), inCode);
  if (fingerprint.context) {
    result.context = change(
      change(fingerprint.context, ['caption', 'section', 'row'], plain),
      ['rowWords', 'before', 'after'],
      hashed,
    );
  }

  // The row's other texts belonged to the recorded record.
  const { rowKey = [], rowWords = '', section } = fingerprint.context ?? {};
  const changedKey = rowKey.map(hashed).filter((text, index) => text !== rowKey[index]);
  const isUnchanged = sameData(result, fingerprint);
  if (changedKey.length) result.context = { ...result.context, rowKey: changedKey };
  else if (rowKey.length || isUnchanged) {
    // The variable may be in another cell than the key, or in none that is remembered. It must not go unheeded, or every
    // value would lead to the recorded element.
    const known = wordsOf(
      [fingerprint.name, fingerprint.text, section, ...Object.values(fingerprint.attributes ?? {})].join(' '),
    );
    const [, inOtherCell] =
      pairs.find(([from]) => wordsOf(from).every((word) => rowWords.includes(hash(word)))) ??
      pairs.find(([from]) => isUnchanged || !wordsOf(from).every((word) => known.includes(word))) ??
      [];
    if (inOtherCell !== undefined) {
      result.context = { ...result.context, row: inOtherCell, rowKey: [hashedText(inOtherCell)] };
      result.selectors = result.selectors.filter(({ value }) => !value.startsWith('//'));
    }
  }

  // What was known about the recorded record, and about the one that is now wanted as a look-alike, no longer holds.
  const touched = new Set(pairs.flat().flatMap((text) => wordsOf(text).map(hash)));
  const mentions = (marks: string): boolean => listOf(marks).some((mark) => touched.has(mark.slice(1)));
  result.lookAlikes = fingerprint.lookAlikes?.filter(({ has, lacks }) => !mentions(has) && !mentions(lacks));
  delete result.group;
  result.selectors = result.selectors.filter(
    ({ kind, value }, index) => !/^(testId|id)$/.test(kind) || value !== fingerprint.selectors[index]?.value,
  );
  result.required = pairs
    .map(([, to]) => to)
    .filter((to) => [result.name, result.text].some((text) => text?.includes(to)));
  return result;
}
