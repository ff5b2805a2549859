import { ownerOf } from '../dom/tree.js';
import type { Reader } from './reader.js';
import { HEADING } from './row.js';
import { codeWordsOf } from './words.js';

const LEVEL_LIMIT = 4;
const ELEMENT_LIMIT = 30;
const CARD_WORD = /^(card|tile|item|product|result|entry)$/;
const LIST_WORD = /^(list|cards|tiles|items|products|results|entries)$/;
const RECORD = '[data-id], [data-sku], [itemscope]';
const FIELD = 'input:not([type=checkbox], [type=radio], [type=hidden], [type=number], [type=submit]), textarea';

function isCalled(element: Element, word: RegExp, reader: Reader): boolean {
  const names = [reader.classesOf(element)[0], element.getAttribute('id')];
  return names.some((name) => word.test(codeWordsOf(name ?? '').at(-1) ?? ''));
}

/**
 * The card around a control, where neither a second card nor an `<li>` shows that it stands for a record. A card with a
 * heading goes by that, and one with a text field is a form.
 */
export function loneCardOf(control: Element, reader: Reader): Element | undefined {
  for (let level = 0, card = ownerOf(control); card && level < LEVEL_LIMIT; level++, card = ownerOf(card)) {
    if (card.getElementsByTagName('*')[ELEMENT_LIMIT] || card.querySelector(`${HEADING}, ${FIELD}`)) break;
    if (card.matches('body, main, header, footer, nav, dialog, [role$=dialog]')) break;
    const list = card.parentElement;
    const isForSale = !!card.querySelector('img') && /\p{Sc}/u.test(reader.textOf(card));
    const isListed = !!list && isCalled(list, LIST_WORD, reader);
    if (isForSale || isListed || card.matches(RECORD) || isCalled(card, CARD_WORD, reader)) return card;
  }
  return undefined;
}
