import type { TestInfo } from '@playwright/test';
import type { Call } from '../../sdk/injected/locators/wire.js';
import type { Fingerprint } from '../../sdk/model/fingerprint.js';
import { changesOf } from '../../sdk/model/heal-messages.js';
import { refusal, type HealError } from '../../sdk/model/problem.js';
import { warn } from '../cli/terminal.js';
import { shownPath } from '../files.js';
import type { Chain, Link } from './chain.js';
import { codeOf } from './code.js';
import type { Healed } from './heal.js';
import { siteOf, type RecordedHeal, type RunRecord } from './run-record.js';
import { masked, maskText } from './secrets.js';

const ACCEPT = 'If that is right, run the test with --update-snapshots. Otherwise correct the locator.';

interface Heal {
  chain: Chain;
  healed: Healed;
  hasWorked: boolean;
}

const startsWith = (all: Link[], start: Link[]): boolean => codeOf(all.slice(0, start.length)) === codeOf(start);

function placeOf(link: Link | undefined): string {
  const site = link && siteOf(link);
  return site ? ` at ${shownPath(site.file)}:${site.line}` : '';
}

function sketchOf({ role, tag, name, text, context }: Fingerprint): string {
  const [words, where] = [name ?? text, context?.row ?? context?.section];
  const beside = where && where !== words ? ` by ${JSON.stringify(where)}` : '';
  return `${role ?? `<${tag}>`}${words ? ` ${JSON.stringify(words)}` : ''}${beside}`;
}

/** Other locators and patterns become null. */
const plainData = (value: unknown): unknown =>
  JSON.parse(
    JSON.stringify(value, function (this: Record<string, unknown>, key, item: unknown) {
      const given = this[key];
      const isPlain =
        typeof given !== 'object' ||
        !given ||
        Array.isArray(given) ||
        Object.getPrototypeOf(given) === Object.prototype;
      return isPlain ? item : null;
    }),
  );

/** What a test has to tell of its locators: in Playwright's report, and to `heal fix`. */
export class Findings {
  readonly #info: TestInfo;
  readonly #isStrict: boolean;
  readonly #heals: Heal[] = [];
  /** The locators that were counted, or checked for absence, as they are written. */
  readonly #counted = new Set<Chain>();
  readonly #working = new Set<Link>();
  /** What a strict test was stopped for. It may have caught the error. */
  #forbidden: HealError | undefined;
  #wrongElement: string | undefined;

  constructor(info: TestInfo, isStrict: boolean) {
    this.#info = info;
    this.#isStrict = isStrict;
  }

  /** Gives the text as it was noted. */
  note(type: 'healed' | 'not healed' | 'other element' | 'warning', text: string): string {
    const description = maskText(text);
    const { annotations } = this.#info;
    if (annotations.some((one) => one.type === type && one.description === description)) return description;
    annotations.push({ type, description });
    // Playwright's terminal reporters show no annotations. A failure has its own message.
    if (type !== 'not healed') warn(`Heal, ${type}: ${description}`);
    return description;
  }

  #forbid(what: string, next: string): void {
    if (!this.#isStrict) return;
    this.#forbidden = refusal('heal-forbidden', `${what}.`, 'This run is strict.', next);
    throw this.#forbidden;
  }

  worked({ links }: Chain): void {
    for (const link of links) this.#working.add(link);
  }

  /** Returns the function to call once the healed call has succeeded. */
  healed(chain: Chain, healed: Healed, before: Fingerprint): () => void {
    const heal = { chain, healed, hasWorked: false };
    this.#heals.push(heal);
    const changes = changesOf({ before, after: healed.fingerprint }).join(' and ');
    const how = `${Math.floor(healed.confidence * 100)}% sure${changes && `; it ${changes}`}`;
    const place = placeOf(chain.links[healed.staleLength - 1]);
    const text = this.note('healed', `${codeOf(chain.links)} → ${codeOf(healed.calls)}${place} (${how})`);
    this.#forbid(`A locator needs a heal: ${text}`, 'Run the test with healLocators: true, and then "npx heal fix".');
    return () => void (heal.hasWorked = true);
  }

  otherElement({ links }: Chain, before: Fingerprint, now: Fingerprint, isSure: boolean): void {
    const still = isSure ? ', which is still there' : '';
    const what = `${codeOf(links)}${placeOf(links.at(-1))} now finds ${sketchOf(now)}, not ${sketchOf(before)}${still}`;
    const text = this.note('other element', what);
    if (isSure) this.#wrongElement ??= text;
    this.#forbid(text, ACCEPT);
  }

  /** The heals that have shown the start of this chain to find nothing. */
  #healsOf({ root, links }: Chain): Heal[] {
    return this.#heals.filter(
      ({ chain, healed }) => chain.root === root && startsWith(links, chain.links.slice(0, healed.staleLength)),
    );
  }

  /**
   * A stale locator finds nothing, so any check of its absence would pass, in a test that only heals have kept going.
   * Where a heal has shown what the locator means today, the check goes by that.
   */
  standIn(chain: Chain, purpose: 'absence' | 'count'): Call[] | undefined {
    const { links } = chain;
    const heals = purpose === 'absence' ? this.#healsOf(chain).reverse() : [];
    const same = heals.find((heal) => codeOf(heal.chain.links) === codeOf(links));
    const scoped = heals.find(({ healed }) => healed.scope)?.healed;
    // What is gone has nothing inside it that shows.
    const inside = heals.find((heal) => startsWith(heal.chain.links, links));
    const calls =
      same?.healed.calls ??
      (scoped?.scope && [...scoped.scope, ...links.slice(scoped.staleLength)]) ??
      inside?.healed.calls;
    if (!calls) this.#counted.add(chain);
    return calls;
  }

  warnOfEmptyChecks(): void {
    for (const chain of this.#counted) {
      if (!this.#healsOf(chain).length) continue;
      const what = `${codeOf(chain.links)}${placeOf(chain.links.at(-1))} can find nothing any more`;
      this.note('warning', `${what}, so its count or its absence proves nothing. Run "npx heal fix".`);
    }
  }

  /** Why a test that has passed must not count. Without its heals it would have failed anyway, so that is no new alarm. */
  get objection(): HealError | undefined {
    if (this.#forbidden || !this.#wrongElement || !this.#heals.length) return this.#forbidden;
    return refusal(
      'heal-forbidden',
      'The test passed only with heals, and used another element.',
      `${this.#wrongElement}.`,
      ACCEPT,
    );
  }

  record(hasPassed: boolean): RunRecord {
    const heals = this.#heals.map(({ chain: { links }, healed, hasWorked }): RecordedHeal => ({
      before: maskText(codeOf(links)),
      after: maskText(codeOf(healed.calls)),
      links: links.map((link) => ({
        method: link.method,
        args: masked(plainData(link.args)) as unknown[],
        shortcut: link.shortcut,
        site: siteOf(link),
      })),
      // A pattern among the options that a rewrite carries over would be lost on the way.
      rewrites: healed.rewrites.filter((rewrite) => !JSON.stringify(plainData(rewrite)).includes(':null')),
      isProven: hasPassed && hasWorked,
    }));
    const sites = [...this.#working].flatMap((link) => siteOf(link) ?? []);
    return {
      heals: heals.map((heal) => ({ ...heal, rewrites: masked(heal.rewrites) })),
      working: [...new Map(sites.map((site) => [JSON.stringify(site), site])).values()],
    };
  }
}
