import { html, nothing, type TemplateResult } from 'lit';
import { countsSiblings } from '../../sdk/healing/by-selector.js';
import type { Fingerprint } from '../../sdk/model/fingerprint.js';
import type { Rival } from '../../sdk/model/resolution.js';
import type { Target } from '../../sdk/model/target.js';
import { percent } from '../ui/format.js';

const SELECTOR_NAMES = { testId: 'Test id', id: 'Id', role: 'Role', css: 'CSS', xpath: 'XPath' };

/** The selectors in the order in which they are tried. A step from another tool starts with that tool's locators. */
export function selectorLadder({ fingerprint, locators = [] }: Target): TemplateResult {
  const rungs = fingerprint
    ? fingerprint.selectors.map(({ kind, value }) => [SELECTOR_NAMES[kind], value])
    : locators.map((locator) => ['Locator', [locator].flat().join(' › ')]);
  return html`<dl class="facts">
    ${rungs.map(
      ([kind, value]) =>
        html`<dt>${kind}</dt>
          <dd><code>${value}</code></dd>`,
    )}
  </dl>`;
}

/** What a person would compare, by label. */
export const factsOf = ({
  tag,
  role,
  name,
  text,
  classes,
  attributes,
  context,
  selectors,
}: Fingerprint): Record<string, string | undefined> => ({
  Name: name,
  Text: text === name ? undefined : text,
  Beside: name || text ? undefined : context?.caption,
  Element: role && role !== tag ? `${tag} (${role})` : tag,
  Id: attributes?.id,
  Classes: classes,
  Row: context?.row,
  Section: context?.section,
  // A path by position tells a person nothing.
  Selector: selectors.find((selector) => selector.kind !== 'xpath' && !countsSiblings(selector))?.value,
});

export const nearestElements = (candidates: readonly Rival[] = []): unknown =>
  candidates.length
    ? html`<div class="stack tight">
        <h3>Nearest elements, and why none was used</h3>
        <ul class="stack tight">
          ${candidates.map(({ label, confidence, whyNot }) => html`<li><strong>${label}</strong> <span class="muted">(${percent(confidence)}) ${whyNot}</span></li>`)}
        </ul>
      </div>`
    : nothing;
