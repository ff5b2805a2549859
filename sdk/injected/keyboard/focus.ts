import { deepActiveElement, isElement, lineage, OWN_TAG, windowOf } from '../../dom/composed.js';
import { isInput, type TextField } from '../../dom/fields.js';
import { isFrame } from '../../dom/frames.js';

const FOCUSABLE =
  'a[href], area[href], button, input, select, textarea, summary, iframe, audio[controls], video[controls], [tabindex]';

/** The field being typed into, and its value before. */
let edited: { field: TextField; before: string; stop: AbortController } | undefined;

/** Call before changing a field, so that leaving it or pressing Enter fires `change` once, as it does for a person. */
export function noteEdit(field: TextField): void {
  if (edited?.field === field) return;
  edited?.stop.abort();
  const edit = (edited = { field, before: field.value, stop: new AbortController() });
  const onChange = (event: Event): void => {
    if (event.target !== field || !event.isTrusted) return;
    // The browser's own event, for a change that we have already announced.
    if (field.value === edit.before) event.stopImmediatePropagation();
    edit.before = field.value;
  };
  field.getRootNode().addEventListener('change', onChange, { capture: true, signal: edit.stop.signal });
}

export function commitEdit(field: Element | undefined): void {
  if (!edited || edited.field !== field || edited.field.value === edited.before) return;
  edited.before = edited.field.value;
  field.dispatchEvent(new (windowOf(field).Event)('change', { bubbles: true }));
}

/** The element that keys go to, through frames and shadow roots. */
export function focusedIn(document: Document): Element {
  const active = deepActiveElement(document) ?? document.documentElement;
  return isFrame(active) && active.contentDocument ? focusedIn(active.contentDocument) : active;
}

function announce(element: Element, types: [string, string], relatedTarget: Element | undefined): void {
  const { FocusEvent } = windowOf(element);
  element.dispatchEvent(new FocusEvent(types[0], { composed: true, relatedTarget }));
  element.dispatchEvent(new FocusEvent(types[1], { composed: true, relatedTarget, bubbles: true }));
}

/** Focuses the element; given a document, takes the focus from whatever has it there. */
export function moveFocus(to: Element | Document, options?: FocusOptions): void {
  const document = to.ownerDocument ?? to;
  const next = isElement(to) ? (to as HTMLElement) : undefined;
  const previous = deepActiveElement(document) as HTMLElement | undefined;
  if (previous !== next) commitEdit(previous);
  if (!next) previous?.blur();
  // Keys go to the frame that has the focus, and focusing its body does not give it that.
  if (!next || next === document.body) document.defaultView?.focus();
  next?.focus(options);
  // While another tab or program is in front, the browser moves the focus without telling the page.
  if (document.hasFocus() || deepActiveElement(document) === previous) return;
  if (previous?.isConnected && previous !== document.body) announce(previous, ['blur', 'focusout'], next);
  if (next?.isConnected) announce(next, ['focus', 'focusin'], previous);
}

function isFocusable(element: Element): boolean {
  const isEditor = (element as HTMLElement).isContentEditable && !element.parentElement?.isContentEditable;
  return (isEditor || element.matches(FOCUSABLE)) && !element.matches(':disabled');
}

/** What a press on the element focuses. */
export const focusableAround = (element: Element): Element | undefined =>
  lineage(element).find((node) => isFocusable(node) || node.shadowRoot?.delegatesFocus);

export function radioGroup(radio: HTMLInputElement): HTMLInputElement[] {
  const radios = (radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]:enabled');
  return radio.name ? [...radios].filter(({ name, form }) => name === radio.name && form === radio.form) : [radio];
}

const tabIndexOf = (element: Element): number => Number.parseInt(element.getAttribute('tabindex') ?? '', 10) || 0;

function isTabStop(element: Element, from: Element): boolean {
  if (!isFocusable(element) || tabIndexOf(element) < 0 || isFrame(element) || element.shadowRoot?.delegatesFocus)
    return false;
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  if (!isInput(element) || element.type !== 'radio') return true;
  const group = radioGroup(element);
  return !group.includes(from as HTMLInputElement) && (group.find(({ checked }) => checked) ?? element) === element;
}

/** All elements as rendered, through shadow roots, slots and same-origin frames. */
function renderedOrder(element: Element, order: Element[] = []): Element[] {
  if (element.hasAttribute('inert') || element.localName === OWN_TAG) return order;
  order.push(element);
  const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedElements() : [];
  const inside = (isFrame(element) && element.contentDocument) || element.shadowRoot || element;
  for (const child of slotted.length ? slotted : inside.children) renderedOrder(child, order);
  return order;
}

/** Where Tab leads from an element. Undefined at either end of the page. */
export function nextTabStop(top: Document, from: Element, backwards: boolean): Element | undefined {
  const modal = lineage(from).find((node) => node.matches(':modal'));
  const rank = (element: Element): number => (tabIndexOf(element) > 0 ? tabIndexOf(element) : Number.MAX_SAFE_INTEGER);
  const stops = renderedOrder(modal ?? top.documentElement)
    .filter((element) => element === from || isTabStop(element, from))
    .sort((a, b) => rank(a) - rank(b));
  const others = stops.filter((stop) => stop !== from);
  if (from === top.body) return others.at(backwards ? -1 : 0);
  return stops[stops.indexOf(from) + (backwards ? -1 : 1)];
}
