import { composedParent } from '../dom/composed.js';
import { nameOf } from '../dom/name.js';
import { roleOf } from '../dom/role.js';
import { holdsValue, squash, visibleTextOf } from '../dom/text.js';
import { appElements, rootOf, type Root } from '../dom/tree.js';
import type { Fingerprint, Identity, Kind } from '../model/fingerprint.js';
import { maskUrls } from '../secrets/url-masking.js';
import { DEFAULT_TEST_ID_ATTRIBUTES, readAttributes } from './attributes.js';
import { readIcon } from './icon.js';
import { isFieldKind, kindOf } from './kind.js';
import { PrivateText } from './private-text.js';
import { meaningfulClasses } from './stability.js';
import { hash } from './words.js';

export interface ReadOptions {
  testIdAttributes?: readonly string[];
  /** Applied to every piece of the page's text before it is stored or hashed. */
  redact?: (text: string) => string;
}

export const TEXT_LIMIT = 100;
/** A shorter secret could be guessed from a whole hash. */
const MIN_HASHED_SECRET = 16;
const PART_DEPTH = 8;
const EDITOR = '[contenteditable]:not([contenteditable=false])';

/** What has been worked out about one element so far. */
interface Notes {
  ownKind: Kind;
  control: Element | null | undefined;
  name: string | undefined;
  text: string | undefined;
  identity: Identity | undefined;
}

export function cached<K, V>(cache: Map<K, V>, key: K, compute: () => V): V {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as V;
}

/** What a user knows an element by. */
export const labelOf = (identity: Identity): string =>
  (identity.part ? identity.text || identity.name : identity.name || identity.text) ?? '';

/** Reads a page that does not change meanwhile, so that nothing is worked out twice. */
export class Reader {
  readonly testIds: readonly string[];
  readonly redact: (text: string) => string;
  readonly privateText: PrivateText;
  readonly #notes = new Map<Element, Notes>();
  readonly #labels = new Map<Root, Map<Element, Element[]>>();
  /** Whether anything that it has read so far was changed by `masks`. */
  hasMasked = false;
  readonly #options: ReadOptions;
  readonly #masks: boolean;
  #elements: Element[] | undefined;
  #other: Reader | undefined;

  /** `masks` puts hashes in the place of tokens and of private controls' content. Unlike `•••` alone, they still tell links apart. */
  constructor(
    readonly page: Document,
    options: ReadOptions,
    masks = false,
  ) {
    const { testIdAttributes = DEFAULT_TEST_ID_ATTRIBUTES, redact = (text) => text } = options;
    const mask = (secret: string): string =>
      this.#mask(secret.length < MIN_HASHED_SECRET ? hash(secret).slice(-2) : secret);
    this.#options = options;
    this.#masks = masks;
    this.testIds = testIdAttributes;
    this.redact = masks ? (text) => maskUrls(redact(text), mask) : redact;
    this.privateText = new PrivateText(redact);
  }

  /** A reader that reads the page as it was read for this fingerprint. */
  asFor({ masked = false }: Fingerprint): Reader {
    return masked === this.#masks ? this : (this.#other ??= new Reader(this.page, this.#options, masked));
  }

