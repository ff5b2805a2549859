import { composedClosest, deepActiveElement, isElement, styleOf } from '../../dom/composed.js';
import { isControl } from '../../dom/controls.js';
import { editorOf, fieldValue, isInput, isPickedField, isSelect, isTextField } from '../../dom/fields.js';
import { documentOf, isFrame } from '../../dom/frames.js';
import { nameOf } from '../../dom/name.js';
import { PRIVATE_SELECTOR } from '../../dom/private-fields.js';
import { roleOf } from '../../dom/role.js';
import { squash } from '../../dom/text.js';
import { isForeign, someChild } from '../../dom/tree.js';
import { MASK } from '../../secrets/redactor.js';
import { maskUrls } from '../../secrets/url-masking.js';
import { knownPrivate } from '../../dom/known-private.js';
import { IN_URL_PART, shortened } from './shortened.js';
import type { Signatures } from '../../locate/ref-signatures.js';

/** One line of a snapshot, with those below it. */
export interface AriaNode {
  element: Element;
  role: string;
  name: string;
  /** Such as `checked` and `level=2`. */
  states: string[];
  /** Such as a link's `url`. */
  properties: Record<string, string>;
  /** It takes presses, although its role does not say so. */
  pointer?: boolean;
  children: Content[];
}

export type Content = AriaNode | string;

interface Around {
  pointer: boolean;
  isPrivate: boolean;
  visible: boolean;
}

export const MAX_NODES = 5000;
const MAX_DEPTH = 400;

function statesOf(element: Element, role: string, active: Element | undefined): string[] {
  const aria = (name: string): string | null => element.getAttribute(`aria-${name}`);
  const flag = (name: string, value: unknown): string | false =>
    value === 'mixed' ? `${name}=mixed` : (value === true || value === 'true') && name;
  const native = isInput(element) && /^(checkbox|radio)$/.test(element.type);
  const level = role === 'heading' && (aria('level') ?? /^h(\d)$/.exec(element.localName)?.[1]);
  return [
    flag('checked', native ? (element.indeterminate ? 'mixed' : element.checked) : aria('checked')),
    flag('disabled', element.matches(':disabled') || aria('disabled')),
    flag('expanded', element.matches('details[open] > summary') || aria('expanded')),
    flag('active', element === active),
    level && `level=${Number(level)}`,
    flag('pressed', aria('pressed')),
    flag('selected', (element as Partial<HTMLOptionElement>).selected ?? aria('selected')),
  ].filter((state): state is string => !!state);
}

/** In a private region, as in a fingerprint: a field keeps its label, and a button the words that it shows. */
const keepsName = (element: Element, name: string): boolean =>
  isControl(element) &&
  (element.matches('input, select, textarea, [contenteditable]') ||
    (!element.matches('[href]') && squash(element.textContent).includes(name)));

function propertiesOf(element: Element, role: string, name: string): Record<string, string> {
  const url = role === 'link' && !composedClosest(element, PRIVATE_SELECTOR) && element.getAttribute('href');
  const placeholder = squash(element.getAttribute('placeholder') ?? '');
  return {
    ...(url && { url: shortened(maskUrls(url), 300, IN_URL_PART) }),
    ...(placeholder && placeholder !== name && { placeholder }),
  };
}

/** Joins neighbouring pieces of text. */
function tidy(contents: readonly Content[]): Content[] {
  const joined: Content[] = [];
  for (const content of contents) {
    const last = joined.at(-1);
    if (typeof content === 'string' && typeof last === 'string') joined[joined.length - 1] = last + content;
    else joined.push(content);
  }
  return joined.map((one) => (typeof one === 'string' ? squash(one) : one)).filter((one) => one !== '');
}

/** Reads what a page shows as roles and names, through shadow roots and frames of its own origin. */
export class TreeReader {
  count = 0;
  isCut = false;
  readonly #signatures: Signatures;

  constructor(signatures: Signatures) {
    this.#signatures = signatures;
  }

  read(root: Element, depth = 0, isPrivate = !!composedClosest(root, PRIVATE_SELECTOR)): Content[] {
    const contents: Content[] = [];
    this.#visit(root, { pointer: false, visible: true, isPrivate }, contents, depth);
    return tidy(contents);
  }

