import { composedClosest, isElement, OWN_TAG } from '../dom/composed.js';
import { isInput, isToggleInput } from '../dom/fields.js';
import { documentOf, isFrame } from '../dom/frames.js';
import { PRIVATE_SELECTOR } from '../dom/private-fields.js';
import { maskUrls } from '../secrets/url-masking.js';
import { maskValue, privateAttribute, privateText, type MaskingRules } from '../dom/masking.js';
import { OUTLINE } from './host/secret-cover.js';

const VOID = /^(area|br|col|embed|hr|img|input|link|source|track|wbr)$/;
/** Scripts and meta tags carry tokens and show nothing. */
const LEFT_OUT = ['script', 'noscript', 'template', 'meta', 'base', OWN_TAG];
const HEAD = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="script-src 'none'">`;
const MARK = `outline: ${OUTLINE.outline} !important; outline-offset: ${OUTLINE.outlineOffset} !important`;

const escape = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Undefined for a sheet of another origin. */
function rulesOf(sheet: CSSStyleSheet | null | undefined): string | undefined {
  try {
    return sheet ? Array.from(sheet.cssRules, ({ cssText }) => cssText).join('\n') : undefined;
  } catch {
    return undefined;
  }
}

/** The page as one HTML file without scripts: with its styles, shadow roots, frames and fields' values, and no secret. */
export function dumpPage(page: Document, masking: MaskingRules, marked?: Element): string {
  const { clean, adopted, markup } = writerFor(masking, true, marked);
  const base = /^https?:/.test(page.baseURI) ? `<base href="${clean(page.baseURI.replace(/[?#].*/, ''))}">` : '';
  return `${HEAD}${base}${markup(page.documentElement)}${adopted(page)}\n`;
}

/** The same for one element, to be read and not shown, so without styles. */
export const dumpElement = (element: Element, masking: MaskingRules): string =>
  writerFor(masking, false).markup(element);

function writerFor(masking: MaskingRules, withStyles: boolean, marked?: Element) {
  const { redactor } = masking;
  const clean = (text: string): string => escape(maskUrls(redactor.logText(text)));
  const style = (rules = ''): string =>
    withStyles ? `<style>${maskUrls(redactor.logText(rules)).replaceAll('</', '<\\/')}</style>` : '';
  const adopted = (root: DocumentOrShadowRoot): string =>
    root.adoptedStyleSheets.map((sheet) => style(rulesOf(sheet))).join('');

  function attributesOf(element: Element, hidden: boolean): string {
    const all = new Map(
      Array.from(element.attributes, ({ name, value }) => [name, hidden ? privateAttribute(name, value) : value]),
    );
    const setFlag = (name: string, on: boolean): unknown => (on ? all.set(name, '') : all.delete(name));
    if (isInput(element) && !hidden) all.set('value', maskValue(element.value, element, masking));
    if (isToggleInput(element)) setFlag('checked', (element as HTMLInputElement).checked);
    if (element.localName === 'option') setFlag('selected', (element as HTMLOptionElement).selected);
    if (element === marked) all.set('style', `${all.get('style') ?? ''}; ${MARK}`);
    if (isFrame(element)) all.delete('srcdoc');
    const inner = !hidden && isFrame(element) && documentOf(element.contentWindow);
    const shown = inner
      ? ` srcdoc="${escape(withStyles ? dumpPage(inner, masking, marked) : markup(inner.documentElement))}"`
      : '';
    return [...all].map(([name, value]) => ` ${escape(name)}="${clean(value)}"`).join('') + shown;
  }

  const tells = ({ textContent: text }: Node): boolean => !!text && redactor.logText(text) !== text;
  /** The innermost elements with a secret that is spread over several nodes. */
  const spread = new Set<Node>();
  function findSpread(parent: Node): void {
    const telling = [...parent.childNodes].filter(tells);
    if (!telling.length && tells(parent)) spread.add(parent);
    for (const child of telling) if (isElement(child)) findSpread(child);
  }

  function write(node: Node, hidden: boolean): string {
    if (node.nodeType === Node.TEXT_NODE) {
      const text = node.nodeValue ?? '';
      return hidden ? privateText(text) : clean(text);
    }
    if (!isElement(node) || LEFT_OUT.includes(node.localName)) return '';
    const tag = node.localName;
    const rules = rulesOf((node as Partial<HTMLLinkElement>).sheet);
    if (rules !== undefined) return style(rules);
    const isPrivate = hidden || !!composedClosest(node, PRIVATE_SELECTOR);
    const start = `<${tag}${attributesOf(node, isPrivate)}>`;
    if (VOID.test(tag)) return start;
    if (tag === 'textarea')
      return `${start}${clean(maskValue((node as HTMLTextAreaElement).value, node, masking))}</${tag}>`;
    const inside = (parent: Node): string =>
      Array.from(parent.childNodes, (child) => write(child, isPrivate || spread.has(parent))).join('');
    const root = node.shadowRoot;
    if (root) findSpread(root);
    const shadow = root ? `<template shadowrootmode="open">${inside(root)}${adopted(root)}</template>` : '';
    return `${start}${shadow}${inside(node)}</${tag}>`;
  }

  function markup(element: Element): string {
    findSpread(element);
    return write(element, false);
  }

  return { clean, adopted, markup };
}
