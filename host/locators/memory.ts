import { retarget } from '../../sdk/healing/retarget.js';
import type { Question, Seen, Sighting } from '../../sdk/injected/locators/wire.js';
import type { Fingerprint } from '../../sdk/model/fingerprint.js';
import type { Learned, LearnedByLocator } from './fingerprint-file.js';
import { masked, maskText } from './secrets.js';
import { steady, varyingIn } from './varying.js';

/** One use of a locator. Lines move, so it goes by the locator, the method and their count in the test. */
export interface Use {
  key: string;
  name: string;
  values: string[];
  /** What this use found in an earlier run. */
  expected: Learned | undefined;
  /** What it may heal to: that, or for a retry that comes once more than before, the one element of the earlier tries. */
  wanted: Learned | undefined;
  /** What the locator's other uses have found. */
  others: Learned[];
  /** A use that failed is not counted, so that a retry takes its place. */
  cancel(): void;
}

/** A loop over a long list would make each look slower than the last. */
const MAX_OTHERS = 12;

/** A shorter wait is no more than a page takes to settle. */
const LATE_MS = 250;

const textOf = (parts: unknown): string => steady(JSON.stringify(masked(parts)));

/** What a person knows the element by. */
function meaningOf({ role, name, text, context = {}, twins }: Fingerprint, ignoreText: boolean): string {
  const words = ignoreText ? [] : [name || text, context.row, twins?.index];
  return textOf([role, context.section, context.caption, words]);
}

const markupOf = ({ tag, attributes, classes, context, icon }: Fingerprint): string =>
  textOf([tag, attributes, classes, context?.path, icon]);

/**
 * `same` needs no writing, though its position or its neighbours may differ. `restyled` is the learned element in new markup.
 * `other` is another element, and `surely-other` one beside which the learned one can still be found.
 */
export function compare(
  { fingerprint: before }: Sighting,
  { fingerprint: now }: Sighting,
  learnedOne: Seen['learnedOne'],
  { ignoreText, intent }: Question,
): 'same' | 'restyled' | 'other' | 'surely-other' {
  const meansTheSame = meaningOf(before, ignoreText) === meaningOf(now, ignoreText);
  // What a test only looks at may show other data in each run.
  const showsOtherData = intent === 'check' && learnedOne === 'nowhere';
  if (markupOf(before) === markupOf(now) && (meansTheSame || learnedOne === 'here' || showsOtherData)) return 'same';
  if (learnedOne === 'elsewhere') return 'surely-other';
  return learnedOne === 'here' || meansTheSame ? 'restyled' : 'other';
}

/** What one test knows of its locators, and learns while it runs. */
export class Memory {
  readonly #stored: LearnedByLocator;
  readonly #now: LearnedByLocator = new Map();
  readonly #counts = new Map<string, number>();
  #hasChanged = false;

  constructor(stored: LearnedByLocator = new Map()) {
    this.#stored = stored;
  }

  /** All that the test has used, if any of it is new. Locators that it no longer uses drop out then. */
  get update(): LearnedByLocator | undefined {
    const kept = [...this.#now].filter(([, learned]) => learned.length);
    const hidden = (learned: Learned): Learned => ({
      ...masked(learned),
      uses: learned.uses,
      digests: learned.digests,
    });
    return this.#hasChanged ? new Map(kept.map(([key, learned]) => [maskText(key), learned.map(hidden)])) : undefined;
  }

  begin(code: string, method: string): Use {
    const [key, values] = [steady(maskText(code)), varyingIn(maskText(code))];
    const counter = `${method} ${key}`;
    const count = (this.#counts.get(counter) ?? 0) + 1;
    this.#counts.set(counter, count);
    const name = `${method} ${count}`;
    const stored = this.#stored.get(key) ?? [];
    const now = this.#now.get(key) ?? structuredClone(stored);
    this.#now.set(key, now);
    const expected = stored.find(({ uses }) => uses.includes(name));
    const alike = stored.filter(({ uses }) => uses.some((use) => use.startsWith(`${method} `)));
    const wanted = expected ?? (alike.length === 1 ? alike[0] : undefined);
    const forValues = (learned: Learned): Learned => {
      const replacements = Object.fromEntries((learned.values ?? []).map((old, index) => [old, values[index] ?? old]));
      return { ...learned, fingerprint: retarget(learned.fingerprint, replacements) };
    };
    return {
      key,
      name,
      values,
      expected: expected && forValues(expected),
      wanted: wanted && forValues(wanted),
      others: now.filter(({ uses }) => !uses.includes(name)).slice(-MAX_OTHERS),
      cancel: () => void this.#counts.set(counter, (this.#counts.get(counter) ?? 1) - 1),
    };
  }

  /** The use has found what another one did. A retry that comes once more than before is no reason to write. */
  share({ name, expected }: Use, other: Learned, digest: string | undefined): void {
    if (expected || other.uses.includes(name)) return;
    const method = name.replace(/\d+$/, '');
    this.#hasChanged ||= !other.uses.some((use) => use.startsWith(method));
    other.uses.push(name);
    if (digest) other.digests = [...new Set(other.digests).add(digest)];
  }

  learn({ key, name, values }: Use, sighting: Sighting, frames: Fingerprint[], waited: number): void {
    const rest = this.#now.get(key) ?? [];
    for (const learned of rest) learned.uses = learned.uses.filter((use) => use !== name);
    const learned = {
      uses: [name],
      ...(values.length && { values }),
      ...(frames.length && { frames }),
      ...(waited >= LATE_MS && { lateBy: Math.round(waited / LATE_MS) * LATE_MS }),
      ...sighting,
    };
    this.#now.set(key, [...rest.filter(({ uses }) => uses.length), learned]);
    this.#hasChanged = true;
  }
}