  #mask(text: string): string {
    this.hasMasked = true;
    return this.privateText.mask(text);
  }

  get elements(): readonly Element[] {
    return (this.#elements ??= appElements(this.page));
  }

  /** Redacts before it shortens, since half a secret would not be recognised. */
  readonly clean = (text: string): string => {
    const whole = text && squash(this.redact(text));
    return whole.length > TEXT_LIMIT ? whole.slice(0, TEXT_LIMIT).replace(/[\s\ud800-\udbff]$/, '') : whole;
  };

  readonly labelsOf = (field: Element): readonly Element[] => {
    const root = rootOf(field);
    const index = cached(this.#labels, root, () => {
      const labels = new Map<Element, Element[]>();
      for (const label of root.querySelectorAll('label')) {
        if (label.control) cached(labels, label.control, () => []).push(label);
      }
      return labels;
    });
    return index.get(field) ?? [];
  };

  /** The control that a press on this element works: itself, the button around it, or the box that it labels. */
  controlOf(element: Element): Element | undefined {
    const notes = this.#notesOn(element);
    if (notes.control === undefined) notes.control = this.#findControl(element, notes.ownKind) ?? null;
    return notes.control ?? undefined;
  }

  kindOf(element: Element): Kind {
    const control = this.controlOf(element);
    return control ? this.#notesOn(control).ownKind : 'plain';
  }

  nameOf(element: Element): string {
    const subject = this.controlOf(element) ?? element;
    return (this.#notesOn(subject).name ??= this.#isTyped(subject)
      ? ''
      : this.#storable(subject, nameOf(subject, this.labelsOf, this.privateText.conceal), true));
  }

  textOf(element: Element): string {
    return (this.#notesOn(element).text ??=
      this.kindOf(element) === 'text' || this.#isTyped(element)
        ? ''
        : (this.privateText.conceal(element) ??
          this.#storable(element, visibleTextOf(element, this.privateText.conceal))));
  }

  labelOf(element: Element): string {
    const isPart = (this.controlOf(element) ?? element) !== element;
    return isPart ? this.textOf(element) || this.nameOf(element) : this.nameOf(element) || this.textOf(element);
  }

  classesOf(element: Element): readonly string[] {
    return meaningfulClasses(this.redact(element.getAttribute('class') ?? ''));
  }

  isMeaningfulClass(name: string): boolean {
    return meaningfulClasses(name)[0] === name;
  }

  assume(element: Element, identity: Identity): void {
    Object.assign(this.#notesOn(element), { identity, name: identity.name ?? '', text: identity.text ?? '' });
  }

  identityOf(element: Element): Identity {
    return (this.#notesOn(element).identity ??= this.#readIdentity(element));
  }

  #readIdentity(element: Element): Identity {
    const control = this.controlOf(element) ?? element;
    const whole = control === element ? undefined : this.identityOf(control);
    const read = readAttributes(element, this.testIds, this.clean);
    const isCode = ([name]: [string, string]): boolean => /^(id|name|type)$/.test(name) || this.testIds.includes(name);
    const own = this.#isPrivate(element) ? Object.fromEntries(Object.entries(read).filter(isCode)) : read;
    const { icon = '', drawing } = whole ?? readIcon(element, this.clean);
    const isVeiled = this.#masks && this.privateText.covers(element);
    const isField = isFieldKind(this.kindOf(element));
    for (const entry of isVeiled ? Object.entries(own) : []) {
      const [name, value] = entry;
      if (isCode(entry) || (isField && /placeholder|label/.test(name))) continue;
      // As in a plain link, ids and the query may change from run to run, and still tell links apart.
      own[name] =
        (name === 'href' ? `${this.#mask(value.replace(/\?.*|[\w-]*\d[\w-]*/g, ''))}?id=` : '') + this.#mask(value);
    }
    const classes = this.classesOf(element).slice(0, 8).join(' ');
    return {
      tag: element.localName,
      kind: this.kindOf(element),
      role: roleOf(element),
      name: this.nameOf(element),
      text: this.textOf(element),
      part: !!whole,
      attributes: whole ? { ...whole.attributes, ...own } : own,
      classes: whole?.classes ? `${classes} ${whole.classes}`.trim() : classes,
      icon: isVeiled && icon && control.matches('img, :has(img)') ? this.#mask(icon) : icon,
      drawing,
    };
  }

  #notesOn(element: Element): Notes {
    let notes = this.#notes.get(element);
    if (!notes) {
      notes = { ownKind: kindOf(element), control: undefined, name: undefined, text: undefined, identity: undefined };
      this.#notes.set(element, notes);
    }
    return notes;
  }

  #findControl(element: Element, kind: Kind, depth = 0): Element | undefined {
    if (kind !== 'plain') return element;
    const field = element.localName === 'label' && (element as HTMLLabelElement).control;
    if (field && this.#notesOn(field).ownKind === 'toggle') return field;
    const parent = depth < PART_DEPTH && composedParent(element);
    const notes = parent && this.#notesOn(parent);
    return parent && notes && notes.control !== null ? this.#findControl(parent, notes.ownKind, depth + 1) : undefined;
  }

  /** Not so for a field, or for a control that is only in a private region and not marked itself. */
  #isPrivate(element: Element): boolean {
    if (!this.privateText.covers(element)) return false;
    const control = this.controlOf(element);
    return !control || !(isFieldKind(this.kindOf(control)) || this.privateText.covers(composedParent(control)));
  }

  /** In a private region, a field keeps its label and a button the words that it shows. */
  #storable(element: Element, text: string, isName = false): string {
    if (!text || !this.privateText.covers(element)) return this.clean(text);
    if (this.#isPrivate(element)) return this.privateText.mask(text);
    const control = this.controlOf(element) ?? element;
    const isPlain = isFieldKind(this.kindOf(control))
      ? isName || element !== control
      : !control.matches('[href], option') && squash(control.textContent).includes(squash(text));
    return isPlain || !this.#masks ? this.clean(text) : this.#mask(text);
  }

  /** Inside an editor, where the text is a value. */
  #isTyped(element: Element): boolean {
    return !!element.closest(EDITOR) && !holdsValue(element);
  }
}
