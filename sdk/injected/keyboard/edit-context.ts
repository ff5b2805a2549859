// An editor with an EditContext, as Monaco is, keeps its text there and not in the page.
import { windowOf } from '../../dom/composed.js';

interface EditContext extends EventTarget {
  text: string;
  selectionStart: number;
  selectionEnd: number;
  updateText(start: number, end: number, text: string): void;
  updateSelection(start: number, end: number): void;
}

export const editContextOf = (element: Element): EditContext | undefined =>
  (element as Element & { editContext?: EditContext | null }).editContext ?? undefined;

/** What the browser does after `beforeinput`. It leaves all edits but these to the editor. */
export function updateEditContext(element: Element, context: EditContext, inputType: string, text: string): void {
  if (!/^(insertText|deleteContent)/.test(inputType)) return;
  let [start, end] = [context.selectionStart, context.selectionEnd].sort((a, b) => a - b) as [number, number];
  if (start === end && inputType === 'deleteContentBackward')
    start -= /.$/su.exec(context.text.slice(0, start))?.[0].length ?? 0;
  else if (start === end && inputType === 'deleteContentForward')
    end += /^./su.exec(context.text.slice(end))?.[0].length ?? 0;
  const caret = start + text.length;
  context.updateText(start, end, text);
  context.updateSelection(caret, caret);
  const { TextUpdateEvent } = windowOf(element) as unknown as {
    TextUpdateEvent: new (type: string, init: object) => Event;
  };
  const update = { text, updateRangeStart: start, updateRangeEnd: end, selectionStart: caret, selectionEnd: caret };
  context.dispatchEvent(new TextUpdateEvent('textupdate', update));
}
