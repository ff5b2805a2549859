// The page's side of choosing in a list that the app draws.
import {
  choiceShownBy,
  comboboxOf,
  isCombobox,
  isExpanded,
  isSelected,
  labelOfOption,
  optionsCalled,
  optionsOf,
  shownIn,
} from '../dom/combobox.js';
import { composedClosest, composedContains, deepActiveElement, lineage, styleOf } from '../dom/composed.js';
import { controlOf, isEnabled, isInput, isSelect, isTextField } from '../dom/fields.js';
import { optionLabel, setValue } from '../dom/form-values.js';
import { fingerprint } from '../fingerprint/fingerprint.js';
import type { Fingerprint } from '../model/fingerprint.js';

export interface ListState {
  /** The labels that it shows now. */
  offered: string[];
  /** How many of them fit. */
  matches: number;
  option?: {
    fingerprint: Fingerprint;
    label: string;
    isEnabled: boolean;
    isSelected: boolean;
    isOneOfSeveral: boolean;
  };
}

const MAX_OFFERED = 200;

/** One list is open at a time. The box may be drawn anew as it opens, so this is not kept by the box. */
let shownBefore: WeakSet<Element> | undefined;
let lastOption: WeakRef<Element> | undefined;

const boxAt = (element: Element): Element => comboboxOf(element) ?? element;

export const choiceFunctions = {
  isCombobox,
  takesChoice: (element: Element): boolean => isSelect(controlOf(element)) || isCombobox(element),
  shownChoice: (element: Element): string => choiceShownBy(boxAt(element)),

  /** Whether it has to be opened. If so, what comes from now on may be its list. */
  prepareList(element: Element): boolean {
    const box = boxAt(element);
    const isClosed = !isExpanded(box) && !optionsOf(box, undefined).length;
    shownBefore = isClosed ? new WeakSet(shownIn(box.ownerDocument.documentElement)) : undefined;
    return isClosed;
  },

  isListOpen: (element: Element): boolean => isExpanded(boxAt(element)),

  readList(element: Element, name: string): ListState {
    const options = optionsOf(boxAt(element), shownBefore);
    const fitting = optionsCalled(options, name);
    const [only] = fitting.length === 1 ? fitting : [];
    lastOption = only && new WeakRef(only);
    const option = only && {
      fingerprint: fingerprint(only),
      label: labelOfOption(only),
      isEnabled: isEnabled(only),
      isSelected: isSelected(only),
      isOneOfSeveral: !!composedClosest(only, '[aria-multiselectable=true]'),
    };
    return { offered: options.slice(0, MAX_OFFERED).map(labelOfOption), matches: fitting.length, option };
  },

  /** Whether this is the very option that `readList` gave last. */
  isListedOption: (element: Element): boolean => lastOption?.deref() === element,

  /** Selects the text of the field that filters the list. False unless that has the focus, and with `mustSaySo` unless ARIA calls it one. */
  selectFilter(element: Element, mustSaySo: boolean): boolean {
    const field = deepActiveElement(element.ownerDocument);
    if (!field || !isTextField(field) || field.readOnly) return false;
    // In a field that only holds the focus, each key chooses the next option that starts so.
    const filters = field.getAttribute('aria-autocomplete');
    if (field.inputMode === 'none' || filters === 'none' || (mustSaySo && !filters)) return false;
    const box = boxAt(element);
    const isOwn = composedContains(box, field) || (shownBefore ? !shownBefore.has(field) : !!filters);
    if (isOwn) field.select();
    return isOwn;
  },

  /** For a list that draws only the options in view. False at its end. */
  scrollList(element: Element, toTop: boolean): boolean {
    const [first] = optionsOf(boxAt(element), shownBefore);
    const scrolls = (node: Element): boolean =>
      node.scrollHeight > node.clientHeight + 1 && styleOf(node).overflowY !== 'visible';
    const pane =
      first &&
      lineage(first)
        .slice(1)
        .find((node) => scrolls(node) && !node.matches('html, body'));
    if (!pane || (pane !== boxAt(element) && composedContains(pane, boxAt(element)))) return false;
    const before = pane.scrollTop;
    pane.scrollTo({ top: toTop ? 0 : before + pane.clientHeight, behavior: 'instant' });
    return toTop || pane.scrollTop > before;
  },

  /** The browser draws a <datalist>, where no input reaches it. Gives its labels and the value that was set, or null if there is none. */
  takeSuggestion(element: Element, name: string): { offered: string[]; value: string | undefined } | null {
    const box = boxAt(element);
    if (!isInput(box) || !box.list) return null;
    const options = [...box.list.options].filter(({ disabled }) => !disabled);
    const value = (options.find((one) => one.value === name) ?? options.find((one) => optionLabel(one) === name))
      ?.value;
    if (value !== undefined) setValue(box, value);
    return { offered: options.slice(0, MAX_OFFERED).map((one) => one.value), value };
  },
};
