import { fnv1a } from '../util/fnv1a.js';
import { isEveryday, Redactor, spellings, withParts } from './redactor.js';

/** One spelling of a secret. Only the secret's own spelling has its name. */
export type Digest = [length: number, sum: number, check: number, name?: string];

const BASE = 16_777_619;

/** A sum that can be moved along a text, a character at a time. */
const sumOf = (text: string): number =>
  text.split('').reduce((sum, sign) => (Math.imul(sum, BASE) + sign.charCodeAt(0)) | 0, 0);

const checkOf = (text: string): number => fnv1a(text, 1) >>> 16;

/**
 * Also knows secrets by short hashes, and learns one again from a text that holds it. A recorder that ends with its page
 * hands the hashes to the next, where it could not hand over the values without storing them.
 */
export class RecallingRedactor extends Redactor {
  #unseen: Digest[];

  constructor(digests: Digest[] = []) {
    super();
    this.#unseen = digests;
  }

  /** None for an everyday word, which a page's text keeps anyway, and which would be easy to guess from its hash. */
  get digests(): Digest[] {
    const digest = (text: string, name?: string): Digest => [text.length, sumOf(text), checkOf(text), name];
    const others = (secret: string): string[] => [
      secret.toUpperCase(),
      secret.toLowerCase(),
      ...withParts(secret).flatMap(spellings),
    ];
    const known = Object.entries(this.values).flatMap(([name, secret]) =>
      [...new Set([secret, ...others(secret)])]
        .filter((text) => !isEveryday(text) && !isEveryday(secret))
        .map((text) => digest(text, text === secret ? name : undefined)),
    );
    const all = [...this.tokens.map((token) => digest(token)), ...this.#unseen, ...known];
    return [...new Map(all.map((one) => [one[1], one])).values()];
  }

  protected override learnFrom(text: string): void {
    for (const digest of this.#unseen) {
      const [length, wanted, check, name] = digest;
      let [sum, power] = [0, 1];
      for (let end = 0; length <= text.length && end < text.length; end++) {
        if (end < length) power = Math.imul(power, BASE);
        const leaving = end < length ? 0 : Math.imul(text.charCodeAt(end - length), power);
        sum = (Math.imul(sum, BASE) + text.charCodeAt(end) - leaving) | 0;
        const found = sum === wanted && text.slice(end + 1 - length, end + 1);
        if (!found || checkOf(found) !== check) continue;
        this.#unseen = this.#unseen.filter((other) => other !== digest);
        if (name) this.set(name, found);
        else this.addTokens([found]);
        break;
      }
    }
  }
}
