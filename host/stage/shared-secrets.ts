import type { Frame } from 'playwright-core';
import { Redactor } from '../../sdk/model/redactor.js';

const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : 'null');

/**
 * A page needs the secrets to keep them out of fingerprints and pictures, but its scripts could overhear them. So only
 * the app's own origin is told all, and another one only what a step types there.
 */
export class SharedSecrets {
  readonly redactor = new Redactor();
  readonly #typed = new Map<string, Set<string>>();
  #home: string | undefined;

  /** The first address that is opened is the app's. */
  noteVisit(url: string): void {
    if (originOf(url) !== 'null') this.#home ??= originOf(url);
  }

  /** Whether the text holds a secret. */
  noteTyped(frame: Frame, text: string): boolean {
    const names = Object.entries(this.redactor.values).flatMap(([name, value]) => (text.includes(value) ? name : []));
    const origin = originOf(frame.url());
    this.#typed.set(origin, new Set([...(this.#typed.get(origin) ?? []), ...names]));
    return names.length > 0;
  }

  for(url: string): Record<string, string> {
    const origin = originOf(url);
    const all = Object.entries(this.redactor.values);
    return Object.fromEntries(all.filter(([name]) => origin === this.#home || this.#typed.get(origin)?.has(name)));
  }
}
