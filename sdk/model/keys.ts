import { HealError } from './problem.js';

export type Modifier = 'Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift';

export interface Modifiers {
  altKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
  shiftKey: boolean;
}

export interface Key extends Modifiers {
  key: string;
  code: string;
  keyCode: number;
}

const NAMED: Record<string, number> = {
  Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, Pause: 19, CapsLock: 20, Escape: 27, PageUp: 33,
  PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Insert: 45, Delete: 46,
  Meta: 91, ContextMenu: 93,
}; // prettier-ignore

/** A US keyboard: the key's character, its shifted one, its code and its legacy number. */
const PUNCTUATION: [string, string, number][] = [
  ['  ', 'Space', 32], [';:', 'Semicolon', 186], ['=+', 'Equal', 187], [',<', 'Comma', 188], ['-_', 'Minus', 189],
  ['.>', 'Period', 190], ['/?', 'Slash', 191], ['`~', 'Backquote', 192], ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220], [']}', 'BracketRight', 221], [`'"`, 'Quote', 222],
  ...Array.from(')!@#$%^&*(', (shifted, digit): [string, string, number] => [`${digit}${shifted}`, `Digit${digit}`, 48 + digit]),
]; // prettier-ignore

const MODIFIERS: readonly string[] = ['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'];

export const isModifier = (key: string): boolean => MODIFIERS.includes(key);

export const isApple = (): boolean => /Mac|iP(hone|ad)/.test(navigator.userAgent);

export const isCharacter = (key: string): boolean => key !== '' && !/^[A-Z][A-Za-z\d]+$/.test(key);

/** Whether the key that this system uses for shortcuts is down. */
export const hasShortcutKey = ({ ctrlKey, metaKey }: Modifiers): boolean => (isApple() ? metaKey : ctrlKey);

export const onThisSystem = (modifier: string): string =>
  modifier === 'ControlOrMeta' ? (isApple() ? 'Meta' : 'Control') : modifier;

export function modifierFlags(names: readonly string[]): Modifiers {
  const held = names.map(onThisSystem);
  const has = (name: string): boolean => held.includes(name);
  return { altKey: has('Alt'), ctrlKey: has('Control'), metaKey: has('Meta'), shiftKey: has('Shift') };
}

/** The system's shortcut key becomes `ControlOrMeta`, so that a flow from a Mac runs on Linux. */
export function modifierNames(flags: Modifiers): Modifier[] {
  const other = isApple() ? flags.ctrlKey && 'Control' : flags.metaKey && 'Meta';
  const held = [hasShortcutKey(flags) && 'ControlOrMeta', other, flags.altKey && 'Alt', flags.shiftKey && 'Shift'];
  return held.filter((name): name is Modifier => !!name);
}

export function keyFor(key: string, modifiers: readonly string[] = []): Key {
  const flags = modifierFlags(modifiers);
  if (/^[a-z]$/i.test(key)) {
    const capital = key.toUpperCase();
    const shiftKey = flags.shiftKey || (key === capital && !modifiers.length);
    return { ...flags, shiftKey, key: shiftKey ? capital : key, code: `Key${capital}`, keyCode: capital.charCodeAt(0) };
  }
  if (isCharacter(key)) {
    const [characters = '', code = '', keyCode = 0] = PUNCTUATION.find(([pair]) => pair.includes(key)) ?? [];
    return { ...flags, shiftKey: flags.shiftKey || characters.indexOf(key) === 1, key, code, keyCode };
  }
  const keyCode = /^F\d+$/.test(key) ? 111 + Number(key.slice(1)) : (NAMED[key] ?? 0);
  return { ...flags, key, code: MODIFIERS.includes(key) ? `${key}Left` : key, keyCode };
}

/** Splits `Shift+Tab` or `Control++` into the modifiers and the key. */
export function splitChord(chord: string): { modifiers: string[]; key: string } {
  const parts = chord.split(/\+(?!$)/);
  const key = parts.pop() ?? '';
  const known =
    key === 'Space' || isModifier(key) || Object.hasOwn(NAMED, key) || /^F\d\d?$/.test(key) || [...key].length === 1;
  if (!known || !parts.every(isModifier)) {
    throw new HealError({
      code: 'invalid-step',
      what: `"${chord}" is not a key.`,
      why: `A key is one character or a name such as Enter, Tab, Space or ArrowDown, after any of ${MODIFIERS.join(', ')}.`,
      next: 'Write it like Enter, Shift+Tab or ControlOrMeta+a.',
    });
  }
  return { modifiers: parts, key: key === 'Space' ? ' ' : key };
}
