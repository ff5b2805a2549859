import { composedClosest, deepElements } from '../../dom/composed.js';
import { PRIVATE_SELECTOR } from '../../dom/private-fields.js';
import { MASK } from '../../secrets/redactor.js';
import { shownText } from '../../dom/shown-text.js';

/** The element and those in it that fit the selector, through shadow roots. */
export const within = (root: Element, selector: string): Element[] =>
  [root, ...deepElements(root)].filter((element) => element.matches(selector));

export const isMarkedPrivate = (element: Element): boolean =>
  !!composedClosest(element, PRIVATE_SELECTOR) || !!element.querySelector(PRIVATE_SELECTOR);

export const publicText = (element: Element): string => (isMarkedPrivate(element) ? MASK : shownText(element));
