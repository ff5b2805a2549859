import { fieldValue } from '../dom/fields.js';
import { PrivateFields } from '../dom/private-fields.js';
import { RecallingRedactor, type Digest } from '../secrets/secret-digests.js';
import { secretKindOf } from '../secrets/secret-values.js';
import { SecretVariables } from '../flow/secret-variables.js';
import { maskUrls, replaceUrlSecrets } from '../secrets/url-masking.js';
import { literal } from '../model/variables.js';
import type { MaskingRules } from '../dom/masking.js';

/** The secrets of one recording. */
export class Secrets extends SecretVariables implements MaskingRules {
  readonly fields = new PrivateFields();
  readonly #unrecorded = new WeakMap<Element, string>();

  /** The secret that each field name carried. Unlike the values, this goes on to the next page. */
  readonly byFieldName: Map<string, string>;

  declare readonly redactor: RecallingRedactor;

  constructor(names: string[], byFieldName: Iterable<[string, string]> = [], digests?: Digest[]) {
    super(names, new RecallingRedactor(digests));
    this.byFieldName = new Map(byFieldName);
  }

  /** A form that submits with GET puts its secrets in the next page's URL. */
  relearnFrom(url: string): void {
    for (const [field, value] of new URL(url).searchParams) {
      const name = this.byFieldName.get(field);
      if (name && value) this.redactor.set(name, value);
    }
  }

  /** A name for the secret that this text is in this field, by the field or by the text. Undefined for ordinary text. */
  kindOf(field: Element, text: string): string | undefined {
    return this.fields.kindOf(field, text) ?? secretKindOf(text);
  }

  /** What is typed in a pause makes no step, but the page may show it afterwards. */
  learnUnrecorded(field: Element | undefined): void {
    const text = field && fieldValue(field);
    if (!field || !text) return;
    const kind = this.kindOf(field, text);
    const name = this.#unrecorded.get(field) ?? (kind && this.newName(`${kind} in pause`));
    if (!name) return;
    this.#unrecorded.set(field, name);
    this.redactor.set(name, kind ? text : '');
  }

  /** The page's text for a step: a known secret in it becomes its variable, and a token is masked. */
  template(text: string): string {
    return maskUrls(this.inTemplate(literal(text)));
  }

  /** Text that a replay has to enter, so that a token in it needs a variable. */
  input(text: string): string {
    const template = this.inTemplate(literal(text));
    return maskUrls(template) === template ? template : this.variableFor('secret', text);
  }

  /** A URL that a replay has to open. Each secret in it becomes a variable. */
  url(url: string): string {
    // Recalls a secret of an earlier page, so that it keeps its name.
    this.redactor.pageText(url);
    const template = replaceUrlSecrets(literal(url), (value, name) => this.variableFor(name, value));
    return this.inTemplate(template);
  }
}
