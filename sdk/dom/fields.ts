import { composedClosest, deepElements, lineage, styleOf } from './composed.js';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

const TYPED = new Set(['text', 'search', 'email', 'url', 'tel', 'password', 'number']);
const PICKED = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'range', 'color']);

export const isInput = (element: Element): element is HTMLInputElement => element.localName === 'input';
export const isSelect = (element: Element): element is HTMLSelectElement => element.localName === 'select';

const inputType = (element: Element): string => (isInput(element) ? element.type : '');

/** An input or text area that takes typed characters. */
export const isTextField = (element: Element): element is TextField =>
  element.localName === 'textarea' || TYPED.has(inputType(element));

/** An input whose value comes from the browser's own widget: dates, ranges and colours. */
export const isPickedField = (element: Element): boolean => PICKED.has(inputType(element));

export const isToggleInput = (element: Element): boolean => ['checkbox', 'radio'].includes(inputType(element));

export const isFileInput = (element: Element): boolean => inputType(element) === 'file';

/** The outermost element of the editable region that holds `element`. */
export function editorOf(element: Element): HTMLElement | undefined {
  let editor = element as HTMLElement;
  if (!editor.isContentEditable) return undefined;
  while (editor.parentElement?.isContentEditable && editor.localName !== 'body') editor = editor.parentElement;
  return editor;
}

const MAX_EDITOR_DEPTH = 10;
const MAX_CATCHER_PX = 4;

/** Code editors catch keys in a field that nobody sees, and draw the text themselves. */
export function catchesKeys(field: Element): boolean {
  if (field.localName !== 'textarea') return 'editContext' in field && !!field.editContext && !field.textContent;
  const boxes = [field, field.parentElement ?? field].map((element) => element.getBoundingClientRect());
  const isTiny = ({ width, height }: DOMRect): boolean => Math.min(width, height) <= MAX_CATCHER_PX;
  return styleOf(field).opacity === '0' || boxes.some(isTiny);
}

/** The hidden field that takes an editor's keys: its child or grandchild. */
export const keyCatcherIn = (editor: Element): Element | undefined =>
  [...editor.children]
    .slice(0, 12)
    .flatMap((child) => [child, ...(child.childElementCount === 1 ? child.children : [])])
    .find((inner) => inner.checkVisibility({ visibilityProperty: true }) && catchesKeys(inner));

/** The whole of such an editor, for one of its lines or for its hidden field. */
export const codeEditorOf = (element: Element): Element | undefined =>
  lineage(element)
    .slice(0, MAX_EDITOR_DEPTH)
    .find((node) => node.childElementCount > 1 && !node.matches('body, form') && keyCatcherIn(node));

/** The control that a label stands for, else the element itself. */
export const controlOf = (element: Element): Element =>
  (element.localName === 'label' && (element as HTMLLabelElement).control) || element;

const holdsState = (node: Element): boolean =>
  isToggleInput(node) || node.matches('[aria-checked]:not([role=menuitem], [role=option], [role=treeitem])');

/** What holds the ticked state when this element is pressed: itself, its label's input, or the one toggle in or around it. */
export function toggleOf(element: Element): Element | undefined {
  const around = lineage(element).slice(0, 5).map(controlOf).find(holdsState);
  if (around) return around;
  const inside = [...deepElements(element)].filter(holdsState);
  return inside.length === 1 ? inside[0] : undefined;
}

/** A switch may draw its track beside its input, in a wrapper that holds no other control. */
function toggleBeside(element: Element): Element | undefined {
  if (element.matches('a, button, input, select, textarea')) return undefined;
  for (const wrapper of lineage(element).slice(1, 3)) {
    const inside = [...deepElements(wrapper), ...((wrapper as Partial<HTMLSlotElement>).assignedElements?.() ?? [])];
    // A group of drawn options may share one input.
    const isPeer = (node: Element): boolean =>
      node !== element && node.localName === element.localName && node.classList[0] === element.classList[0];
    if (inside.some(isPeer)) return undefined;
    const controls = inside.filter((node) => holdsState(node) || node.matches('a, button, input, select'));
    if (controls.length) return controls.length === 1 ? controls.find(holdsState) : undefined;
  }
  return undefined;
}

/** Undefined for an element that cannot be ticked. */
export function isChecked(element: Element): boolean | undefined {
  const own = toggleOf(element);
  // A web component may keep its state in a property alone.
  const host = lineage(element)
    .slice(0, 3)
    .find((node) => node.localName.includes('-') && 'checked' in node);
  if (!own && host) return !!(host as HTMLInputElement).checked;
  const toggle = own ?? toggleBeside(element);
  if (!toggle) return undefined;
  return isInput(toggle) && isToggleInput(toggle) ? toggle.checked : toggle.getAttribute('aria-checked') === 'true';
}

export function isEnabled(element: Element): boolean {
  const control = controlOf(composedClosest(element, 'button, option, select') ?? element);
  if (control.matches(':disabled')) return false;
  // Only the nearest statement counts: a control can be enabled inside a disabled group.
  return composedClosest(element, '[aria-disabled]')?.getAttribute('aria-disabled') !== 'true';
}

/** An editor's text with a line per block. Editors pad with no-break and zero-width spaces. */
const editorText = (editor: HTMLElement): string =>
  editor.innerText
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\u00a0/g, ' ')
    .replace(/\n+/g, '\n')
    .trim();

/** Undefined for an element that holds no value. */
export function fieldValue(element: Element): string | undefined {
  const control = controlOf(element);
  if (isSelect(control)) return Array.from(control.selectedOptions, (option) => option.value).join(', ');
  if ((control as HTMLElement).isContentEditable) return editorText(control as HTMLElement);
  const { value } = control as { value?: unknown };
  return typeof value === 'string' ? value : (control.getAttribute('aria-valuenow') ?? undefined);
}

export type FieldKind = 'text' | 'picked' | 'editor';

export function fieldKindOf(element: Element): FieldKind | undefined {
  if (isTextField(element)) return 'text';
  if (isPickedField(element)) return 'picked';
  return editorOf(element) || ('editContext' in element && element.editContext) ? 'editor' : undefined;
}

/** The element that takes the text: this one, its label's, or the only one inside it. */
export function fieldOf(element: Element): Element {
  const control = controlOf(element);
  if (fieldKindOf(control)) return editorOf(control) ?? control;
  const catcher = keyCatcherIn(element);
  if (catcher) return catcher;
  const inside = new Set([...deepElements(element)].filter(fieldKindOf).map((field) => editorOf(field) ?? field));
  return inside.size === 1 ? ([...inside][0] ?? element) : element;
}
