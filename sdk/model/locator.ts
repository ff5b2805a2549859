import * as z from 'zod/mini';

/**
 * `text` is a part of the innermost element's text, `link` a link's whole text, `aria` an accessible name with an
 * optional `[role="button"]`, `pierce` CSS through shadow roots, and `index` a frame's number in its page.
 */
const LOCATOR_KINDS = ['css', 'xpath', 'text', 'link', 'partialLink', 'aria', 'pierce', 'index'] as const;

export type LocatorKind = (typeof LOCATOR_KINDS)[number];

const partSchema = z.string().check(z.regex(new RegExp(`^(${LOCATOR_KINDS.join('|')})=.`, 's')));

/** `kind=value`, or a list of those from an ancestor down to the element, entering shadow roots on the way. */
export const locatorSchema = z.union([partSchema, z.array(partSchema).check(z.minLength(1))]);

export type Locator = z.infer<typeof locatorSchema>;

export function partsOf(locator: Locator): { kind: LocatorKind; value: string }[] {
  return [locator].flat().map((part) => {
    const at = part.indexOf('=');
    return { kind: part.slice(0, at) as LocatorKind, value: part.slice(at + 1) };
  });
}

/** The two halves of an `aria` locator. Either may be empty. */
export function ariaParts(value: string): { name: string; role: string } {
  const role = /\[\s*role\s*=\s*["']?(\w+)["']?\s*\]$/.exec(value.slice(-60));
  return { name: value.slice(0, value.length - (role?.[0].length ?? 0)).trim(), role: role?.[1] ?? '' };
}

/** The words that a locator finds its element by, or the nearest element around it. Empty if it has none. */
export const wordsOf = (locator: Locator): string =>
  partsOf(locator)
    .map(({ kind, value }) =>
      kind === 'aria' ? ariaParts(value).name : /^(text|link|partialLink)$/.test(kind) ? value : '',
    )
    .findLast((words) => /[\p{L}\p{N}]/u.test(words)) ?? '';

const NAMING = [
  /^(link|partialLink|aria|text)=/,
  /^(css|pierce)=(h1|\w*#[\w-]+)$/,
  /^(css|pierce)=\w*\[(id|name|data-(test|qa|cy)[\w-]*)=[^\]]+\]$/,
  /^xpath=\/\/(\w+|\*)\[@(id|name)=["'][^"']+["']\]$/,
];

/** Whether this part of a locator says nothing of an element's state or place. */
export const namesElement = (part: string): boolean => NAMING.some((pattern) => pattern.test(part));

/** Whether it means whatever stands in a place, as `li:nth-child(2)` and `//tr[1]` do. */
export const countsItsWay = (locator: Locator): boolean =>
  [locator].flat().some((part) => /^(css|pierce)=.*:(nth|first|last)-|^xpath=.*\[(\d+|last\(\))\]/s.test(part));
