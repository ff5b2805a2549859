import { editorOf, isInput, isTextField, isToggleInput } from '../../dom/fields.js';
import { selectionIn } from '../../dom/text-offsets.js';
import { setValue } from '../../dom/form-values.js';
import { clipboardEvent, edit, isEditable, moveCaret, selectAll, type Edit, type Granularity } from './editing.js';
import { commitEdit, moveFocus, nextTabStop, radioGroup } from './focus.js';
import { hasShortcutKey, isApple, isCharacter, type Key } from '../../model/keys.js';
import { closeOnEscape } from './top-layer.js';
import { editContextOf } from './edit-context.js';

// What the browser does for a real key, and leaves undone for a simulated one.

const BUTTONS = 'button, summary, input:is([type=button], [type=submit], [type=reset], [type=image], [type=file])';
const FORMATS: Record<string, Edit> = { b: 'formatBold', i: 'formatItalic', u: 'formatUnderline' };

const byWord = (key: Key): boolean => (isApple() ? key.altKey : key.ctrlKey);

function submitImplicitly({ form }: HTMLInputElement): void {
  if (!form) return;
  const controls = [...form.elements] as HTMLButtonElement[];
  const button = controls.find((control) => control.type === 'submit');
  if (button) button.click();
  else if (controls.filter((control) => isInput(control) && isTextField(control)).length <= 1) form.requestSubmit();
}

function enter(element: Element, key: Key): void {
  if (element.localName === 'textarea') edit(element, 'insertLineBreak');
  else if (editorOf(element) ?? editContextOf(element))
    edit(element, key.shiftKey ? 'insertLineBreak' : 'insertParagraph');
  else if (element.matches(`a[href], area[href], ${BUTTONS}`)) (element as HTMLElement).click();
  else if (isInput(element)) {
    commitEdit(element);
    submitImplicitly(element);
  }
}

function tab(element: Element, key: Key, top: Document): void {
  const next = nextTabStop(top, element, key.shiftKey);
  moveFocus(next ?? element.ownerDocument);
  if (next && isInput(next) && isTextField(next)) next.select();
}

function erase(element: Element, key: Key): void {
  const forward = key.key === 'Delete';
  const collapsed = isTextField(element)
    ? element.selectionStart === element.selectionEnd
    : selectionIn(element)?.isCollapsed;
  if (byWord(key) && collapsed && isEditable(element)) moveCaret(element, forward, 'word', true);
  edit(element, forward ? 'deleteContentForward' : 'deleteContentBackward');
}

function stepInput(input: HTMLInputElement, up: boolean): void {
  const copy = input.cloneNode() as HTMLInputElement;
  if (copy.step === 'any') copy.step = '1';
  if (up) copy.stepUp();
  else copy.stepDown();
  if (copy.value !== input.value) setValue(input, copy.value);
}

function navigate(element: Element, key: Key): void {
  const forward = /Right|Down|End/.test(key.key);
  const vertical = /Up|Down/.test(key.key);
  const type = isInput(element) && key.key.startsWith('Arrow') ? element.type : '';
  if (type === 'radio') {
    const group = radioGroup(element as HTMLInputElement);
    const next = group.at((group.indexOf(element as HTMLInputElement) + (forward ? 1 : -1)) % group.length);
    if (next) moveFocus(next);
    next?.click();
  } else if (type === 'range' || (type === 'number' && vertical)) {
    stepInput(element as HTMLInputElement, /Up|Right/.test(key.key));
  } else if (isTextField(element) || editorOf(element)) {
    let by: Granularity = vertical ? 'line' : byWord(key) ? 'word' : key.metaKey ? 'lineboundary' : 'character';
    if (/Home|End/.test(key.key)) by = hasShortcutKey(key) ? 'documentboundary' : 'lineboundary';
    moveCaret(element, forward, by, key.shiftKey);
  }
}

function shortcut(element: Element, key: Key): void {
  const letter = key.key.toLowerCase();
  const format = Object.hasOwn(FORMATS, letter) ? FORMATS[letter] : undefined;
  if (letter === 'a') selectAll(element);
  else if (letter === 'c') clipboardEvent(element, 'copy');
  else if (letter === 'x' && clipboardEvent(element, 'cut')) edit(element, 'deleteByCut');
  else if (letter === 'z' || letter === 'y')
    edit(element, letter === 'y' || key.shiftKey ? 'historyRedo' : 'historyUndo');
  else if (format && editorOf(element)) edit(element, format);
}

/** After `keydown` and `keypress`, if the app cancelled neither. */
export function performKeyDown(element: Element, key: Key, top: Document): void {
  if (isCharacter(key.key)) {
    if (hasShortcutKey(key)) shortcut(element, key);
    else if (!key.ctrlKey && !key.metaKey && !key.altKey) edit(element, 'insertText', key.key);
  } else if (key.key === 'Enter') {
    if (!hasShortcutKey(key) || isInput(element)) enter(element, key);
  } else if (key.key === 'Tab') tab(element, key, top);
  else if (key.key === 'Backspace' || key.key === 'Delete') erase(element, key);
  else if (/^(Arrow|Home|End)/.test(key.key)) navigate(element, key);
  else if (key.key === 'Escape') {
    if (!isInput(element) || element.type !== 'search' || !element.value) closeOnEscape(element);
    else {
      element.select();
      edit(element, 'deleteContentBackward');
    }
  }
}

/** After `keyup`, if the app cancelled nothing. */
export function performKeyUp(element: Element, key: Key): void {
  if (key.key === ' ' && (element.matches(BUTTONS) || isToggleInput(element))) (element as HTMLElement).click();
}
