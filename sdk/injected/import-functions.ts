import { windowOf } from '../dom/composed.js';
import { controlOf, fieldValue, isEnabled, isSelect } from '../dom/fields.js';
import { jsonOf } from '../util/json.js';
import type { Locator } from '../model/locator.js';
import { messageOf } from '../model/problem.js';
import { optionLabel, optionName } from '../dom/form-values.js';
import { allMatches } from '../locate/by-locator.js';

export interface Expected {
  attributes?: Record<string, string> | undefined;
  properties?: Record<string, unknown> | undefined;
}

const selectOf = (element: Element): HTMLSelectElement | undefined => [controlOf(element)].find(isSelect);

const includes = (actual: unknown, wanted: unknown): boolean =>
  typeof wanted === 'object' && wanted && typeof actual === 'object' && actual
    ? Object.entries(wanted).every(([key, value]) => includes(Reflect.get(actual, key), value))
    : actual === wanted;

/** As other tools read them: `text` is in capitals where CSS makes it so. */
const PROPERTIES = {
  text: (element: Element) =>
    element.checkVisibility({ opacityProperty: true })
      ? ((element as Partial<HTMLElement>).innerText ?? element.textContent).trim()
      : '',
  value: fieldValue,
  selectedLabel: (element: Element) => [...(selectOf(element)?.selectedOptions ?? [])].map(optionLabel).join(', '),
  editable: (element: Element) => String(isEnabled(element) && !element.hasAttribute('readonly')),
};

export type Property = keyof typeof PROPERTIES;

/** What the steps of imported flows need of an element, or of the page that it is in. */
export const importFunctions = {
  property: (element: Element, name: Property): string | undefined => PROPERTIES[name](element),

  /**
   * `script` is the body of a function, which gets `vars` and `element`, and may await. Reading one of `unset` ends it:
   * as `undefined`, that would make a condition false without a word.
   */
  async runScript(
    element: Element,
    script: string,
    given: object,
    unset: readonly string[] = [],
  ): Promise<{ value?: unknown; error?: string; unset?: string }> {
    let missing: string | undefined;
    const vars = new Proxy(given as Record<string | symbol, unknown>, {
      get(values, name) {
        if (values[name] !== undefined || !unset.includes(name as string)) return values[name];
        throw new Error((missing = name as string));
      },
    });
    try {
      const run = windowOf(element).Function('vars', 'element', `return (async () => {${script}\n})()`) as (
        vars: object,
        element: Element,
      ) => unknown;
      const json = jsonOf(await run(vars, element)) as string | undefined;
      return json === undefined ? {} : { value: JSON.parse(json) };
    } catch (error) {
      return missing ? { unset: missing } : { error: messageOf(error) };
    }
  },

  matches(
    element: Element,
    locators: Locator[],
    { attributes = {}, properties = {} }: Expected,
  ): { count: number; fit: boolean } {
    const all = allMatches(element.ownerDocument, locators);
    const fits = (one: Element): boolean =>
      includes(one, properties) &&
      Object.entries(attributes).every(([name, value]) => one.getAttribute(name) === value);
    return { count: all.length, fit: all.every(fits) };
  },

  /** The names of the options that are selected, and of the one that is asked for. Undefined if it is no list. */
  options(
    element: Element,
    by: 'label' | 'value' | 'index' | 'id',
    wanted: string,
  ): { selected: string[]; wanted?: string } | undefined {
    const select = selectOf(element);
    if (!select) return undefined;
    const option = [...select.options].find((one) => (by === 'label' ? optionLabel(one) : String(one[by])) === wanted);
    const selected = [...select.selectedOptions].map((one) => optionName(one, select));
    return { selected, ...(option && { wanted: optionName(option, select) }) };
  },

  /** False if it is in no form. */
  submit(element: Element): boolean {
    const form = element.closest('form');
    if (form) windowOf(form).HTMLFormElement.prototype.requestSubmit.call(form);
    return !!form;
  },
};
