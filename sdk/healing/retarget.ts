import { xpathString } from '../fingerprint/selectors.js';
import { hash, hashedText, listOf, wordsOf } from '../fingerprint/words.js';
import { escapePattern } from '../model/escape-pattern.js';
import type { Fingerprint, Selector } from '../model/fingerprint.js';

/** Replaces in one pass, longest first, so that one replacement's result is never replaced again. */
function replacer(pairs: readonly (readonly [string, string])[]): (text: string) => string {
  const table = new Map(pairs.filter(([from]) => from));
  if (!table.size) return (text) => text;
  // "Ada" is not in "Adam", nor 42 in 1042.
  const whole = (text: string): string =>
    `${/^[a-z\d]/i.test(text) ? '(?<![a-zA-Z\\d])' : ''}${escapePattern(text)}${/[a-z\d]$/i.test(text) ? '(?![a-zA-Z\\d])' : ''}`;
  const pattern = new RegExp(
    [...table.keys()]
      .sort((a, b) => b.length - a.length)
      .map(whole)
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
export function retarget(print: Fingerprint, replacements: Record<string, string>): Fingerprint {
  const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
  const pairs = Object.entries(replacements)
    .map(([from, to]) => [tidy(from), tidy(to)] as const)
    .filter(([from, to]) => from && from !== to);
  if (!pairs.length) return print;

  const plain = replacer(pairs);
  const slug = (text: string): string => wordsOf(text).join('-');
  const inCode = replacer([...pairs.map(([from, to]) => [slug(from), slug(to)] as const), ...pairs]);
  const hashed = replacer(pairs.map(([from, to]) => [hashedText(from), hashedText(to)]));
  const change = <T extends object>(from: T, keys: (keyof T)[], replace: (text: string) => string): T => {
    const present = keys.filter((key) => typeof from[key] === 'string');
    return { ...from, ...Object.fromEntries(present.map((key) => [key, replace(from[key] as string)])) };
  };

  const result = change(print, ['name', 'text'], plain);
  result.selectors = print.selectors.map((selector) => retargetSelector(selector, plain));
  if (print.attributes) result.attributes = change(print.attributes, Object.keys(print.attributes), inCode);
  if (print.context) {
    result.context = change(
      change(print.context, ['caption', 'section', 'row'], plain),
      ['rowWords', 'before', 'after'],
      hashed,
    );
    if (print.context.rowKey) {
      // The row's other texts belonged to the recorded record.
      const changed = print.context.rowKey.map(hashed).filter((text, index) => text !== print.context?.rowKey?.[index]);
      // The variable may be in another cell than the one that was chosen as the key.
      const [, inOtherCell] =
        pairs.find(([from]) => wordsOf(from).every((word) => print.context?.rowWords?.includes(hash(word)))) ?? [];
      if (changed.length) result.context.rowKey = changed;
      else if (inOtherCell !== undefined) {
        Object.assign(result.context, { row: inOtherCell, rowKey: [hashedText(inOtherCell)] });
        result.selectors = result.selectors.filter(({ value }) => !value.startsWith('//'));
      }
    }
  }
  if (JSON.stringify(result) === JSON.stringify(print)) return print;

  // What was known about the recorded record, and about the one that is now wanted as a look-alike, no longer holds.
  const touched = new Set(pairs.flat().flatMap((text) => wordsOf(text).map(hash)));
  const mentions = (marks: string): boolean => listOf(marks).some((mark) => touched.has(mark.slice(1)));
  result.lookAlikes = print.lookAlikes?.filter(({ has, lacks }) => !mentions(has) && !mentions(lacks));
  result.selectors = result.selectors.filter(
    ({ kind, value }, index) => !/^(testId|id)$/.test(kind) || value !== print.selectors[index]?.value,
  );
  result.required = pairs
    .map(([, to]) => to)
    .filter((to) => [result.name, result.text].some((text) => text?.includes(to)));
  return result;
}
