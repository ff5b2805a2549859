// What an imported step's locators say about one another: which may take the first one's place, and when they doubt it.
import { lineage } from '../dom/composed.js';
import { isControl } from '../dom/controls.js';
import { nameOf } from '../dom/name.js';
import { lettersAndDigits } from '../dom/text.js';
import { countsItsWay, partsOf, wordsOf, type Locator } from '../model/locator.js';
import { shownText } from '../dom/shown-text.js';

const ID_IN_LOCATOR = /(?:#|\b(?:id|name|data-[\w-]+)=["']?)([\w-]+)/g;

/** `#delete-ada` has gone, and this is, or lies in, `#delete-bob`. */
function hasSiblingsId(element: Element, lost: Locator): boolean {
  const ids = partsOf(lost).flatMap(({ value }) => Array.from(value.matchAll(ID_IN_LOCATOR), ([, id = '']) => id));
  const stems = ids.map((id) => id.slice(0, Math.max(id.lastIndexOf('-'), id.lastIndexOf('_')) + 1)).filter(Boolean);
  const values = lineage(element).flatMap(({ attributes }) =>
    [...attributes].filter(({ name }) => /^(id|name|data-.*)$/.test(name)).map(({ value }) => value),
  );
  return values.some((value) => !ids.includes(value) && stems.some((stem) => value.startsWith(stem)));
}

/** Chrome's name for an element may differ from ours by an icon's glyph, or by capitals that come from CSS. */
function bearsWords(element: Element, lost: Locator): boolean {
  const wanted = lettersAndDigits(wordsOf(lost));
  const bearers = partsOf(lost).length > 1 ? lineage(element) : [element];
  return bearers.some((one) => [nameOf(one), shownText(one)].map(lettersAndDigits).includes(wanted));
}

/** With one record left on the page, a place or a few shared words match only once too, but in that record. */
export function mayStandIn(other: Locator, element: Element, lost: Locator): boolean {
  if (hasSiblingsId(element, lost)) return false;
  if (!wordsOf(lost)) return !countsItsWay(other);
  return bearsWords(element, lost);
}

/** `/delete/17` was recorded, and this leads to `/delete/18`. */
function hasOtherUrl(element: Element, locator: Locator): boolean {
  const [, url] = /@href,\s*'([^']+)'/.exec([locator].flat().join()) ?? [];
  const [now, folder] = [element.getAttribute('href'), url?.replace(/\w+(\W*|\/[a-z]+\/?)$/i, '')];
  return (
    !!url &&
    !!folder &&
    !!now?.includes(folder) &&
    !now
      .split(url)
      .slice(1)
      .some((rest) => !/^\w/.test(rest))
  );
}

/** Its own words do not say which record it is for. */
function isOneOfARow(element: Element): boolean {
  const row = element.closest('tr, li, article, [role=row], [role=listitem]');
  return !!row && element.matches('a, button, [role=button]') && shownText(row) !== shownText(element);
}

const letters = (text: string): string => text.replace(/\P{L}/gu, '').toLowerCase();

/** Why the element that the first locator matches is not the one that the others were made for. */
export function doubtAbout(element: Element, [first, ...others]: readonly Locator[]): string | undefined {
  if (first && wordsOf(first)) {
    const namesAnother = (other: Locator): boolean =>
      !countsItsWay(other) && (hasSiblingsId(element, other) || hasOtherUrl(element, other));
    const named = isOneOfARow(element) && others.find(namesAnother);
    return named ? `it belongs to another record than ${[named].flat().join(' ')}` : undefined;
  }
  // A field's text is its value, and the text of a panel is its content.
  if (!isControl(element) || element.matches('input, select, textarea, [role=combobox]')) return undefined;
  const wanted = others.map(wordsOf).filter(letters);
  const says = letters(nameOf(element) + shownText(element));
  const isOther = wanted.length && says && !wanted.some((words) => says.includes(letters(words)));
  return isOther ? `it does not say "${wanted[0]}"` : undefined;
}
