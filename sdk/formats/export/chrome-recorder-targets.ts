// How a Chrome Recorder step names its element and its frame.
import type { Fingerprint } from '../../model/fingerprint.js';
import { partsOf, type Locator } from '../../model/locator.js';
import type { Target } from '../../model/target.js';
import { NotExportable } from './arguments.js';

export type Recorded = { type: string } & Record<string, unknown>;

const js = JSON.stringify;

function selectorsOfFingerprint({ selectors, hosts = [], role, name, spokenOtherwise }: Fingerprint): string[][] {
  const css = (value: string): string => value.replace(/^:host > /, '');
  return selectors.flatMap(({ kind, value }) => {
    if (kind === 'role') return spokenOtherwise || name?.includes('[') ? [] : [[`aria/${name}[role="${role}"]`]];
    if (kind === 'xpath') return hosts.length ? [] : [[`xpath/${value}`]];
    return [[...hosts, value].map(css)];
  });
}

function selectorOfLocator(locator: Locator): string[] {
  const prefixes = {
    css: '',
    index: '',
    xpath: 'xpath/',
    pierce: 'pierce/',
    aria: 'aria/',
    text: 'text/',
    partialLink: 'text/',
  };
  return partsOf(locator).map(({ kind, value }) =>
    kind === 'link' ? `aria/${value}[role="link"]` : prefixes[kind] + value,
  );
}

/** The Recorder knows a frame only by its number. */
function framePath({ frames, frameLocators }: Pick<Target, 'frames' | 'frameLocators'>): { frame?: number[] } {
  const numbers = (frameLocators ?? frames)?.map((frame) =>
    Number(/^index=(\d+)$/.exec(typeof frame === 'string' ? frame : '')?.[1]),
  );
  if (numbers?.some(Number.isNaN)) throw new NotExportable("It is in a frame, and the frame's number is not known.");
  return numbers?.length ? { frame: numbers } : {};
}

export function where(target: Target): { selectors: string[][]; frame?: number[] } {
  const selectors = target.fingerprint
    ? selectorsOfFingerprint(target.fingerprint)
    : (target.locators ?? []).map(selectorOfLocator);
  if (!selectors.length) throw new NotExportable('Its element has neither a fingerprint nor a locator.');
  return { selectors, ...framePath(target) };
}

export const waitFor = (expression: string, frames = {}): Recorded => ({
  type: 'waitForExpression',
  expression,
  ...framePath(frames),
});

/** Waits until `test`, an expression about `element`, holds. */
export function about(target: Target, test: string): Recorded {
  const parts = where(target).selectors.find((all) => all.every((part) => !/^(aria|text|pierce)\//.test(part)));
  if (!parts) throw new NotExportable('Its element has neither a CSS selector nor an XPath.');
  const element = parts[0]?.startsWith('xpath/')
    ? `document.evaluate(${js(parts[0].slice(6))}, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue`
    : `document.${parts.map((part) => `querySelector(${js(part)})`).join('?.shadowRoot?.')}`;
  return waitFor(`((element) => ${test})(${element})`, target);
}
