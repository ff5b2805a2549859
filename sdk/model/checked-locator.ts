import type { Fingerprint } from './fingerprint.js';
import { namesElement } from './locator.js';
import type { Step } from './step.js';
import type { Target } from './target.js';

/** As `.total` does. Among the items of a list or a menu, a class may as well mark the chosen one. */
function namesByClass(locator: string, { tag, kind = 'plain', classes = '', context }: Fingerprint): boolean {
  const isItem = kind !== 'plain' || /\b(li|tr|nav)\b/.test(`${tag} ${context?.path ?? ''}`);
  return !isItem && /^css=\w*\.([\w-]+)$/.exec(locator)?.[1] === classes.split(' ')[0];
}

export const isCheck = ({ command }: Step): boolean => /^(assert|save)/.test(command);

/** In a check, `li.done` or `tr:first-child` is a part of the claim. A fingerprint would find the element without it. */
export function checksItsLocator(step: Step, { locators }: Target, found: Fingerprint): boolean {
  if (!locators || !isCheck(step)) return false;
  const readsContent = /^(assert(Property|Text|Value)|save\w*)$/.test(step.command);
  const onlyNames = (part: string): boolean => namesElement(part) || (readsContent && namesByClass(part, found));
  return !locators.some((locator) => [locator].flat().every(onlyNames));
}
