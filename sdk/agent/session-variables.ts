import { mapStrings, Redactor } from '../secrets/redactor.js';
import { looksSecret } from '../secrets/secret-names.js';
import { isTarget } from '../model/target.js';
import { expand, placeholder, templateOf, variablesIn, type Variables } from '../model/variables.js';
import { camelCase, type Args } from './args.js';

type Pieces = Parameters<typeof templateOf>[0];

const PLACEHOLDER = /(\$\{[^${}\s][^${}]*\})/;
/** JavaScript has its own `${}`, and reads variables as `vars.name`. */
const CODE = new Set(['script', 'condition']);

/** The variables of a session, some of them secret. They outlast its browser. */
export class SessionVariables {
  values: Variables = {};
  readonly redactor = new Redactor();
  readonly secretNames = new Set<string>();
  /** The secrets, and what else a flow's file must not hold. */
  readonly unsaved = new Set<string>();
  readonly #given = new Set<string>();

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
    this.values = { ...this.values, [name]: value };
    if (!secret) return;
    this.secretNames.add(name);
    this.unsaved.add(name);
    this.redactor.set(name, value);
  }

  /** The name that this value has already, else `password`, then `password2`. */
  #nameFor(kind: string, value: string): string {
    const known = [...this.unsaved].find((name) => this.values[name] === value);
    let name = known ?? kind;
    for (let number = 2; !known && this.has(name); number++) name = `${kind}${number}`;
    return name;
  }

  /** Makes a secret of what a private field is given, and returns the template that stands for it. */
  keep(kind: string, template: string): string {
    const value = expand(template, this.values);
    if (!value) return template;
    const name = variablesIn(template).find((one) => placeholder(one) === template) ?? this.#nameFor(kind, value);
    this.set(name, value, true);
    return placeholder(name);
  }

  /** The same for a value that stays out of files only: a script may set a token and read it back. */
  withhold(label: string, template: string): string {
    if (!template || variablesIn(template).length) return template;
    const value = expand(template, {});
    const name = this.#nameFor(camelCase(label.replace(/[^A-Za-z\d]+/g, '_').replace(/^_|_$/g, '')) || 'secret', value);
    this.set(name, value, this.secretNames.has(name));
    this.unsaved.add(name);
    return placeholder(name);
  }

  #piecesOf(text: string): Pieces {
    const { values, pageText } = this.redactor;
    const [name, value] = Object.entries(values).find(([, one]) => text.includes(one) && pageText(one) !== one) ?? [];
    if (!name || !value) return [text];
    return text.split(value).flatMap((part, index) => [...(index ? [{ name }] : []), ...this.#piecesOf(part)]);
  }

  /** Text as a step holds it: a secret in it becomes its variable, unless that is an everyday word. */
  quoted(text: string): string {
    return templateOf(this.#piecesOf(text));
  }

  /** The same for an agent's text, in which `${name}` of a known variable stays one. */
  template(text: string): string {
    const pieces = text.split(PLACEHOLDER).flatMap((part, index): Pieces => {
      const name = part.slice(2, -1);
      return index % 2 === 1 && this.has(name) ? [{ name }] : this.#piecesOf(part);
    });
    return templateOf(pieces);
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
