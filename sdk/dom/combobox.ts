import { lineage } from './composed.js';
import { controlOf, fieldValue, isSelect } from './fields.js';
import { squash, visibleTextOf } from './text.js';

const COMBOBOX = '[role=combobox], [aria-haspopup=listbox]';
const LIST = '[role=listbox]';

/** Whether it is, is in or wraps a drop-down that is no <select>. */
export const isCombobox = (element: Element): boolean =>
  !isSelect(controlOf(element)) && (!!element.closest(COMBOBOX) || element.querySelectorAll(COMBOBOX).length === 1);

/** A widget draws its choice in its field, or beside it. */
export function showsChoice(element: Element, label: string): boolean {
  const box = element.closest(COMBOBOX) ?? element.querySelector(COMBOBOX) ?? element;
  const says = (node: Element): boolean =>
    squash(fieldValue(node) ?? '') === label ||
    ` ${squash(visibleTextOf(node, (inner) => (inner.matches(LIST) ? '' : undefined)))} `.includes(` ${label} `);
  const widget = lineage(box)
    .slice(0, 4)
    .filter((node) => node.querySelectorAll(COMBOBOX).length <= 1);
  const shown = widget.find((node) => fieldValue(node) || visibleTextOf(node));
  return !!shown && says(shown);
}
