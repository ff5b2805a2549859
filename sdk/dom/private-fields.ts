import { isCardNumber } from '../secrets/secret-values.js';
import { composedClosest, isElement } from './composed.js';
import { editorOf, fieldValue, isInput, isSelect, isTextField } from './fields.js';
import { nameOf } from './name.js';

/** Marks a field, or a region and all that is in it, as private. */
export const PRIVATE_SELECTOR = '[data-heal-private], [data-private], [data-sensitive], .rr-mask';

/** Whether any of its text is in a private region. */
export const holdsPrivate = (element: Element): boolean =>
  !!(composedClosest(element, PRIVATE_SELECTOR) ?? element.querySelector(PRIVATE_SELECTOR));

const BY_AUTOCOMPLETE: [RegExp, string][] = [
  [/password/, 'password'],
  [/one-time-code/, 'oneTimeCode'],
  [/cc-number/, 'cardNumber'],
  [/cc-csc/, 'cardCode'],
];

const BY_TEXT: [RegExp, string][] = [
  [
    /\bpass ?(word|wd|phrase|code)|\b(pwd?|pass)\b|passwor|kennwort|contrase|mot de passe|senha|пароль|密码|パスワード/,
    'password',
  ],
  [/\b(t?otp|2fa|mfa)\b|one.time|(verification|authenticat\w+|sms|login|recovery) code/, 'oneTimeCode'],
  [/\b(card|cc) ?(number|num|no)\b|credit ?card$/, 'cardNumber'],
  [/\b(cvv2?|cvc|csc)\b|security code/, 'cardCode'],
  [
    /\bpin\b|\bssn\b|social security|\b(api|secret|private) ?key\b|\b(client|app) secret|\b(access|auth|api) token|\b(secret|token)\W*$/,
    'secret',
  ],
];

const words = (text: string): string =>
  text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_\-[\].]+/g, ' ')
    .toLowerCase();

/** A name for the secret that a field with this label, name or id is for. */
export function secretKindOfLabel(label: string): string | undefined {
  const name = words(label).trim();
  // A sentence that mentions a password does not name a field for one.
  return name.length > 50 ? undefined : BY_TEXT.find(([pattern]) => pattern.test(name))?.[1];
}

function labelsOf(field: Element): string[] {
  const hints = ['name', 'id', 'placeholder', 'aria-label'].map((name) => field.getAttribute(name) ?? '');
  const labels = Array.from((field as HTMLInputElement).labels ?? [], (label) => label.textContent);
  return [...hints, ...labels, field.hasAttribute('aria-labelledby') ? nameOf(field) : ''];
}

/** A code and no more, unlike a postal code or a sort code. */
const JUST_CODE =
  /(^|(the|your|enter|digit|confirmation|access) |bestätigungs)(code|c[oó]di(go|ce)|kod|код)\W*$|验证码/;
const SENT_CODE = /verif|authenticat|two.(factor|step)|\d.digit code|sent.*code|code.*sent/i;

/** By its digits alone a one-time code could be a postcode, so its field has to fit too. */
function isOneTimeCode(field: Element, text: string): boolean {
  const digits = /^\d[\d -]{0,9}$/.test(text) && isInput(field) ? text.replace(/\D/g, '').length : 0;
  if (!digits || digits > 8) return false;
  const form = field.closest('form, dialog, fieldset, main, body');
  const inputs = [...(form?.querySelectorAll('input') ?? [])].filter(isTextField);
  const boxes = inputs.filter(({ maxLength }) => maxLength === 1);
  if (boxes.includes(field as HTMLInputElement)) return boxes.length > 3 && boxes.length < 9;
  if (digits > 5 && labelsOf(field).some((label) => JUST_CODE.test(words(label).trim()))) return true;
  return digits > 3 && inputs.length === 1 && SENT_CODE.test(form?.textContent.slice(0, 1000) ?? '');
}

function kindByMarkup(field: Element): string | undefined {
  if (isInput(field) && field.type === 'password') return 'password';
  if (isSelect(field)) return composedClosest(field, PRIVATE_SELECTOR) && 'secret';
  if (!isTextField(field) && !editorOf(field)) return undefined;
  const autocomplete = field.getAttribute('autocomplete') ?? '';
  // "Email for the password reset" is no password.
  const textCounts = !field.matches('[type=email], [type=search], [type=url]');
  const kind =
    BY_AUTOCOMPLETE.find(([pattern]) => pattern.test(autocomplete))?.[1] ??
    (textCounts && labelsOf(field).map(secretKindOfLabel).find(Boolean));
  if (kind) return kind;
  const dots = getComputedStyle(field).getPropertyValue('-webkit-text-security');
  return (dots && dots !== 'none') || composedClosest(field, PRIVATE_SELECTOR) ? 'secret' : undefined;
}

/** Knows which fields hold secrets, and remembers them, so that a "show password" switch reveals nothing. */
export class PrivateFields {
  readonly #kinds = new WeakMap<Element, string>();

  /** A name for the secret that the field holds (`password`, `cardNumber`), or undefined for an ordinary field. */
  kindOf(field: Element, text = fieldValue(field) ?? ''): string | undefined {
    const kind = this.#kinds.get(field) ?? kindByMarkup(field) ?? (isCardNumber(text) ? 'cardNumber' : undefined);
    if (kind) this.#kinds.set(field, kind);
    // Not remembered: a longer number starts as a code does.
    return kind ?? (isOneTimeCode(field, text) ? 'oneTimeCode' : undefined);
  }

  mark(field: Element, kind: string): void {
    this.#kinds.set(field, kind);
  }

  /** Catches a password field that turns into a text field, or is swapped for one, before anybody has typed. */
  noticeMutations(records: readonly MutationRecord[]): void {
    const inputsOf = (nodes: NodeList): Element[] => [...nodes].filter(isElement).filter(isInput);
    const lostPassword = new Set<Node>();
    for (const { target, attributeName, oldValue, removedNodes } of records) {
      if (attributeName === 'type' && oldValue?.toLowerCase() === 'password') this.mark(target as Element, 'password');
      if (removedNodes.length === 1 && inputsOf(removedNodes).some((input) => this.kindOf(input) === 'password')) {
        lostPassword.add(target);
      }
    }
    for (const { target, addedNodes } of lostPassword.size ? records : []) {
      if (lostPassword.has(target)) for (const input of inputsOf(addedNodes)) this.mark(input, 'password');
    }
  }
}
