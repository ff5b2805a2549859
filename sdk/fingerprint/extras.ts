import { isSelect } from '../dom/fields.js';
import { ownerOf } from '../dom/tree.js';
import type { Extras } from '../model/fingerprint.js';
import type { Reader } from './reader.js';
import { codeWordsOf, hash } from './words.js';

const MAX_WRAPPERS = 3;
const MAX_PARTS = 5;
const MAX_WORDS = 12;
const MAX_OPTIONS = 20;

/** The elements around a control that hold nothing else, innermost first. A component's host is one of them. */
function wrappersOf(control: Element, reader: Reader): Element[] {
  const found: Element[] = [];
  for (let node = control, parent = ownerOf(node); parent && found.length < MAX_WRAPPERS; parent = ownerOf(node)) {
    const isHost = !node.parentElement && reader.textOf(parent) === reader.textOf(control);
    if (parent.localName === 'body' || !(isHost || node.parentElement?.childElementCount === 1)) break;
    found.push((node = parent));
  }
  return found;
}

function codeWordsIn(element: Element, reader: Reader): readonly string[] {
  const isComponent = element.localName.includes('-');
  const named = isComponent ? [element.localName, reader.clean(element.getAttribute('icon') ?? '')] : [];
  return [...named, ...reader.classesOf(element)].flatMap(codeWordsOf);
}

/** Libraries draw a drop-down or a date picker as a field that takes no text, or as any other element. */
export const opensList = (element: Element): boolean => element.matches('input:is([readonly], [role=combobox])');

export function readExtras(element: Element, reader: Reader): Extras {
  const control = reader.controlOf(element) ?? element;
  const wrappers = wrappersOf(control, reader);
  const parts = control.getElementsByTagName('*');
  const words = [...(parts[MAX_PARTS] ? [] : parts), ...wrappers].flatMap((node) => codeWordsIn(node, reader));
  // Tooltips put their text on a wrapper.
  const labelled = !reader.labelOf(element) && wrappers.find((node) => node.matches('[aria-label], [title]'));
  const options = isSelect(element) && !reader.privateText.covers(element) ? [...element.options] : [];
  const optionTexts = options.slice(0, MAX_OPTIONS).map(({ text }) => reader.clean(text));
  return {
    wrapperLabel: labelled ? reader.nameOf(labelled) : '',
    codeWords: [...new Set(words)].slice(0, MAX_WORDS).join(' '),
    opensList: element.matches('input[readonly]'),
    options: options.length > 1 ? hash(optionTexts.join()) : '',
  };
}
