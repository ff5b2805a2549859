// What each of Playwright's actions and assertions wants of its element. One that is not listed runs as it is.
import type { Intent } from '../../sdk/injected/locators/wire.js';

export interface Purpose {
  intent: Intent;
  /** The index of the argument that takes the timeout. */
  options: number;
  /** It reads the element's text. */
  reads?: true;
  /** Its first argument is text that it types. */
  types?: true;
}

const each = (names: string, purpose: Purpose): [string, Purpose][] => names.split(' ').map((name) => [name, purpose]);

export const ACTIONS: ReadonlyMap<string, Purpose> = new Map([
  ...each('click dblclick tap hover check uncheck', { intent: 'point', options: 0 }),
  ...each('setChecked dragTo', { intent: 'point', options: 1 }),
  ...each('fill type pressSequentially', { intent: 'type', options: 1, types: true }),
  ...each('clear', { intent: 'type', options: 0 }),
  ...each('focus blur selectText scrollIntoViewIfNeeded', { intent: 'use', options: 0 }),
  ...each('press selectOption setInputFiles drop', { intent: 'use', options: 1 }),
  ...each('dispatchEvent', { intent: 'use', options: 2 }),
  // What is read goes into an assertion, so these are held to all that their locator says.
  ...each('textContent innerText innerHTML', { intent: 'check', options: 0, reads: true }),
  ...each('waitFor inputValue isChecked isDisabled isEditable isEnabled', { intent: 'check', options: 0 }),
  ...each('boundingBox screenshot elementHandle', { intent: 'check', options: 0 }),
  ...each('getAttribute', { intent: 'check', options: 1 }),
  ...each('evaluate evaluateHandle', { intent: 'check', options: 2 }),
]);

/** These hold of an element that is there, also with `not`. */
const STATES = 'toBeChecked toBeDisabled toBeEditable toBeEnabled toBeFocused';

const MATCHERS: ReadonlyMap<string, Purpose> = new Map([
  ...each(`${STATES} toBeAttached toBeVisible toBeInViewport`, { intent: 'check', options: 0 }),
  ...each('toBeEmpty', { intent: 'check', options: 0, reads: true }),
  ...each('toHaveText toContainText toHaveAccessibleName', { intent: 'check', options: 1, reads: true }),
  ...each('toHaveValue toHaveValues toHaveClass toContainClass toHaveId toHaveRole', { intent: 'check', options: 1 }),
  ...each('toHaveAccessibleDescription toHaveAccessibleErrorMessage', { intent: 'check', options: 1 }),
  ...each('toHaveAttribute toHaveCSS toHaveJSProperty', { intent: 'check', options: 2 }),
]);

export const isLocatorMatcher = (name: string): boolean =>
  MATCHERS.has(name) || /^(toBeHidden|toHaveCount)$/.test(name);

const optionIn = (options: unknown, name: string): unknown => (options as Record<string, unknown> | undefined)?.[name];

/** Neither heals. */
type Unhealed = 'absence' | 'count';

export function actionPurpose(name: string, args: readonly unknown[]): Purpose | Unhealed | undefined {
  if (/^(count|all|allTextContents|allInnerTexts|evaluateAll)$/.test(name)) return 'count';
  if (name === 'isVisible' || name === 'isHidden') return 'absence';
  const state = name === 'waitFor' && optionIn(args[0], 'state');
  if (state === 'hidden' || state === 'detached') return 'absence';
  const purpose = ACTIONS.get(name);
  // A forced action goes to the element, whatever lies over it.
  return purpose && optionIn(args[purpose.options], 'force') ? { ...purpose, intent: 'use' } : purpose;
}

export function matcherPurpose(name: string, args: readonly unknown[], isNot: boolean): Purpose | Unhealed | undefined {
  const [first, second] = args;
  if (name === 'toHaveCount') return first === 0 && !isNot ? 'absence' : 'count';
  if (/^toBe(Hidden|Visible|Attached|InViewport)$/.test(name)) {
    const isReversed =
      name === 'toBeHidden' || optionIn(first, 'visible') === false || optionIn(first, 'attached') === false;
    return isReversed === isNot ? { intent: 'check', options: 0 } : 'absence';
  }
  if (Array.isArray(first) && name !== 'toHaveValues') return 'count';
  // Any wrong element has "not this text".
  if (isNot && !STATES.includes(name)) return undefined;
  const lacksValue =
    name === 'toHaveAttribute' && args.length < 3 && typeof second !== 'string' && !(second instanceof RegExp);
  return lacksValue ? { intent: 'check', options: 1 } : MATCHERS.get(name);
}
