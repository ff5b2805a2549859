// Toasts, alerts and fields' errors, by markup and colour, which are the same in any language.
import { styleOf } from './composed.js';
import { holdsPrivate } from './private-fields.js';
import { shownText } from './shown-text.js';
import { isVisible } from './visibility.js';

const byClass = (words: string): string => words.replace(/\w+/g, '[class*=$& i]');

export const MESSAGE = `output, [role=alert], [role=status], [aria-live]:not([aria-live=off]), ${byClass('toast, snackbar, notif, flash, alert')}`;
const MAYBE_MESSAGE = `${MESSAGE}, [id*=error i], ${byClass('error, danger, invalid')}`;
const ERROR_WORD =
  /(?<![a-z])(errors?|errorlist|errornote|danger|invalid|fail(ed|ure)?|negative|critical|destructive)(?![a-z])/i;
const SAYS_ERROR = /\b(error|failed|could not|couldn.t|unable to|went wrong)\b/i;
const CONTROL = 'a, button, [role=button], [role=menuitem], [role=tab]';
const ROW = 'tr, [role=row]';
export const MAX_MESSAGE_LENGTH = 300;
const MAX_CANDIDATES = 200;

export interface Message {
  element: Element;
  text: string;
  isError: boolean;
}

function isRed(colour: string): boolean {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.startsWith('rgb')
    ? (colour.match(/[\d.]+/g) ?? []).map(Number)
    : [];
  return alpha > 0.5 && red > 120 && green < 0.45 * red && blue < 0.5 * red && green - blue < 0.2 * red;
}

/** A utility class such as `aria-invalid:border-red` names a state that the element need not be in. */
const isMarkedAsError = ({ attributes, classList }: Element): boolean =>
  [...attributes].some(
    ({ name, value }) =>
      // One box may show every kind of message. Its id stays, and its class says which it is now.
      !(name === 'id' && /success/i.test(classList.value)) &&
      /^(class|id|type|variant|data-)/.test(name) &&
      ERROR_WORD.test(value.replace(/\S*:\S*/g, '').replace(/([a-z])([A-Z])/g, '$1 $2')),
  );

/** A live region may have no box of its own, and hold a list of toasts. Those for screen readers are a pixel wide. */
function partsOf(region: Element, depth = 0): Element[] {
  const isList = region.matches('ol, ul') || !!region.querySelector(':scope > :is(ol, ul):only-child');
  if (!isList && isVisible(region)) return region.getBoundingClientRect().width > 2 ? [region] : [];
  return depth < 4 && region.checkVisibility()
    ? [...region.children].flatMap((child) => partsOf(child, depth + 1))
    : [];
}

function messageOf(element: Element, region: Element): Message | [] {
  const text = holdsPrivate(element) ? '' : shownText(element);
  if (!/\p{L}{2}/u.test(text) || text.length > MAX_MESSAGE_LENGTH) return [];
  const { color, backgroundColor } = styleOf(element);
  const isError =
    [region, element].some(isMarkedAsError) ||
    isRed(color) ||
    isRed(backgroundColor) ||
    (region.role === 'alert' && SAYS_ERROR.test(text));
  return { element, text, isError };
}

/** The messages on show in one document or shadow root. */
export function messagesIn(root: ParentNode): Message[] {
  const found = [...root.querySelectorAll(MAYBE_MESSAGE)]
    .slice(0, MAX_CANDIDATES)
    .filter((region) => region.textContent.length < 3 * MAX_MESSAGE_LENGTH && /\S/.test(region.textContent))
    // A badge in a row says what its record is, and a group of fields is no message.
    .filter((region) => region.matches(MESSAGE) || (isMarkedAsError(region) && !region.closest(ROW)))
    .filter((region) => !region.closest(CONTROL) && !region.querySelector('input, select, textarea'))
    .flatMap((region) => partsOf(region).flatMap((part) => messageOf(part, region)));
  // Of nested ones the outermost counts, and is an error if any of them is.
  const holds = (outer: Message, inner: Message): boolean => outer.element.contains(inner.element);
  return found
    .filter((one, index) => !found.some((other, at) => at < index && holds(other, one)))
    .map((one) => ({ ...one, isError: found.some((inner) => inner.isError && holds(one, inner)) }));
}
