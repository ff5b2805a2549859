import { fingerprint, type FingerprintOptions } from '../sdk/fingerprint/fingerprint.js';
import { resolve, type Resolution, type ResolveOptions } from '../sdk/healing/resolve.js';
import { fingerprintSchema, type Fingerprint } from '../sdk/model/fingerprint.js';
import { usageError } from '../sdk/model/problem.js';
import { parseWith, pathText } from '../sdk/model/schema-errors.js';
import { isElement } from '../sdk/dom/composed.js';

export interface PageSettings {
  /** Attributes that hold test ids. Unset: the usual ones. */
  testIdAttributes?: readonly string[] | undefined;
}

export const pageSettings: PageSettings = {};

/** The part of `window.heal` that the script tag and the runner page share. */
export const pageApi = {
  configure(settings: PageSettings): void {
    Object.assign(pageSettings, settings);
  },

  fingerprint(element: Element, options: FingerprintOptions = {}): Fingerprint {
    if (!isElement(element))
      throw usageError(
        'heal.fingerprint() needs an element.',
        `It got ${String(element)}.`,
        'Check the selector that you looked it up with.',
      );
    return fingerprint(element, { ...pageSettings, ...options });
  },

  /** One look at the document as it is now: no waiting. */
  resolve(recorded: Fingerprint, options: Partial<ResolveOptions> = {}): Promise<Resolution> {
    return new Promise((done) => {
      const parsed = parseWith(fingerprintSchema, recorded);
      if (!('data' in parsed)) {
        const why = `${pathText(['fingerprint', ...parsed.path])} ${parsed.cause}.`;
        throw usageError('heal.resolve() needs a fingerprint.', why, 'Pass what heal.fingerprint() returned.');
      }
      done(resolve(parsed.data, { ...pageSettings, ...options, root: options.root ?? document }));
    });
  },
};
