import { fingerprint, type FingerprintOptions } from '../sdk/fingerprint/fingerprint.js';
import type { resolve, Resolution, ResolveOptions } from '../sdk/healing/resolve.js';
import type { Fingerprint } from '../sdk/model/fingerprint.js';
import { messageOf, usageError } from '../sdk/model/problem.js';
import type { Flow } from '../sdk/model/flow.js';
import { harOf, type Har } from '../sdk/model/har.js';
import { readTraffic } from '../sdk/store/traffic.js';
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
  /** What this browser has kept of the flow's traffic, with secrets masked. It has no entries unless that was asked for. */
  trafficOf(flow: Pick<Flow, 'id'>): Promise<Har>;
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

  trafficOf: async ({ id }) => (await readTraffic(id)) ?? harOf([], location.origin),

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
