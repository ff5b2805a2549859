import { composedParent } from '../dom/composed.js';
import { nameOf } from '../dom/name.js';
import { roleOf } from '../dom/role.js';
import { holdsValue, squash, wordingOf } from '../dom/text.js';
import { appElements, rootOf, type Root } from '../dom/tree.js';
import type { Identity, Kind } from '../model/fingerprint.js';
import { DEFAULT_TEST_ID_ATTRIBUTES, readAttributes } from './attributes.js';
import { readIcon } from './icon.js';
import { isFieldKind, kindOf } from './kind.js';
import { PrivateText } from './private-text.js';
import { meaningfulClasses } from './stability.js';

export interface ReadOptions {
  testIdAttributes?: readonly string[];
  /** Applied to every piece of the page's text before it is stored or hashed. */
  redact?: (text: string) => string;
}

export const TEXT_LIMIT = 100;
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
  #elements: Element[] | undefined;

  constructor(
    readonly page: Document,
    options: ReadOptions,
  ) {
    this.testIds = options.testIdAttributes ?? DEFAULT_TEST_ID_ATTRIBUTES;
    this.redact = options.redact ?? ((text) => text);
    this.privateText = new PrivateText(this.redact);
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
      : this.#storable(subject, nameOf(subject, this.labelsOf, this.privateText.conceal)));
  }

  textOf(element: Element): string {
    return (this.#notesOn(element).text ??=
      this.kindOf(element) === 'text' || this.#isTyped(element)
        ? ''
        : (this.privateText.conceal(element) ?? this.#storable(element, wordingOf(element, this.privateText.conceal))));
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

  identityOf(element: Element): Identity {
    return (this.#notesOn(element).identity ??= this.#readIdentity(element));
  }

  #readIdentity(element: Element): Identity {
    const control = this.controlOf(element) ?? element;
    const whole = control === element ? undefined : this.identityOf(control);
    const read = readAttributes(element, this.testIds, this.clean);
    const isCode = ([name]: [string, string]): boolean => /^(id|name|type)$/.test(name) || this.testIds.includes(name);
    const own = this.#isPrivate(element) ? Object.fromEntries(Object.entries(read).filter(isCode)) : read;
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
      ...(whole ? { icon: whole.icon, drawing: whole.drawing } : readIcon(element, this.clean)),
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

  /** Fields keep their labels, and the buttons and links in a private region their wording, unless they are marked themselves. */
  #isPrivate(element: Element): boolean {
    if (!this.privateText.covers(element)) return false;
    const control = this.controlOf(element);
    return !control || !(isFieldKind(this.kindOf(control)) || this.privateText.covers(composedParent(control)));
  }

  #storable(element: Element, text: string): string {
    return text && this.#isPrivate(element) ? this.privateText.veil(text) : this.clean(text);
  }

  /** Inside an editor, where the text is a value. */
  #isTyped(element: Element): boolean {
    return !!element.closest(EDITOR) && !holdsValue(element);
  }
}
