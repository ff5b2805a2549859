import { deepElements } from '../../dom/composed.js';
import { nameOf } from '../../dom/name.js';
import { roleOf } from '../../dom/role.js';
import { squash } from '../../dom/text.js';
import { isForeign, isRendered } from '../../dom/tree.js';
import { isVisible } from '../../dom/visibility.js';
import { byXpath } from '../by-locator.js';
import { innermost, takesValue } from './by-words.js';
import { parseSelector, type Part, type Words } from './selector-syntax.js';

type Scope = Document | Element;

function fits(text: string, { value, exact }: Words): boolean {
  return exact ? squash(text) === squash(value) : squash(text).toLowerCase().includes(squash(value).toLowerCase());
}

const textOf = (element: Element): string =>
  element.matches('input[type=submit], input[type=button]') ? (element as HTMLInputElement).value : element.textContent;

const inside = (scope: Scope): Element[] =>
  [...deepElements(scope)].filter((element) => !isForeign(element) && !element.closest('head'));

function apply(part: Part, scopes: Scope[]): Scope[] {
  const all = (): Element[] => [...new Set(scopes.flatMap(inside))];
  const elements = scopes as Element[];
  switch (part.kind) {
    case 'css':
      // Throws for a selector that is not valid, also on an empty page.
      document.createDocumentFragment().querySelector(part.value);
      return [...new Set(scopes.flatMap((scope) => [...deepElements(scope)]))].filter((one) => one.matches(part.value));
    case 'xpath':
      return [...new Set(scopes.flatMap((scope) => byXpath(scope, part.value)))];
    case 'text':
      return innermost(all().filter((element) => fits(textOf(element), part)));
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
