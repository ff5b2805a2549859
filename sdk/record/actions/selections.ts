import { isElement } from '../../dom/composed.js';
import { editorOf, isTextField } from '../../dom/fields.js';
import { selectedSpan, selectionIn } from '../../dom/text-offsets.js';
import type { RecorderContext } from '../context.js';
import type { Entry } from '../step-list.js';
import { isEditorLike } from './typing-step.js';

/** Turns `entry` into the selection that its gesture made, or adds a step for it. False if no text is selected. */
export function recordSelection(context: RecorderContext, element: Element, entry?: Entry): boolean {
  const selection = selectionIn(element);
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  // A press on a handle leaves an older selection as it was.
  if (!range?.intersectsNode(element)) return false;
  const around = range.commonAncestorContainer;
  const holder = editorOf(element) ?? (isElement(around) ? around : around.parentElement);
  const [start = 0, end = 0] = (holder && selectedSpan(holder)) ?? [];
  if (!holder || start === end) return false;
  const elementTarget = context.targetOf(holder);
  const args = { start, end, target: elementTarget.target };
  if (entry) context.revise(entry, 'selectText', { drag: true, ...args });
  else context.add('selectText', args, elementTarget);
  return true;
}

/** A replayed press cannot hit the same character, so a step says where the pointer left the caret in a field. */
export function recordCaret(context: RecorderContext, field: Element): void {
  if (!isTextField(field) || isEditorLike(field) || context.secrets.kindOf(field, field.value)) return;
  const { selectionStart: start, selectionEnd: end, value } = field;
  if (start === null || end === null || !value || (start === value.length && field.localName === 'input')) return;
  const elementTarget = context.targetOf(field);
  context.add('selectText', { start, end, target: elementTarget.target }, elementTarget);
}
