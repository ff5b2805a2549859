import { Redactor } from '../secrets/redactor.js';
import { piecesOf, placeholder, templateOf } from '../model/variables.js';

type Pieces = ReturnType<typeof piecesOf>;

/** Gives secrets their variables. The values stay in memory. */
export class SecretVariables {
  readonly redactor: Redactor;
  readonly #names: string[];

  /** `names` are those in use. This adds to them. */
  constructor(names: string[], redactor = new Redactor()) {
    this.#names = names;
    this.redactor = redactor;
  }

  /** `password`, then `password2`. A parameter's `access_token` gives `accessToken`. */
  newName(kind: string): string {
    const words = kind.match(/[A-Za-z\d]+/g)?.join(' ') ?? 'secret';
    const first = words.replace(/ (.)/g, (_, letter: string) => letter.toUpperCase());
    let name = first;
    for (let number = 2; this.#names.includes(name); number++) name = `${first}${number}`;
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

  /** The same for a value that is complete, and needs a name only if it is new. */
  variableFor(kind: string, value: string): string {
    return this.keep(this.nameOf(value) ?? this.newName(kind), value);
  }

  #piecesOf(text: string): Pieces {
    const { pageText } = this.redactor;
    const masked = pageText(text);
    const known = Object.entries(this.redactor.values).find(
      ([, value]) => text.includes(value) && pageText(value) !== value,
    );
    if (!known) return [masked];
    const [name, value] = known;
    return text.split(value).flatMap((part, index) => [...(index ? [{ name }] : []), ...this.#piecesOf(part)]);
  }

  /** Puts its variable in the place of each known secret. */
  inTemplate(template: string): string {
    const pieces = piecesOf(template).flatMap((piece) => (typeof piece === 'string' ? this.#piecesOf(piece) : piece));
    return this.redactor.pageText(template) === template ? template : templateOf(pieces);
  }
}
