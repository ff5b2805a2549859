import { nameOf } from '../dom/name.js';
import { roleOf } from '../dom/role.js';
import { holdsValue, squash, wordingOf } from '../dom/text.js';
import { appElements, ownerOf, rootOf, type Root } from '../dom/tree.js';
import type { Identity, Kind } from '../model/fingerprint.js';
import { DEFAULT_TEST_ID_ATTRIBUTES, readAttributes } from './attributes.js';
import { readIcon } from './icon.js';
import { kindOf } from './kind.js';
import { meaningfulClasses } from './stability.js';

export interface ReadOptions {
  testIdAttributes?: readonly string[];
  /** Applied to every piece of the page's text before it is stored or hashed. */
  redact?: (text: string) => string;
}

export const TEXT_LIMIT = 100;
const PART_DEPTH = 5;

function cached<K, V>(cache: Map<K, V>, key: K, compute: () => V): V {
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
  readonly #kinds = new Map<Element, Kind>();
  readonly #controls = new Map<Element, Element | undefined>();
  readonly #names = new Map<Element, string>();
  readonly #texts = new Map<Element, string>();
  readonly #identities = new Map<Element, Identity>();
  readonly #labels = new Map<Root, Map<Element, Element[]>>();
  #elements: Element[] | undefined;

  constructor(
    readonly page: Document,
    options: ReadOptions,
  ) {
    this.testIds = options.testIdAttributes ?? DEFAULT_TEST_ID_ATTRIBUTES;
    this.redact = options.redact ?? ((text) => text);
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
    return cached(this.#controls, element, () => {
      let node: Element | undefined = element;
      for (let depth = 0; node && depth <= PART_DEPTH; depth++, node = node.assignedSlot ?? ownerOf(node)) {
        const kind = this.#ownKind(node);
        if (kind !== 'plain') return node;
        const field = node.localName === 'label' && (node as HTMLLabelElement).control;
        if (field && this.#ownKind(field) === 'toggle') return field;
      }
      return undefined;
    });
  }

  kindOf(element: Element): Kind {
    return this.#ownKind(this.controlOf(element) ?? element);
  }

  nameOf(element: Element): string {
    const subject = this.controlOf(element) ?? element;
    return cached(this.#names, subject, () =>
      this.#isTyped(subject) ? '' : this.clean(nameOf(subject, this.labelsOf)),
    );
  }

  textOf(element: Element): string {
    return cached(this.#texts, element, () =>
      element.firstChild || element.shadowRoot || element.localName === 'slot'
        ? this.#isTyped(element) || this.kindOf(element) === 'text'
          ? ''
          : this.clean(wordingOf(element))
        : '',
    );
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
    return cached(this.#identities, element, () => {
      const control = this.controlOf(element) ?? element;
      const part = control !== element;
      const own = readAttributes(element, this.testIds, this.clean);
      const whole = part ? this.identityOf(control) : undefined;
      const classes = this.classesOf(element).slice(0, 8).join(' ');
      return {
        tag: element.localName,
        kind: this.kindOf(element),
        role: roleOf(element),
        name: this.nameOf(element),
        text: this.textOf(element),
        part,
        attributes: whole ? { ...whole.attributes, ...own } : own,
        classes: whole?.classes ? `${classes} ${whole.classes}`.trim() : classes,
        ...(whole ? { icon: whole.icon, drawing: whole.drawing } : readIcon(element, this.clean)),
      };
    });
  }

  #ownKind(element: Element): Kind {
    return cached(this.#kinds, element, () => kindOf(element));
  }

  /** Inside an editor, where the text is a value. */
  #isTyped(element: Element): boolean {
    return !holdsValue(element) && !!element.closest('[contenteditable]:not([contenteditable=false])');
  }
}
