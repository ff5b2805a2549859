import type { AxeResults, RunOptions } from 'axe-core';
import { deepElements } from '../dom/composed.js';
import { isShown } from '../dom/visibility.js';
import { pageText } from '../dom/shown-text.js';

/** In the viewport's pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface WithAxe {
  axe?: { run(context: Document, options: RunOptions): Promise<AxeResults> };
}

/** One line for each violation. Undefined while the page has no axe-core. */
export async function audit(view: Window): Promise<string[] | undefined> {
  const results = await (view as WithAxe).axe?.run(view.document, { resultTypes: ['violations'], preload: false });
  return results?.violations.flatMap(({ id, help, nodes }) =>
    nodes.map(({ target }) => `${id}: ${help} (${target.flat().join(' ')})`),
  );
}

const SHOWS_WITHOUT_TEXT = 'img, svg, canvas, video, iframe, embed, object, input, textarea, select, button';

export const isBlank = ({ document }: Window): boolean =>
  document.URL !== 'about:blank' &&
  !pageText(document).trim() &&
  ![...deepElements(document)].some((element) => element.matches(SHOWS_WITHOUT_TEXT) && isShown(element));

function showsSecret(element: Element, secrets: readonly string[]): boolean {
  const value = 'value' in element ? String(element.value) : '';
  const texts = [...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
  const text = value + texts.map(({ nodeValue }) => nodeValue).join('');
  // Fields add spaces and dashes to card numbers.
  const bare = (some: string): string => some.replace(/[\s-]/g, '').toLowerCase();
  return secrets.some(
    (secret) => bare(value) === bare(secret) || (secret.length > 3 && bare(text).includes(bare(secret))),
  );
}

/** What a screenshot must not show: what fits a selector, and what shows a secret. */
export function maskedElements(view: Window, selectors: readonly string[], secrets: readonly string[]): Element[] {
  const given = secrets.filter((secret) => /[^\s-]/.test(secret));
  const inRoot = (root: Document | ShadowRoot): Element[] =>
    [...root.querySelectorAll('*')].flatMap((element): Element[] => {
      const inner = element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument;
      const within = inner ? inRoot(inner) : [];
      const hidden = selectors.some((selector) => element.matches(selector)) || showsSecret(element, given);
      // Boxes in a frame have other coordinates, so the whole frame goes.
      return hidden || (within.length && !element.shadowRoot) ? [element] : within;
    });
  return selectors.length || given.length ? inRoot(view.document) : [];
}
