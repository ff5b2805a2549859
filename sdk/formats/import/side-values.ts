// Selenium IDE's locators, keys and scripts in Heal's terms.
import type { Locator } from '../../model/locator.js';
import type { Position } from '../../model/target.js';
import { NotConvertible } from './conversion.js';
import { checked, usable } from './locators.js';
import type { SideCommand } from './side-project.js';

/** To the IDE `$${price}` is a dollar sign and a variable. To Heal it would be an escape. */
export const withDollars = (text: string): string => text.replace(/(?<!\$)\$+(?=\$\{(?!KEY_))/g, '$&$&');

const ESCAPES: Record<string, string | undefined> = { '\\\\': '\\', '\\n': '\n', '\\r': '\r', '${nbsp}': '\u00a0' };

/** A target or a value as the IDE reads it. */
export const textOf = (text: string): string =>
  withDollars(text.replace(/\\[\\nr]|\$\{nbsp\}/g, (escape) => ESCAPES[escape] ?? escape));

const attributeIs = (name: string, value: string): string =>
  `css=[${name}="${value.replace(/["\\]/g, '\\$&').replace(/[\n\r]/g, '\\a ')}"]`;

export function locatorOf(target: string): string {
  const [, strategy = '', value = target.trim()] = /^\s*([a-z]+)=(.*)$/is.exec(target) ?? [];
  if (!strategy && /^\.?\(*\//.test(value)) return checked(`xpath=${value}`);
  if (!value) throw new NotConvertible('Its locator is empty.');
  if (strategy === 'id' || (!strategy && /^[\w-]+$/.test(value)))
    return /^[a-z][\w-]*$/i.test(value) ? `css=#${value}` : attributeIs('id', value);
  if (strategy === 'name') return attributeIs('name', value);
  if (strategy === 'css' || strategy === 'xpath') return checked(`${strategy}=${value}`);
  if (strategy === 'link' || strategy === 'linkText') return `link=${value}`;
  if (strategy === 'partialLinkText') return `partialLink=${value}`;
  throw new NotConvertible('A locator starts with id=, name=, css=, xpath=, linkText= or partialLinkText=.');
}

const IDENTIFYING = /^(id|name|linkText|css:data-attr|xpath:(attributes|link|href|img|innerText))$/;

/** As `id=delete-17`, or in a table or list. When that record is gone, `linkText=Delete` finds the next one's link. */
const isOfOneRecord = ({ target, targets }: SideCommand): boolean =>
  /\d/.test(target) || targets.some(([locator = '']) => /\/(tr|td|li|article)\b/.test(locator));

/**
 * The IDE's other locators come along only where they name the element and do not merely count to it. If the chosen
 * one is not among them, it was edited, and they may mean another element.
 */
export function locatorsOf(row: SideCommand): Locator[] {
  const { target, targets } = row;
  const all = targets.some(([locator]) => locator === target) ? targets : [];
  // A link's text is the same in every row. Its id and its URL say which record the step is for.
  const ofRecord = /^link(Text)?=/.test(target) ? all.filter(([, by = '']) => /^(id|xpath:href)$/.test(by)) : [];
  const others = isOfOneRecord(row) ? ofRecord : all;
  const naming = others.filter(
    ([locator = '', strategy = '']) => IDENTIFYING.test(strategy) && !/\)\[\d+\]$/.test(locator),
  );
  return [...new Set([locatorOf(target), ...usable(naming, ([locator = '']) => locatorOf(locator))])];
}

export function positionOf(coordinates: string): Position | undefined {
  if (!coordinates.trim()) return undefined;
  const [x = NaN, y = NaN] = coordinates.split(',').map(Number);
  if (Number.isFinite(x + y)) return { x, y, pixels: true };
  throw new NotConvertible('Its coordinates are not two numbers.');
}

const KEYS: Record<string, string | undefined> = {
  ENTER: 'Enter', RETURN: 'Enter', TAB: 'Tab', ESC: 'Escape', ESCAPE: 'Escape', SPACE: 'Space', BKSP: 'Backspace',
  BACKSPACE: 'Backspace', BACK_SPACE: 'Backspace', DEL: 'Delete', DELETE: 'Delete', INS: 'Insert', INSERT: 'Insert',
  HOME: 'Home', END: 'End', PGUP: 'PageUp', PAGE_UP: 'PageUp', PGDN: 'PageDown', PAGE_DOWN: 'PageDown', PAUSE: 'Pause',
  LEFT: 'ArrowLeft', UP: 'ArrowUp', RIGHT: 'ArrowRight', DOWN: 'ArrowDown', SEMICOLON: ';', EQUALS: '=', ADD: '+',
  SUBTRACT: '-', MULTIPLY: '*', DIVIDE: '/', DECIMAL: '.',
}; // prettier-ignore
const MODIFIERS: Record<string, string | undefined> = {
  SHIFT: 'Shift', ALT: 'Alt', CTRL: 'ControlOrMeta', CONTROL: 'ControlOrMeta', META: 'ControlOrMeta', COMMAND: 'ControlOrMeta',
}; // prettier-ignore

/** A modifier stays down until it is named again, or to the end. */
export function keystrokesOf(value: string): ({ text: string } | { key: string })[] {
  const held = new Set<string>();
  const chord = (key: string): { key: string } => ({ key: [...held, key].join('+') });
  return value.split(/\$\{KEY_(\w+)\}/).flatMap((piece, index): ReturnType<typeof keystrokesOf> => {
    if (index % 2 === 0) {
      if (held.size && piece.includes('${'))
        throw new NotConvertible('A variable cannot be typed with a modifier held.');
      return held.size ? [...piece].map(chord) : piece ? [{ text: piece }] : [];
    }
    const modifier = MODIFIERS[piece];
    if (modifier && !held.delete(modifier)) held.add(modifier);
    if (piece === 'NULL') held.clear();
    if (modifier || piece === 'NULL') return [];
    const key = KEYS[piece.replace('ARROW_', '')] ?? /^(?:(?:N|NUMPAD)(?=\d$)|(?=F\d\d?$))(.+)/.exec(piece)?.[1];
    if (!key) throw new NotConvertible(`Heal does not know the key ${piece}.`);
    return [chord(key)];
  });
}

const ESCAPED_SIGN = /\\[()[\]\\^$*+?.|{}]/g;

/** The IDE records a label that holds a no-break space as a pattern, which stands for that one text. */
export function labelOf(option: string): string {
  const [, kind, pattern = option] = /^(regexpi?|mostly-equals|glob|exact):(.*)$/s.exec(option) ?? [];
  if (!kind || kind === 'exact' || (kind === 'glob' && !/[*?]/.test(pattern)))
    return pattern.replace(/\s+/g, ' ').trim();
  const spaced =
    kind === 'regexp' ? pattern.replace(/\\s\+?|\\[^]/g, (escape) => (escape[1] === 's' ? ' ' : escape)) : pattern;
  const signs = spaced.replace(ESCAPED_SIGN, '').replace(/\$\{\w+\}/g, '');
  if (kind !== 'mostly-equals' && (kind !== 'regexp' || /[()[\]\\^$*+?.|{}]/.test(signs)))
    throw new NotConvertible('Heal chooses an option by its whole label, not by a pattern.');
  return spaced
    .replace(ESCAPED_SIGN, (escape) => escape.slice(1))
    .replace(/\s+/g, ' ')
    .trim();
}
