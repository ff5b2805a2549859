import { lineage, styleOf, windowOf } from '../../dom/composed.js';
import { controlAround } from '../../dom/controls.js';
import { editorOf, isTextField } from '../../dom/fields.js';
import type { Point } from '../../dom/frames.js';
import { selectionIn } from '../../dom/text-offsets.js';
import { assignValue } from '../../dom/form-values.js';
import { noteEdit } from './focus.js';
import { editContextOf, updateEditContext } from './edit-context.js';

/** The browser's editing command for each kind of input event. */
const COMMANDS = {
  insertText: 'insertText',
  insertFromPaste: 'insertText',
  insertParagraph: 'insertParagraph',
  insertLineBreak: 'insertLineBreak',
  deleteContentBackward: 'delete',
  deleteContentForward: 'forwardDelete',
  deleteByCut: 'delete',
  historyUndo: 'undo',
  historyRedo: 'redo',
  formatBold: 'bold',
  formatItalic: 'italic',
  formatUnderline: 'underline',
} as const;

export type Edit = keyof typeof COMMANDS;

export const isEditable = (element: Element): boolean =>
  isTextField(element) ? !element.readOnly && !element.disabled : !!(editorOf(element) ?? editContextOf(element));

function targetRanges(element: Element): StaticRange[] {
  const selection = isTextField(element) ? null : selectionIn(element);
  return selection?.rangeCount ? [new (windowOf(element).StaticRange)(selection.getRangeAt(0))] : [];
}

/** Offers an edit to the app as `beforeinput`, and has the browser make it unless the app takes over. */
export function edit(element: Element, inputType: Edit, data: string | null = null, dataTransfer?: DataTransfer): void {
  if (!isEditable(element)) return;
  const { InputEvent, document } = windowOf(element);
  const init = { bubbles: true, cancelable: true, composed: true, inputType, data };
  if (isTextField(element)) noteEdit(element);
  const before = new InputEvent('beforeinput', { ...init, dataTransfer, targetRanges: targetRanges(element) });
  if (!element.dispatchEvent(before)) return;
  const context = editContextOf(element);
  if (context) return updateEditContext(element, context, inputType, data ?? '');
  // React's onBeforeInput listens to this older event.
  if (inputType === 'insertText' && !element.dispatchEvent(new InputEvent('textInput', init))) return;

  // Deprecated, but nothing else edits as a person does: with undo, `maxlength` and a trusted `input` event.
  const done = document.execCommand(COMMANDS[inputType], false, data ?? undefined);
  if (done || !isTextField(element) || !/^(insertText|insertFromPaste|deleteContent)/.test(inputType)) return;
  const { value, selectionStart, selectionEnd } = element;
  const next =
    value.slice(0, selectionStart ?? value.length) + (data ?? '') + value.slice(selectionEnd ?? value.length);
  if (next === value) return;
  assignValue(element, next);
  element.dispatchEvent(new InputEvent('input', { ...init, cancelable: false }));
}

/** Sends a clipboard event with a clipboard of its own. Returns that clipboard unless the app took over. */
export function clipboardEvent(
  element: Element,
  type: 'copy' | 'cut' | 'paste',
  text?: string,
): DataTransfer | undefined {
  const { ClipboardEvent, DataTransfer } = windowOf(element);
  const clipboardData = new DataTransfer();
  if (text !== undefined) clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true });
  // Firefox ignores `clipboardData` in the constructor.
  Object.defineProperty(event, 'clipboardData', { value: clipboardData });
  return element.dispatchEvent(event) ? clipboardData : undefined;
}

export function selectAll(element: Element): void {
  if (isTextField(element)) element.select();
  else element.ownerDocument.execCommand('selectAll');
}

export type Granularity = 'character' | 'word' | 'line' | 'lineboundary' | 'documentboundary';

export function moveCaret(element: Element, forward: boolean, by: Granularity, extend: boolean): void {
  const caret = isTextField(element) ? [element.selectionStart, element.selectionEnd].join() : undefined;
  selectionIn(element)?.modify(extend ? 'extend' : 'move', forward ? 'forward' : 'backward', by);
  if (!isTextField(element) || element.selectionStart === null || element.selectionEnd === null) return;
  if (caret !== [element.selectionStart, element.selectionEnd].join()) return;
  // Firefox's selection does not reach into fields.
  const [start, end] = [element.selectionStart, element.selectionEnd];
  const distance = by === 'character' ? Number(extend || start === end) : element.value.length;
  const to = forward ? end + distance : Math.max(0, start - distance);
  element.setSelectionRange(extend && forward ? start : to, extend && !forward ? end : to);
}

function caretAt(element: Element, { x, y }: Point): CaretPosition | undefined {
  const root = element.getRootNode();
  const shadowRoots = root === element.ownerDocument ? [] : [root as ShadowRoot];
  const place = element.ownerDocument.caretPositionFromPoint(x, y, { shadowRoots });
  const isInField = place && /^(INPUT|TEXTAREA)$/.test(place.offsetNode.nodeName);
  return place && !isInField && (editorOf(element) ?? root).contains(place.offsetNode) ? place : undefined;
}

/** A press on a button or a handle leaves the selection alone. */
const isSelectable = (element: Element): boolean =>
  !!editorOf(element) ||
  (!controlAround(element) &&
    !lineage(element).some((node) => (node as HTMLElement).draggable || styleOf(node).userSelect === 'none'));

export function extendSelection(from: Element, point: Point): void {
  const [place, selection] = [caretAt(from, point), selectionIn(from)];
  if (place && selection?.rangeCount) selection.extend(place.offsetNode, place.offset);
}

/** Puts the caret where a press would; a second press selects the word and a third the line. True if a drag would now select. */
export function placeCaret(element: Element, point: Point, presses: number, extend: boolean): boolean {
  if (isTextField(element)) {
    if (presses > 1) element.select();
    else if (element.selectionStart !== null) element.setSelectionRange(element.value.length, element.value.length);
    return false;
  }
  const selection = isSelectable(element) && selectionIn(element);
  if (!selection) return false;
  const place = caretAt(element, point);
  if (extend && selection.rangeCount) extendSelection(element, point);
  else if (place) selection.collapse(place.offsetNode, place.offset);
  if (presses < 2) return true;
  const unit = presses === 2 ? 'word' : 'lineboundary';
  selection.modify('move', 'forward', unit);
  selection.modify('extend', 'backward', unit);
  return false;
}
