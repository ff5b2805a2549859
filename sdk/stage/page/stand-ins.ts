// When an imported step's first locator matches nothing, which of its others may take its place.
import { lineage } from '../../dom/composed.js';
import { nameOf } from '../../dom/name.js';
import { lettersAndDigits } from '../../dom/text.js';
import { countsItsWay, namesElement, partsOf, wordsOf, type Locator } from '../../model/locator.js';
import { shownText } from './shown-text.js';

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
  return bearsWords(element, lost) || (!wordsOf(other) && [other].flat().every(namesElement));
}
