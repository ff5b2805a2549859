import { PrivateFields } from '../dom/private-fields.js';
import { Redactor } from '../model/redactor.js';
import { literal, piecesOf, placeholder, templateOf } from '../model/variables.js';
import type { Secrecy } from '../stage/capture/masking.js';

/** Gives the secrets of one recording their names. Their values stay in memory. */
export class Secrets implements Secrecy {
  readonly redactor = new Redactor();
  readonly fields = new PrivateFields();
  /** The flow's own list, which this adds to. */
  readonly #names: string[];

  /** The secret that each field name carried. Unlike the values, this goes on to the next page. */
  readonly byFieldName: Map<string, string>;

  constructor(names: string[], byFieldName: Iterable<[string, string]> = []) {
    this.#names = names;
    this.byFieldName = new Map(byFieldName);
  }

  /** A form that submits with GET puts its secrets in the next page's address. */
  relearnFrom(url: string): void {
    for (const [field, value] of new URL(url).searchParams) {
      const name = this.byFieldName.get(field);
      if (name && value) this.redactor.set(name, value);
    }
  }

  /** `password`, then `password2`. */
  newName(kind: string): string {
    let name = kind;
    for (let number = 2; this.#names.includes(name); number++) name = `${kind}${number}`;
    this.#names.push(name);
    return name;
  }

  nameOf(value: string): string | undefined {
    return Object.entries(this.redactor.values).find(([, known]) => known === value)?.[0];
  }

  /** Returns what stands for the value in a step. A value that was typed before, as in "Repeat password", keeps its first name. */
  keep(name: string, value: string): string {
    this.redactor.set(name, value);
    return placeholder(this.nameOf(value) ?? name);
  }

  /** Text for a step: any secret in it becomes its variable, and all else stays text. */
  template(text: string): string {
    const known = Object.entries(this.redactor.values).find(
      ([, value]) => this.redactor.pageText(value) !== value && text.includes(value),
    );
    if (!known) return literal(this.redactor.pageText(text));
    const [name, value] = known;
    const parts = text.split(value).map((part) => piecesOf(this.template(part)));
    return templateOf(parts.flatMap((part, index) => (index ? [{ name }, ...part] : part)));
  }
}
