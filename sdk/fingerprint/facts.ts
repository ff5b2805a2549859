import { routePattern } from '../model/url.js';
import type { ElementFacts } from '../model/ai.js';
import type { Context, Identity } from '../model/fingerprint.js';
import { isFieldKind } from './kind.js';

const TELLING = /^(id|name|type|placeholder|title|alt|href|data-(test|cy|qa).*)$/;

/** Queries and ids may hold tokens, and `mailto:` a URL. */
function routeOnly(href: string): string {
  const base = 'http://localhost/';
  if (!URL.canParse(href, base)) return '';
  const url = new URL(href, base);
  return /^https?:$/.test(url.protocol) ? routePattern(url.href) : url.protocol;
}

/** The part of a fingerprint that may leave the machine: no markup, no field's value and nothing of its row. */
export function factsOf(identity: Identity, context: Context = {}): ElementFacts {
  const { role, tag, kind, name = '', text = '', icon } = identity;
  // A drop-down shows its value as its text, and often in its name.
  const showsValue = isFieldKind(kind) && kind !== 'toggle';
  const attributes = Object.entries(identity.attributes ?? {})
    .filter(([key]) => TELLING.test(key) && !(showsValue && key === 'title'))
    .map(([key, value]): [string, string] => [key, key === 'href' ? routeOnly(value) : value])
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const facts = {
    name: showsValue ? name.replace(text, '').trim() : name,
    text: !showsValue && text !== name && text,
    icon,
    attributes: attributes.length > 0 && Object.fromEntries(attributes),
    // Before a named control there may be any text, such as a record's.
    caption: !name && (showsValue || !text) && context.caption,
    section: context.section,
  };
  return { role: role || tag, ...Object.fromEntries(Object.entries(facts).filter(([, value]) => value)) };
}
