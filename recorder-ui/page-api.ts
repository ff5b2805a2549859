import { fingerprint, type FingerprintOptions } from '../sdk/fingerprint/fingerprint.js';
import type { resolve, Resolution, ResolveOptions } from '../sdk/healing/resolve.js';
import type { Fingerprint } from '../sdk/model/fingerprint.js';
import { messageOf, usageError } from '../sdk/model/problem.js';
import { isElement } from '../sdk/dom/composed.js';

export interface PageSettings {
  /** Attributes that hold test ids. Unset: the usual ones. */
  testIdAttributes?: readonly string[] | undefined;
}

export const pageSettings: PageSettings = {};

/** Gives the healer, which a bundle may hold or load. */
export type HealerSource = () => { resolve: typeof resolve } | Promise<{ resolve: typeof resolve }>;

export interface PageApi {
  configure(settings: PageSettings): void;
  fingerprint(element: Element, options?: FingerprintOptions): Fingerprint;
  /** One look at the document as it is now: no waiting. */
  resolve(recorded: Fingerprint, options?: Partial<ResolveOptions>): Promise<Resolution>;
}

/** The part of `window.heal` that the script tag and the runner page share. */
export const pageApi = (healer: HealerSource): PageApi => ({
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

  async resolve(recorded: Fingerprint, options: Partial<ResolveOptions> = {}): Promise<Resolution> {
    const invalid = (why: string): Error =>
      usageError('heal.resolve() needs a fingerprint.', why, 'Pass what heal.fingerprint() returned, unchanged.');
    // A fingerprint is opaque, so nobody writes one by hand. Its schema would add a tenth to heal-sdk.js.
    if (typeof recorded?.tag !== 'string' || !Array.isArray(recorded.selectors))
      throw invalid('It got something else.');
    const { resolve } = await healer();
    try {
      return resolve(recorded, { ...pageSettings, ...options, root: options.root ?? document });
    } catch (error) {
      throw invalid(`It could not use this one: ${messageOf(error)}`);
    }
  },
});
