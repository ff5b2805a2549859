import { namesElement } from '../model/locator.js';
import type { Step } from '../model/step.js';
import type { Target } from '../model/target.js';

/** By name, since the store needs it and lies below the commands. */
export const isCheck = ({ command }: Step): boolean => /^(assert|save)/.test(command);

/** In a check, `.success` or `tr:first-child` is a part of the claim. A fingerprint would find the element without it. */
export const checksItsLocator = (step: Step, { locators }: Target): boolean =>
  !!locators && isCheck(step) && !locators.some((locator) => [locator].flat().every(namesElement));
