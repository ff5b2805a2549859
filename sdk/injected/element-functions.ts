import { composedContains, deepActiveElement } from '../dom/composed.js';
import { isControl } from '../dom/controls.js';
import {
  controlOf,
  editorOf,
  fieldKindOf,
  fieldOf,
  fieldValue,
  isChecked,
  isEnabled,
  isTextField,
  keyCatcherIn,
  type FieldKind,
} from '../dom/fields.js';
import { selectedSpan, selectionIn, selectSpan, spanEnds } from '../dom/text-offsets.js';
import { countVisible, isShown } from '../dom/visibility.js';
import { microtasks } from '../runtime/clock.js';
import { moveFocus } from './keyboard/focus.js';
import { aim, aimAround, movement } from './aim.js';
import { choiceFunctions } from './choice-functions.js';
import { giveFiles, hasSelected, selectOptions, setValue } from '../dom/form-values.js';
import { importFunctions } from './import-functions.js';
import { readingFunctions } from './reading-functions.js';
import { scrapeFunctions } from './scrape/scrape-functions.js';
import { shownText } from '../dom/shown-text.js';
import { knownPrivate } from '../dom/known-private.js';
import { elementViewFunctions } from './view-functions.js';
import { nativeControlFunctions } from './native-controls.js';
import type { Point } from '../dom/frames.js';
import { readControl } from './outcome-functions.js';

type Obstacle = 'hidden' | 'disabled' | 'read-only' | 'moving';

function hasFocus(element: Element): boolean {
  const active = deepActiveElement(element.ownerDocument);
  return !!active && composedContains(editorOf(element) ?? controlOf(element), active);
}

const takesKeys = (element: Element): boolean => hasFocus(element) && element.ownerDocument.hasFocus();

/** False if it does not take the focus: it is hidden, inert or behind a modal dialog. */
function focus(element: Element, { field = false } = {}): boolean {
  const receiver = field ? fieldOf(element) : (editorOf(element) ?? keyCatcherIn(element) ?? controlOf(element));
  if (!takesKeys(receiver)) moveFocus(receiver);
  return hasFocus(receiver);
}

const IDLE_TIMEOUT_MS = 250;

/** Frameworks set up what they have just drawn in later tasks, which may reset what a quick press did. */
function untilIdle({ ownerDocument: { defaultView: window } }: Element): Promise<void> {
  return new Promise((resolve) => {
    // The callback is lost if the page goes, and Safari has none.
    setTimeout(resolve, window?.requestIdleCallback ? IDLE_TIMEOUT_MS : 0);
    window?.requestIdleCallback?.(() => resolve());
  });
}

/** Page-side code about one element. Arguments and results are plain data, so any stage can carry them. */
export const elementFunctions = {
  ...importFunctions,
  ...scrapeFunctions,
  ...elementViewFunctions,
  ...readingFunctions,
  ...nativeControlFunctions,
  ...choiceFunctions,
  readControl,
  untilIdle,
  aim,
  aimAround,
  isControl,
  isShown,
  isEnabled,
  isChecked,
  /** For a step that ticks. A toggle button has such a state too. */
  tickState(element: Element): boolean | undefined {
    const pressed = element.closest('[aria-pressed]')?.ariaPressed;
    return isChecked(element) ?? (pressed ? pressed === 'true' : undefined);
  },
  selectOptions,
  hasSelected,
  giveFiles,
  hasFocus,
  focus,
  count: countVisible,
  text: shownText,
  value: (element: Element): string | undefined => fieldValue(fieldOf(element)),
  attribute: (element: Element, name: string): string | null => element.getAttribute(name),
  attachment: (element: Element): 'attached' | 'removed' | 'unloaded' =>
    element.ownerDocument.defaultView ? (element.isConnected ? 'attached' : 'removed') : 'unloaded',
  isPrivate: (element: Element): boolean => !!knownPrivate.kindOf(fieldOf(element)),
  /** A name for the secret that it takes, such as `password`. */
  secretKind: (element: Element): string | undefined => knownPrivate.kindOf(fieldOf(element)),

  /** What kind of field this is, and why it cannot take text yet. */
  field(element: Element): { kind?: FieldKind; obstacle?: Obstacle; focused?: boolean } {
    const field = fieldOf(element);
    const kind = fieldKindOf(field);
    if (!field.checkVisibility({ visibilityProperty: true })) return { kind, obstacle: 'hidden' };
    if (!isEnabled(field)) return { kind, obstacle: 'disabled' };
    if (field.hasAttribute('readonly')) return { kind, obstacle: 'read-only' };
    return movement(field).ending ? { kind, obstacle: 'moving' } : { kind, focused: takesKeys(field) };
  },

  setValue: (element: Element, value: string): void => setValue(fieldOf(element), value),

  /** Takes the focus and selects what the field holds, so that the next text replaces it. */
  async selectContent(element: Element): Promise<{ wasEmpty: boolean }> {
    focus(element, { field: true });
    await microtasks();
    const field = fieldOf(element);
    const wasEmpty = !fieldValue(field);
    if (isTextField(field)) field.select();
    else if (!wasEmpty && !selectSpan(field, [0, field.textContent.length]))
      selectionIn(field)?.selectAllChildren(field);
    return { wasEmpty };
  },

  /** Leaves a selection that is already right alone: offsets cannot tell the end of one line from the start of the next. */
  selectText(element: Element, start: number, end: number): boolean {
    const field = controlOf(element);
    if (!isTextField(field))
      return selectedSpan(element)?.join() === `${start},${end}` || selectSpan(element, [start, end]);
    field.setSelectionRange(start, end);
    return field.value.length >= end;
  },

  /** Where to press and to release. It clears the selection, since a press on selected text would drag that. */
  prepareSelection(element: Element, start: number, end: number): Point[] | undefined {
    selectionIn(element)?.removeAllRanges();
    return spanEnds(element, [start, end]);
  },

  isOneLine: (element: Element): boolean => fieldOf(element).localName === 'input',

  moveCaretToEnd(element: Element): void {
    const field = fieldOf(element);
    if (isTextField(field) && field.selectionStart !== null)
      field.setSelectionRange(field.value.length, field.value.length);
    else selectionIn(field)?.modify('move', 'forward', 'documentboundary');
  },

  /** Returns where it ended up, which is less while content is still to be loaded. */
  scrollTo(element: Element, x: number, y: number): { x: number; y: number; viewHeight: number } {
    element.scrollTo({ left: x, top: y, behavior: 'instant' });
    return { x: element.scrollLeft, y: element.scrollTop, viewHeight: element.clientHeight };
  },
};

export type ElementFunctions = typeof elementFunctions;
