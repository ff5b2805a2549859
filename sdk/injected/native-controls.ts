// The browser's own lists, pickers and sliders. Real input would open a window that no script can reach, or miss the value.
import { windowOf } from '../dom/composed.js';
import { controlOf, fieldOf } from '../dom/fields.js';
import { assignValue, optionName, selectOptions, setValue } from '../dom/form-values.js';
import type { Point } from '../dom/frames.js';
import { boxOf } from '../dom/visibility.js';
import { microtasks } from '../runtime/clock.js';
import { firePointer } from './pointer-events.js';

/** The middle, or a slider's thumb. */
function pointOn(control: Element): Point {
  const { left, top, width, height } = boxOf(control);
  const { type, min, max, valueAsNumber } = control as HTMLInputElement;
  const share = type === 'range' ? (valueAsNumber - Number(min)) / (Number(max || 100) - Number(min)) : 0.5;
  return { x: left + width * (share || 0), y: top + height / 2 };
}

async function fire(control: Element, buttons: number, ...types: string[]): Promise<void> {
  for (const type of types) {
    firePointer(control, type, { point: pointOn(control), buttons, button: 0, detail: 1 });
    await microtasks();
  }
}

async function pressWithoutPicker(element: Element): Promise<void> {
  await fire(controlOf(element), 1, 'pointerdown', 'mousedown');
  await fire(controlOf(element), 0, 'pointerup', 'mouseup');
  // Firefox opens a picker for a script's click too.
  element.addEventListener('click', (event) => event.preventDefault(), { once: true, capture: true });
  await fire(controlOf(element), 0, 'click');
}

export const nativeControlFunctions = {
  pressWithoutPicker,

  /** What a click means where a library's drop-down has become the browser's own. False for any other element. */
  async pressInList(element: Element): Promise<boolean> {
    const list = element.closest('select');
    if (!list || list.multiple || list.size > 1 || !list.checkVisibility() || element.matches(':disabled'))
      return false;
    list.focus();
    if (element === list) await pressWithoutPicker(list);
    return element === list || !selectOptions(list, [optionName(element as HTMLOptionElement, list)]);
  },

  /** Sets the value amid the events that the pointer gives. */
  async pickValue(element: Element, value: string): Promise<void> {
    const field = fieldOf(element);
    if ((field as HTMLInputElement).type !== 'range')
      return pressWithoutPicker(field).then(() => setValue(field, value));
    const { Event } = windowOf(field);
    await fire(field, 1, 'pointerdown', 'mousedown');
    assignValue(field, value);
    await fire(field, 1, 'pointermove', 'mousemove');
    field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    await microtasks();
    await fire(field, 0, 'pointerup', 'mouseup');
    field.dispatchEvent(new Event('change', { bubbles: true }));
    await fire(field, 0, 'click');
  },
};
