// Lists that an app draws itself: comboboxes, list boxes, and inputs with a <datalist>.
import { composedClosest, composedContains, deepElements, isElement, lineage, styleOf } from './composed.js';
import { controlOf, fieldOf, fieldValue, isEnabled, isSelect } from './fields.js';
import { squash, visibleTextOf } from './text.js';
import { isForeign, rootOf, someChild } from './tree.js';
import { boxOf, isVisible } from './visibility.js';

const COMBOBOX = '[role=combobox], [aria-haspopup=listbox], input[list]';
const LIST = '[role=listbox]';
const OPTION = '[role=option], [role=treeitem], [role^=menuitem], [role=grid] [role=row]';
const WIDGET_DEPTH = 4;

/** The drop-down or list box that an element is, is in or wraps. */
export function comboboxOf(element: Element): Element | undefined {
  const control = controlOf(element);
  if (isSelect(control)) return undefined;
  const around = composedClosest(control, `${COMBOBOX}, ${LIST}`);
  if (around) return around;
  const inside = [...deepElements(control)].filter((one) => one.matches(COMBOBOX));
  return inside.every((one) => inside[0]?.contains(one)) ? inside[0] : undefined;
}

export const isCombobox = (element: Element): boolean => !!comboboxOf(element);

/** Older widgets share the role and its attributes between a wrapper and its input. */
const partsOf = (box: Element): Element[] => [
  box,
  fieldOf(box),
  ...lineage(box)
    .slice(1, WIDGET_DEPTH)
    .filter((node) => node.matches(COMBOBOX)),
];

/** The box, and those around it that hold no other. */
const widgetOf = (box: Element): Element[] =>
  lineage(box)
    .slice(0, WIDGET_DEPTH)
    .filter((node) => [...node.querySelectorAll(COMBOBOX)].every((one) => one.contains(box) || box.contains(one)));

export const isExpanded = (box: Element): boolean =>
  partsOf(box).some((part) => part.getAttribute('aria-expanded') === 'true');

export function shownIn(root: Element, found: Element[] = []): Element[] {
  if (isForeign(root) || styleOf(root).display === 'none') return found;
  if (isVisible(root)) found.push(root);
  someChild(root, (child) => (isElement(child) && shownIn(child, found), false));
  return found;
}

/** The lists that the box names as its own. */
function namedLists(box: Element): Element[] {
  if (box.matches(LIST)) return [box];
  return partsOf(box).flatMap((part) =>
    `${part.getAttribute('aria-controls') ?? ''} ${part.getAttribute('aria-owns') ?? ''}`.split(/\s+/).flatMap((id) => {
      const list = id && (rootOf(part).getElementById(id) ?? part.ownerDocument.getElementById(id));
      if (!list) return [];
      // A virtual list keeps one without a size for screen readers, beside the one that it draws.
      const { width, height } = boxOf(list);
      const drawn = width || height || !list.checkVisibility() ? list : list.parentElement;
      return drawn && !composedContains(drawn, box) ? drawn : list;
    }),
  );
}

const floats = (element: Element, box: Element): boolean =>
  lineage(element).some((node) => /absolute|fixed/.test(styleOf(node).position) && !composedContains(node, box));

const hasOwnText = (element: Element): boolean =>
  [...element.childNodes].some((node) => node.nodeType === 3 && /\S/.test(node.nodeValue ?? ''));

/**
 * The options that the box shows now. Another list on the page may have the same, so they must be in a list that it
 * names, or have come since `shownBefore`, which is unset for a box that was open already.
 */
export function optionsOf(box: Element, shownBefore: WeakSet<Element> | undefined): Element[] {
  const withRole = (all: Element[]): Element[] => all.filter((one) => one.matches(OPTION));
  const named = [...new Set(namedLists(box).flatMap((list) => shownIn(list)))];
  const drawn = (all: Element[]): Element[] => all.filter((one) => !hasNoRoom(one));
  if (withRole(drawn(named)).length) return withRole(drawn(named));
  const all = drawn(shownIn(box.ownerDocument.documentElement));
  const isNear = (one: Element): boolean => widgetOf(box).some((node) => composedContains(node, one));
  const roles = withRole(all).filter((one) =>
    shownBefore
      ? !shownBefore.has(one)
      : isExpanded(box) && one.matches('[role=option]') && (floats(one, box) || isNear(one)),
  );
  if (roles.length) return roles;
  // What a box controls may be the table that it filters, so without roles only a layer above the page is a list.
  const plain = shownBefore ? all.filter((one) => !shownBefore.has(one)) : isExpanded(box) ? drawn(named) : [];
  return plain.filter(
    (one) => hasOwnText(one) && floats(one, box) && !composedContains(box, one) && !isInControl(one, box),
  );
}

/** It lies in something that has been given no size, so that only screen readers get it. */
const hasNoRoom = (element: Element): boolean =>
  element.matches(OPTION) &&
  lineage(element)
    .slice(1, 3)
    .some((node) => styleOf(node).overflow === 'hidden' && !node.clientWidth && !node.clientHeight);

/** A widget may lay its present choice over its input. */
const isInControl = (element: Element, box: Element): boolean => {
  const [own, other] = [boxOf(box), boxOf(element)];
  return (
    widgetOf(box)
      .slice(0, 3)
      .some((node) => node.contains(element)) &&
    other.top < own.bottom - 2 &&
    other.bottom > own.top + 2
  );
};

export const labelOfOption = (option: Element): string =>
  squash(visibleTextOf(option) || (option.getAttribute('aria-label') ?? ''));

/** Those that fit best: by the label, by the value, in any letter case, and by the first line of several. */
export function optionsCalled(options: readonly Element[], name: string): Element[] {
  const wanted = squash(name);
  const valuesOf = (option: Element) => ['aria-label', 'data-value', 'value'].map((one) => option.getAttribute(one));
  const firstLine = (option: Element): string =>
    squash((option as Partial<HTMLElement>).innerText?.trim().split(/[\n\t]/)[0] ?? '');
  const tests: ((option: Element) => boolean)[] = [
    (option) => labelOfOption(option) === wanted,
    (option) => valuesOf(option).includes(name),
    (option) => labelOfOption(option).toLowerCase() === wanted.toLowerCase(),
    (option) => firstLine(option) === wanted,
  ];
  for (const test of tests) {
    const fitting = options.filter(test);
    if (fitting.length) return fitting.some(isEnabled) ? fitting.filter(isEnabled) : fitting;
  }
  return [];
}

export const isSelected = (option: Element): boolean => option.matches('[aria-selected=true], [aria-checked=true]');

/** What a widget draws as its choice, in its field or beside it. */
export function choiceShownBy(box: Element): string {
  if (box.matches(LIST)) return shownIn(box).filter(isSelected).map(labelOfOption).join(', ');
  const textOf = (node: Element): string =>
    squash(
      `${node === box && !box.matches('button') ? (fieldValue(fieldOf(box)) ?? '') : ''} ${visibleTextOf(node, (inner) => (inner.matches(`${LIST}, [aria-live], [role=log]`) ? '' : undefined))}`,
    );
  return widgetOf(box).map(textOf).find(Boolean) ?? '';
}
