import { composedClosest } from '../../dom/composed.js';
import { fieldValue, isChecked, isEnabled, isInput, isSelect, isToggleInput } from '../../dom/fields.js';
import { nameOf } from '../../dom/name.js';
import { isVisible } from '../../dom/visibility.js';
import { MASK } from '../../secrets/redactor.js';
import { maskUrls } from '../../secrets/url-masking.js';
import { optionLabel } from '../../dom/form-values.js';
import { knownPrivate } from '../../dom/known-private.js';
import { shortened } from '../snapshot/shortened.js';
import { isMarkedPrivate, within } from './reading.js';

export interface Field {
  label: string;
  type: string;
  name?: string;
  value?: string;
  checked?: boolean;
  options?: string[];
  required?: true;
  disabled?: true;
}

export interface Form {
  name: string;
  action?: string;
  method?: string;
  fields: Field[];
  buttons: string[];
}

const MAX_FIELDS = 500;
const MAX_OPTIONS = 100;
const MAX_VALUE_LENGTH = 500;
const BUTTON = 'button, input[type=submit], input[type=button], input[type=reset], input[type=image]';
const CHOICE = '[role=combobox], [role=checkbox], [role=radio], [role=switch], [role=searchbox], [role=slider]';
const FIELD = `input:not([type=hidden], ${BUTTON}), select, textarea, [role=textbox], ${CHOICE}`;
const SEARCH = 'search, [role=search]';
const FILTERS_BY_WORD = /filter|search|sort/i;

function fieldOf(element: Element): Field {
  const name = element.getAttribute('name');
  const toggles = isToggleInput(element) || element.hasAttribute('aria-checked');
  const value =
    (isSelect(element) ? Array.from(element.selectedOptions, optionLabel).join(', ') : fieldValue(element)) ?? '';
  const isPrivate = !!knownPrivate.kindOf(element) || isMarkedPrivate(element);
  return {
    label: nameOf(element),
    type: element.getAttribute('role') ?? (isInput(element) ? element.type : element.localName),
    ...(name && { name }),
    ...(toggles
      ? { checked: isChecked(element) }
      : { value: isPrivate && value ? MASK : shortened(value, MAX_VALUE_LENGTH) }),
    ...(isSelect(element) && !isPrivate && { options: [...element.options].slice(0, MAX_OPTIONS).map(optionLabel) }),
    ...(element.matches('[required], [aria-required=true]') && { required: true }),
    ...(!isEnabled(element) && { disabled: true }),
  };
}

const formAround = (element: Element): Element | undefined =>
  (element as HTMLInputElement).form ?? composedClosest(element, 'form, [role=form]');

/** A search box, a field that is called a filter, or a choice that no form submits. */
const isFilter = (element: Element, { label, name = '', type }: Field): boolean =>
  !!composedClosest(element, SEARCH) ||
  FILTERS_BY_WORD.test(`${label} ${name} ${type}`) ||
  (!formAround(element) && !element.closest('tr, li') && (isSelect(element) || type === 'combobox'));

function headOf(form: Element | undefined): Form {
  // Attributes, since a field called "action" or "method" hides the form's property.
  const [action, method] = ['action', 'method'].map((name) => form?.getAttribute(name));
  const name = form ? nameOf(form) || (form.getAttribute('name') ?? form.getAttribute('id') ?? '') : '';
  return {
    name,
    ...(action && { action: maskUrls(action) }),
    ...(method && { method }),
    fields: [],
    buttons: [],
  };
}

/** Fields outside any form come as one form without a name. */
export function readForms(root: Element): { forms: Form[]; filters: Field[]; truncated?: true } {
  const forms = new Map<Element | undefined, Form>();
  const filters: Field[] = [];
  // Styled checkboxes and file inputs are hidden behind their labels.
  const shown = (element: Element): boolean =>
    isVisible(element) ||
    (element.matches('[type=checkbox], [type=radio], [type=file]') && isVisible(element.parentElement ?? element));
  const elements = within(root, FIELD).filter(shown);
  for (const element of elements.slice(0, MAX_FIELDS)) {
    const [field, form] = [fieldOf(element), formAround(element)];
    const filtering = isFilter(element, field);
    if (filtering) filters.push(field);
    if (filtering && !form) continue;
    if (!forms.has(form)) forms.set(form, headOf(form));
    forms.get(form)?.fields.push(field);
  }
  for (const button of within(root, BUTTON).filter(isVisible).slice(0, MAX_FIELDS)) {
    const form = formAround(button);
    if (form) forms.get(form)?.buttons.push(nameOf(button));
  }
  return { forms: [...forms.values()], filters, ...(elements.length > MAX_FIELDS && { truncated: true }) };
}
