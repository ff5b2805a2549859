// Heal's roles and names go by the markup alone. Screen readers and Playwright's getByRole also go by styles and by
// the elements around (https://www.w3.org/TR/accname/). This tells whether the two agree, and says no where unsure.
import { isElement, lineage, windowOf } from './composed.js';
import { roleOf } from './role.js';
import { squash } from './text.js';
import { isForeign, isRendered, rootOf, someChild } from './tree.js';

/** Stands for words that are not worked out here. No name holds it. */
const UNSURE = '\0';
const NODE_LIMIT = 200;
/** Inside a name, these say their value. */
const SAYS_VALUE = /^(textbox|searchbox|combobox|listbox|slider|spinbutton|progressbar|meter|scrollbar|menu)$/;
/** Inside a control's name, only these are read out with their content. */
const SAYS_CONTENT =
  /^(|button|link|heading|checkbox|radio|switch|option|tab|tooltip|(tree|list)item|menuitem.*|list|paragraph|table|row.*|.*cell|columnheader)$/;

const isHidden = (element: Element): boolean =>
  !isRendered(element) || lineage(element).some((one) => one.getAttribute('aria-hidden')?.toLowerCase() === 'true');

/** The role of a cell, an item or a field can depend on other elements. */
function hasRole(element: Element, role: string): boolean {
  if (element.getAttribute('role')?.trim().toLowerCase() === role) return true;
  if (element.matches('input[list]')) return !!(element as HTMLInputElement).list && isPlainText(element);
  if (element.matches('td, th, li, tr, thead, tbody, tfoot')) {
    if (element.parentElement?.closest('table, ul, ol')?.matches('[role]:not([role=table], [role=list])')) return false;
    return (
      element.localName !== 'th' ||
      element.matches('[scope=row], [scope=col], thead th:not([scope], td ~ *, :has(~ td))')
    );
  }
  return !element.matches('header, footer, form:not([aria-label], [aria-labelledby])');
}

const isPlainText = (input: Element): boolean => /^(text|email|tel|url)$/.test((input as HTMLInputElement).type);

function generated(element: Element, pseudo: string): string {
  const { content, display } = windowOf(element).getComputedStyle(element, pseudo);
  if (/^(none|normal|)$/.test(content) || display === 'none') return '';
  if (content !== '""') return UNSURE;
  return display === 'inline' ? '' : ' ';
}

function spokenName(target: Element): string {
  let budget = NODE_LIMIT;

  function contentOf(element: Element, inLabel: boolean): string {
    let text = generated(element, '::before');
    someChild(element, (child) => {
      if (child.nodeType === 3) text += (child as Text).data;
      else if (isElement(child) && !isForeign(child)) {
        const isInline = windowOf(child).getComputedStyle(child).display === 'inline' && child.localName !== 'br';
        const gap = isInline ? '' : ' ';
        text += gap + partOf(child, inLabel) + gap;
      }
      return text.includes(UNSURE);
    });
    return text + generated(element, '::after') + (element.hasAttribute('aria-owns') ? UNSURE : '');
  }

  function partOf(element: Element, inLabel: boolean): string {
    if (--budget < 0) return UNSURE;
    if (element === target || (element.localName !== 'slot' && isHidden(element))) return '';
    const role = roleOf(element) ?? '';
    if (SAYS_VALUE.test(role) || element.matches('[aria-labelledby], input, svg :not(title)[aria-label]'))
      return UNSURE;
    const label = element.getAttribute('aria-label')?.trim();
    if (label) return label;
    if (element.localName === 'svg')
      return element.querySelector('title, text') ? element.textContent : titleOf(element);
    if (element.localName === 'img') return element.getAttribute('alt')?.trim() || titleOf(element);
    return ((inLabel || SAYS_CONTENT.test(role)) && contentOf(element, inLabel)) || titleOf(element);
  }

  const ids = target.getAttribute('aria-labelledby')?.trim().split(/\s+/) ?? [];
  const sources = ids.flatMap((id) => rootOf(target).getElementById(id) ?? []);
  const labelled = (all: Element[]): string =>
    all.map((one) => (one === target || isHidden(one) ? UNSURE : partOf(one, true))).join(' ');
  if (sources.length) return labelled(sources);
  const label = target.getAttribute('aria-label')?.trim();
  if (label) return label;
  if (target.matches('input:is([type=submit], [type=reset], [type=button])')) return (target as HTMLInputElement).value;
  const labels = [...((target as Partial<HTMLInputElement>).labels ?? [])];
  if (labels.length) return labelled(labels);
  if (target.matches('img, area, input[type=image]')) return target.getAttribute('alt') || titleOf(target);
  if (target.matches('input, textarea, select')) {
    const showsPlaceholder = target.matches('textarea, [type=password], [type=search]') || isPlainText(target);
    return titleOf(target) || (showsPlaceholder ? (target.getAttribute('placeholder') ?? '') : '');
  }
  if (target.matches('fieldset, table, figure, svg')) return UNSURE;
  const byContent =
    target.localName === 'summary' || !/list(item)?$|^(paragraph|table|rowgroup)$/.test(roleOf(target) ?? '');
  return (byContent && SAYS_CONTENT.test(roleOf(target) ?? '') && squash(contentOf(target, false))) || titleOf(target);
}

const titleOf = (element: Element): string => element.getAttribute('title') ?? '';

/** Whether tools that follow ARIA find the element by this role and name. */
export const isSpokenAs = (element: Element, role: string, name: string): boolean =>
  !isHidden(element) && hasRole(element, role) && squash(spokenName(element)) === name;
