import { deepElements } from '../../dom/composed.js';
import { nameOf } from '../../dom/name.js';
import { roleOf } from '../../dom/role.js';
import { matchesText } from '../../dom/text.js';
import { isForeign, isRendered } from '../../dom/tree.js';
import { isVisible } from '../../dom/visibility.js';
import { innermost, takesValue } from './by-words.js';
import { parseSelector, type Part, type Words } from './selector-syntax.js';

export type Scope = Document | Element;

/** As in Playwright, a part matches in any letter case. */
const fits = (text: string, { value, exact }: Words): boolean =>
  matchesText(text, value, { exact, ignoreCase: !exact });

const textOf = (element: Element): string =>
  element.matches('input[type=submit], input[type=button]') ? (element as HTMLInputElement).value : element.textContent;

const inside = (scope: Scope): Element[] =>
  [...deepElements(scope)].filter((element) => !isForeign(element) && !element.closest('head'));

export const byCss = (scope: Scope, selector: string): Element[] =>
  [...deepElements(scope)].filter((element) => element.matches(selector));

export function byXpath(scope: Scope, value: string): Element[] {
  const result = (scope.ownerDocument ?? scope).evaluate(value, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
  return nodes.filter((node): node is Element => node?.nodeType === Node.ELEMENT_NODE);
}

export const byText = (scope: Scope, accepts: (text: string) => boolean): Element[] =>
  innermost(inside(scope).filter((element) => accepts(textOf(element))));

function apply(part: Part, scopes: Scope[]): Scope[] {
  const inEach = (find: (scope: Scope) => Element[]): Element[] => [...new Set(scopes.flatMap(find))];
  const all = (): Element[] => inEach(inside);
  const elements = scopes as Element[];
  switch (part.kind) {
    case 'css':
      // Throws for a selector that is not valid, also on an empty page.
      document.createDocumentFragment().querySelector(part.value);
      return inEach((scope) => byCss(scope, part.value));
    case 'xpath':
      return inEach((scope) => byXpath(scope, part.value));
    case 'text':
      return inEach((scope) => byText(scope, (text) => fits(text, part)));
    case 'role':
      return all().filter(
        (one) => roleOf(one) === part.role && isRendered(one) && (!part.value || fits(nameOf(one), part)),
      );
    case 'label':
      return all().filter((one) => (takesValue(one) || one.matches('input, [aria-label]')) && fits(nameOf(one), part));
    case 'attribute':
      return all().filter((one) => one.hasAttribute(part.name) && fits(one.getAttribute(part.name) ?? '', part));
    case 'hasText':
      return elements.filter((element) => fits(textOf(element), part));
    case 'visible':
      return elements.filter(isVisible);
    case 'nth':
      return [scopes.at(part.index) ?? []].flat();
  }
}

/** Throws for a selector that cannot be parsed. CSS looks inside open shadow roots too. */
export const bySelector = (page: Document, selector: string): Element[] =>
  parseSelector(selector).reduce<Scope[]>((scopes, part) => apply(part, scopes), [page]) as Element[];
