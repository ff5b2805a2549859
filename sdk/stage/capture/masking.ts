import type { eventWithTime } from '@rrweb/types';
import { isInput } from '../../dom/fields.js';
import type { PrivateFields } from '../../dom/private-fields.js';
import { mapStrings, MASK, type Redactor } from '../../model/redactor.js';
import { maskUrls } from '../../model/url-masking.js';

/** What must stay out of a capture: the values that are known, and the fields that may hold others. */
export interface Secrecy {
  redactor: Redactor;
  fields: PrivateFields;
}

const INCREMENTAL_SNAPSHOT = 3;

export const maskParameters = (url: string): string => maskUrls(url);

export function maskValue(value: string, field: Element, { redactor, fields }: Secrecy): string {
  // Hidden inputs carry tokens, and no picture shows them.
  const hidden = isInput(field) && field.type === 'hidden';
  // A long run of digits may be a card number that is still being typed.
  const isPrivate =
    value && (hidden || /^[2-6][\d -]{7,}$/.test(value) || redactor.startsSecret(value) || fields.kindOf(field));
  return isPrivate ? MASK : value;
}

export function maskEvent(event: eventWithTime, { redactor }: Secrecy): eventWithTime {
  // An app that mirrors a password as it is typed shows every beginning of it.
  const changes = Number(event.type) === INCREMENTAL_SNAPSHOT;
  const mask = (text: string): string => {
    if (changes && text.length > 2 && redactor.startsSecret(text.trim())) return MASK;
    return maskUrls(redactor.pageText(text));
  };
  return mapStrings(event, mask, (key) => key === 'tagName');
}
