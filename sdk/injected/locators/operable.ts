import { composedContains, lineage, styleOf } from '../../dom/composed.js';
import { controlAround } from '../../dom/controls.js';
import { controlOf, fieldOf } from '../../dom/fields.js';
import { elementAt } from '../../dom/hit-test.js';
import { boxOf, isVisible } from '../../dom/visibility.js';
import { aim, pressable, reaches } from '../aim.js';
import type { Intent } from './wire.js';

/** The part of its own widget that lies over the element's middle. Playwright presses only there, and only if nothing does. */
function ownCover(element: Element): Element | undefined {
  const { left, top, width, height } = boxOf(element);
  const hit = elementAt(element.ownerDocument, { x: left + width / 2, y: top + height / 2 });
  const pressed = element.closest('button, a, [role=button], [role=link]') ?? element;
  if (!hit || composedContains(pressed, hit)) return undefined;
  const isFloatingLabel = element.localName === 'label' && styleOf(element).pointerEvents === 'none';
  const field = controlOf(element);
  return reaches(hit, element) || (isFloatingLabel && (hit === field || hit === field.parentElement)) ? hit : undefined;
}

/** Whether Playwright would wait in vain to give the element its input. */
export const isStuck = (element: Element, intent: Intent): boolean =>
  (intent === 'point' || intent === 'type') && (!isVisible(element) || (intent === 'point' && !!ownCover(element)));

function pressTarget(element: Element): Element {
  const target = pressable(element);
  // Aiming scrolls it into view.
  aim(element);
  const hit = ownCover(target);
  if (hit) {
    const widget = controlAround(target.parentElement ?? target);
    if (widget?.role === 'combobox' && composedContains(widget, hit)) return widget;
    // A placeholder lies over its field, or lets presses through to the widget that it is drawn on.
    return composedContains(hit, target) || !lineage(hit).includes(target.parentElement ?? target)
      ? hit
      : (target.parentElement ?? hit);
  }
  // A person names a button, not the icon in it.
  const control = controlAround(target);
  return control?.matches('button, a[href]') && control.childElementCount === 1 ? control : target;
}

/** The element to give Playwright, so that its action reaches this one. */
export const operable = (element: Element, intent: Intent): Element =>
  intent === 'type' ? fieldOf(element) : intent === 'point' ? pressTarget(element) : element;
