import { mapStrings, type Redactor } from '../model/redactor.js';
import { looksSecret } from '../model/secret-names.js';
import { isTarget } from '../model/target.js';
import { expand, placeholder, type Variables } from '../model/variables.js';
import { Secrets } from '../record/secrets.js';
import type { Args } from './tool.js';

const PLACEHOLDER = /(\$\{[^${}\s][^${}]*\})/;
/** JavaScript has its own `${}`, and reads variables as `vars.name`. */
const CODE = new Set(['script', 'condition']);

/** The variables of a session, some of them secret. They outlast its browser. */
export class SessionVariables {
  values: Variables = {};
  readonly secretNames = new Set<string>();
  readonly #given = new Set<string>();
  readonly #taken: string[] = [];
  readonly #secrets = new Secrets(this.#taken);

  get redactor(): Redactor {
    return this.#secrets.redactor;
  }

  /** From outside, so that a script's own value does not replace it. */
  give(name: string, value: string, secret?: boolean): void {
    this.#given.add(name);
    this.set(name, value, secret);
  }

  isGiven(name: string): boolean {
    return this.#given.has(name);
  }

  has(name: string): boolean {
    return Object.hasOwn(this.values, name);
  }

  set(name: string, value: string, secret = looksSecret(name) || this.secretNames.has(name)): void {
    if (!this.has(name)) this.#taken.push(name);
    this.values = { ...this.values, [name]: value };
    if (!secret) return;
    this.secretNames.add(name);
    this.redactor.set(name, value);
  }

  /** Makes a secret of what a private field is given, and returns the template that stands for it. */
  keep(kind: string, template: string): string {
    const value = expand(template, this.values);
    if (!value) return template;
    const named = Object.keys(this.values).find((name) => placeholder(name) === template);
    const name = named ?? this.#secrets.nameOf(value) ?? this.#secrets.newName(kind);
    this.set(name, value, true);
    return placeholder(name);
  }

  /** An agent's text as a step holds it: `${name}` of a known variable stays one, a secret becomes one, and all else is text. */
  template(text: string): string {
    const isKnown = (part: string, index: number): boolean => index % 2 === 1 && this.has(part.slice(2, -1));
    return text
      .split(PLACEHOLDER)
      .map((part, index) => (isKnown(part, index) ? part : this.#secrets.template(part)))
      .join('');
  }

  /** For what the page said. */
  quoted(text: string): string {
    return this.#secrets.template(text);
  }

  templates(args: Args): Args {
    const entries = Object.entries(args).map(([key, value]) => {
      if (isTarget(value) && value.fingerprint) return [key, value] as const;
      const change = (text: string): string => (CODE.has(key) ? this.quoted(text) : this.template(text));
      return [key, mapStrings(value, change, (inner) => inner === 'base64')] as const;
    });
    return Object.fromEntries(entries);
  }
}
