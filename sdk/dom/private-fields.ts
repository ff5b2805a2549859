import { composedClosest, isElement } from './composed.js';
import { editorOf, fieldValue, isInput, isTextField } from './fields.js';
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

const BY_WORDING: [RegExp, string][] = [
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

export function isCardNumber(text: string): boolean {
  const digits = text.replace(/[ -]/g, '');
  if (!/^[2-6]\d{12,18}$/.test(digits)) return false;
  const luhn = Array.from(digits, Number)
    .reverse()
    .reduce((sum, digit, index) => sum + (index % 2 ? ((digit * 2) % 10) + Math.floor(digit / 5) : digit), 0);
  return luhn % 10 === 0;
}

function kindByMarkup(field: Element): string | undefined {
  if (isInput(field) && field.type === 'password') return 'password';
  if (!isTextField(field) && !editorOf(field)) return undefined;
  const autocomplete = field.getAttribute('autocomplete') ?? '';
  // "Email for the password reset" is no password.
  const wordingCounts = !field.matches('[type=email], [type=search], [type=url]');
  const hints = ['name', 'id', 'placeholder', 'aria-label'].map((name) => field.getAttribute(name) ?? '');
  const labels = Array.from((field as HTMLInputElement).labels ?? [], (label) => label.textContent);
  if (field.hasAttribute('aria-labelledby')) labels.push(nameOf(field));
  // A sentence that mentions a password does not name a field for one.
  const names = [...hints, ...labels].map((hint) => words(hint).trim()).filter((hint) => hint.length <= 50);
  const kind =
    BY_AUTOCOMPLETE.find(([pattern]) => pattern.test(autocomplete)) ??
    BY_WORDING.find(([pattern]) => wordingCounts && names.some((name) => pattern.test(name)));
  if (kind) return kind[1];
  const dots = getComputedStyle(field).getPropertyValue('-webkit-text-security');
  return (dots && dots !== 'none') || composedClosest(field, PRIVATE_SELECTOR) ? 'secret' : undefined;
}

/** Knows which fields hold secrets, and remembers them, so that a "show password" switch reveals nothing. */
export class PrivateFields {
  readonly #kinds = new WeakMap<Element, string>();

  /** A name for the secret that the field holds (`password`, `cardNumber`), or undefined for an ordinary field. */
  kindOf(field: Element): string | undefined {
    const kind =
      this.#kinds.get(field) ??
      kindByMarkup(field) ??
      (isCardNumber(fieldValue(field) ?? '') ? 'cardNumber' : undefined);
    if (kind) this.#kinds.set(field, kind);
    return kind;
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
