import type { Fingerprint } from '../model/fingerprint.js';

export interface FingerprintOptions {
  testIdAttributes?: readonly string[];
  /** Applied to every piece of the page's text before it is stored or hashed. */
  redact?: (text: string) => string;
}

/** Synchronous, so that a recorder can take it before the app reacts to an event. */
export function fingerprint(element: Element, _options: FingerprintOptions = {}): Fingerprint {
  return { selectors: [], tag: element.localName };
}
