import { isInput } from './fields.js';
import type { PrivateFields } from './private-fields.js';
import { MASK, type Redactor } from '../secrets/redactor.js';
import { secretKindOf } from '../secrets/secret-values.js';

/** What must stay out of a capture: the values that are known, and the fields that may hold others. */
export interface MaskingRules {
  redactor: Redactor;
  fields: PrivateFields;
}

/** Attributes that lay an element out, or that style sheets go by. Any other may carry content. */
const LAYOUT =
  /^(class|id|name|slot|part|for|type|role|dir|lang|width|height|size|rows|cols|colspan|rowspan|viewBox|rel|media|_cssText|rr_(?!src|dataURL).*)$/;

export function maskValue(value: string, field: Element, { redactor, fields }: MaskingRules): string {
  // Hidden inputs carry tokens, and no screenshot shows them.
  const hidden = isInput(field) && field.type === 'hidden';
  // A long run of digits may be a card number that is still being typed.
  const isPrivate =
    value &&
    (hidden ||
      /^[2-6][\d -]{7,}$/.test(value) ||
      redactor.startsSecret(value) ||
      fields.kindOf(field) ||
      secretKindOf(value));
  return isPrivate ? MASK : value;
}

export const privateText = (text: string): string => text.replace(/\S+/g, MASK);

/** What is kept of an attribute in a private region. */
export function privateAttribute(name: string, value: string): string {
  const isPlainStyle = name === 'style' && !/url\(|["']|--/.test(value);
  if (LAYOUT.test(name) || isPlainStyle || /^(true|false|)$/.test(value)) return value;
  return /^(value|placeholder|label|alt)$/.test(name) ? MASK : '';
}