  #inside(element: Element, around: Around, depth: number): Content[] {
    if (isFrame(element)) {
      const body = documentOf(element.contentWindow)?.body;
      return body ? this.read(body, depth, around.isPrivate) : [];
    }
    if (isSelect(element) && (around.isPrivate || knownPrivate.kindOf(element))) return [MASK];
    if (isSelect(element)) return [...element.options].slice(0, 200).map((one) => this.#node(one, 'option', one.label));
    if (isTextField(element) || isPickedField(element) || editorOf(element) === element) {
      const value = fieldValue(element) ?? '';
      return [value && (around.isPrivate || knownPrivate.kindOf(element)) ? MASK : value];
    }
    const contents: Content[] = [];
    someChild(element, (child) => {
      if (isElement(child)) this.#visit(child, around, contents, depth);
      else if (child.nodeType === 3 && around.visible && !element.matches('details:not([open])')) {
        const text = child.nodeValue ?? '';
        contents.push(around.isPrivate ? text.replace(/\S+/g, MASK) : text);
      }
      return this.isCut;
    });
    return contents;
  }

  #node(element: Element, role: string, name: string, children: Content[] = []): AriaNode {
    this.count++;
    const states = statesOf(element, role, deepActiveElement(element.ownerDocument));
    return { element, role, name, states, properties: propertiesOf(element, role, name), children };
  }

  #visit(element: Element, outer: Around, into: Content[], depth: number): void {
    if (this.count >= MAX_NODES || depth > MAX_DEPTH) return void (this.isCut = true);
    if (isForeign(element)) return;
    const { display, visibility, cursor } = styleOf(element);
    if (display !== 'contents' && !element.checkVisibility()) return;
    const around = {
      pointer: cursor === 'pointer',
      visible: visibility === 'visible',
      isPrivate: outer.isPrivate || element.matches(PRIVATE_SELECTOR),
    };
    const tag = element.localName;
    const isEditor = editorOf(element) === element;
    const role = isFrame(element) ? 'iframe' : (roleOf(element) ?? (isEditor ? 'textbox' : tag === 'svg' ? 'img' : ''));
    const pointer =
      !isControl(element) &&
      ((around.pointer && !outer.pointer) || element.matches('[onclick], [draggable=true], [tabindex="0"]'));
    if (element.getAttribute('aria-hidden') === 'true' && !pointer) return;
    const spoken = role || pointer ? nameOf(element, this.#signatures.labelsOf) : '';
    const name = around.isPrivate && !keepsName(element, spoken) ? '' : spoken;
    if (role === 'img' && !name && !pointer) return;
    // A label's text is its field's name, unless the field is hidden behind it.
    const repeatsName = tag === 'label' && (element as HTMLLabelElement).control?.checkVisibility();
    const inside = tag === 'svg' && role === 'img' ? [] : this.#inside(element, around, depth + 1);
    const contents = repeatsName ? inside.filter((one) => typeof one !== 'string') : inside;
    const standsAlone = around.visible && (!!role || pointer || (isControl(element) && !repeatsName));
    const isInline = /^(inline|contents)$/.test(display) && tag !== 'br';
    if (!standsAlone && isInline) {
      for (const content of contents) into.push(content);
      return;
    }

    const children = tidy(contents);
    const [only, second] = children;
    // A wrapper says nothing, unless it groups several things or is all that sets some text apart.
    if (!standsAlone && (!only || (!second && typeof only !== 'string'))) return void into.push(only ?? ' ');
    if (!standsAlone && tag === 'body') {
      for (const child of children) into.push(child);
      return;
    }
    const texts = children.map((child) => (typeof child === 'string' ? child : isPlain(child) ? child.children[0] : 0));
    const saysName = texts.every((text) => typeof text === 'string') && texts.join(' ') === name;
    // A cell's name is all that it holds, which would stand twice.
    const isNamedByContent = /cell$|header$/.test(role) && !element.matches('[aria-label], [aria-labelledby]');
    const node = saysName
      ? this.#node(element, role || 'generic', name)
      : this.#node(element, role || 'generic', isNamedByContent ? '' : name, children);
    into.push({ ...node, pointer });
  }
}

const isPlain = ({ role, pointer, children }: AriaNode): boolean =>
  role === 'generic' && !pointer && children.length === 1;
