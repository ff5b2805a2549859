import type { Frame, Page } from 'playwright-core';
import { Redactor } from '../../sdk/secrets/redactor.js';
import { driverCall, type DriverLink } from './driver-link.js';

const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : 'null');

/** A frame of its parent's origin is served by the parent's agent. */
function hasDriver(frame: Frame): boolean {
  const parent = frame.parentFrame();
  return !parent || (/^https?:/.test(frame.url()) && originOf(frame.url()) !== originOf(parent.url()));
}

/**
 * A page needs the secrets to keep them out of fingerprints and screenshots, but its scripts could overhear them. So only
 * the app's own origin is told all, and another one only what a step types there.
 */
export class SharedSecrets {
  readonly redactor = new Redactor();
  readonly #typed = new Map<string, Set<string>>();
  /** What each frame's present document has been told. */
  readonly #told = new WeakMap<Frame, string>();
  readonly #recordsVideo: boolean;
  #home: string | undefined;

  /** For a video, secrets are covered all the time. */
  constructor({ recordsVideo = false }: { recordsVideo?: boolean }) {
    this.#recordsVideo = recordsVideo;
  }

  watch(page: Page): void {
    page.on('framenavigated', (frame) => this.#told.delete(frame));
  }

  /** The first URL that is noted is the app's. */
  noteVisit(url: string): void {
    if (originOf(url) !== 'null') this.#home ??= originOf(url);
  }

  /** A token may be a part of the app's links, which must still match their fingerprints. So it is told only to be covered. */
  #valuesFor(url: string, covers: boolean): Record<string, string> {
    const origin = originOf(url);
    const tokens = this.redactor.tokens.map((token, index) => [`token ${index}`, covers ? token : ''] as const);
    const all = [...Object.entries(this.redactor.values), ...tokens];
    return Object.fromEntries(all.filter(([name]) => origin === this.#home || this.#typed.get(origin)?.has(name)));
  }

  async tell(link: DriverLink, covers = this.#recordsVideo): Promise<void> {
    const values = this.#valuesFor(link.frame.url(), covers);
    const told = JSON.stringify(values);
    if (told === (this.#told.get(link.frame) ?? '{}')) return;
    await link.ask('keepSecrets', values);
    this.#told.set(link.frame, told);
  }

  async beforeVisit(page: Page, url: string): Promise<void> {
    this.noteVisit(url);
    if (this.#recordsVideo && !this.redactor.isEmpty) await this.#coverFromTheStart(page, url);
  }

  async beforeTyping(link: DriverLink, text: string): Promise<void> {
    const names = Object.entries(this.redactor.values).flatMap(([name, value]) => (text.includes(value) ? name : []));
    const url = link.frame.url();
    this.#typed.set(originOf(url), new Set([...(this.#typed.get(originOf(url)) ?? []), ...names]));
    if (!names.length || !this.#recordsVideo) return;
    await this.tell(link);
    await link.ask('coverSecrets', true);
    await this.#coverFromTheStart(link.frame.page(), url);
  }

  async #coverFromTheStart(page: Page, url: string): Promise<void> {
    const calls = `${driverCall('keepSecrets', this.#valuesFor(url, true))};${driverCall('coverSecrets', true)}`;
    await page.context().addInitScript(`if (location.origin === ${JSON.stringify(originOf(url))}) {${calls}}`);
  }

  async whileCovered<T>(page: Page, linkTo: (frame: Frame) => DriverLink, work: () => Promise<T>): Promise<T> {
    const links = page.frames().filter(hasDriver).map(linkTo);
    try {
      for (const link of links) {
        await this.tell(link, true);
        await link.ask('coverSecrets', false);
      }
      return await work();
    } finally {
      for (const link of links) await link.askIfThere('uncover');
    }
  }
}
