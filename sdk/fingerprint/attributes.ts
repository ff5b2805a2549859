import { isGenerated, isState } from './stability.js';
import { memoised } from './words.js';

export const DEFAULT_TEST_ID_ATTRIBUTES: readonly string[] = [
  'data-testid',
  'data-test-id',
  'data-test',
  'data-cy',
  'data-qa',
];

const TEXT = /^(name|alt|title|placeholder|aria-label|data-placeholder|label|value)$/;
const IGNORED =
  /^(class|style|role|tabindex|target|rel|lang|dir|width|height|size|rows|cols|srcset|srcdoc|sizes|nonce|d|fill|viewBox|xmlns|transform|points|focusable|draggable|spellcheck|contenteditable|readonly|required|autofocus|autoc[ao][pr].*|stroke.*|on.*|aria-.*|_.*|js.*|data-(v-|react|heal|rr).*)$|heal-|index$/;
const LIMIT = 10;

const isIgnored = memoised((name) => IGNORED.test(name) || isState(name) || isGenerated(name) || name.length > 40);

/** A URL as it is on any origin. Only one that leaves the site keeps its host. */
function portableUrl(value: string, page: Document): string {
  if (/#!?$|^(javascript:|data:|blob:|about:|$)/i.test(value)) return '';
  if (value.startsWith('#')) return isGenerated(value) && !value.includes('/') ? '' : value;
  // As written, a relative URL is the same whichever folder the app is served from.
  if (!/^([a-z][\w+.-]*:|\/\/)/i.test(value)) return value;
  try {
    const base = /^https?:/.test(page.baseURI) ? page.baseURI : 'http://localhost/';
    const url = new URL(value, base);
    if (!url.host) return value;
    const host = url.hostname === new URL(base).hostname ? '' : `//${url.hostname}`;
    return host + url.pathname + url.search + url.hash;
  } catch {
    return value;
  }
}

/** The attributes that say what an element is, and not what state it is in or what it holds. */
export function readAttributes(
  element: Element,
  testIds: readonly string[],
  clean: (text: string) => string,
): Record<string, string> {
  const kept: Record<string, string> = {};
  if (!element.hasAttributes()) return kept;
  const tag = element.localName;
  const { type = '', value: current } = element as Partial<HTMLInputElement>;
  const fixedValue = tag === 'option' || tag === 'button' || /^(submit|button|reset|checkbox|radio)$/.test(type);
  const isField = !fixedValue && (typeof current === 'string' || element.hasAttribute('contenteditable'));
  let room = LIMIT;

  for (const name of element.getAttributeNames()) {
    const essential = testIds.includes(name) || TEXT.test(name) || /^(id|href|src|type)$/.test(name);
    if (!essential && (isIgnored(name) || room <= 0)) continue;
    let value = element.getAttribute(name) ?? '';
    if (name === 'value' ? !fixedValue : isField && name.includes('value')) continue;
    // Some widgets mirror the value into a tooltip or a data attribute.
    const mayMirror = isField && (name === 'title' || !essential);
    if (mayMirror && value === (current ?? element.textContent)) continue;

    if (/^(href|src|action|formaction)$/.test(name)) value = portableUrl(clean(value), element.ownerDocument);
    else if (name === 'id' && isGenerated(value)) continue;
    else if (!essential && (value.length > 60 || /^(true|false|on|off)$|\/\//.test(value) || isState(value))) continue;
    else if (name === 'for' && isGenerated(value)) continue;
    if (!value) continue;
    kept[name] = clean(value);
    if (!essential) room--;
  }
  return kept;
}
