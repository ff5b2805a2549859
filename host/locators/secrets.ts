// Fingerprint files are committed, and a page may show what the test has typed into it.
import { TEXT_LIMIT } from '../../sdk/fingerprint/reader.js';
import { mapStrings, MASK, Redactor } from '../../sdk/secrets/redactor.js';
import { namesSecret } from '../../sdk/secrets/secret-names.js';
import { credentialsIn, secretKindOf } from '../../sdk/secrets/secret-values.js';

/** A shorter end of a text matches the start of a secret by chance. */
const SHORTEST_START = 6;

let redactor: Redactor | undefined;

/** One for the worker, since a test may see what an earlier one typed. `PWD` and the like hold a folder. */
function known(): Redactor {
  if (redactor) return redactor;
  const isSecret = ([name, value = '']: [string, string?]): boolean =>
    namesSecret(name) && !/^(OLD)?PWD$|^PW_/.test(name) && !!value;
  redactor = new Redactor();
  redactor.addTokens(Object.entries(process.env).flatMap((entry) => (isSecret(entry) ? (entry[1] ?? []) : [])));
  return redactor;
}

/** Notes text that the test types. `isPrivate`: its field is for a secret, or could not be seen. */
export function noteTyped(text: unknown, isPrivate: boolean): void {
  if (typeof text !== 'string' || !text || known().tokens.includes(text)) return;
  if (isPrivate || secretKindOf(text)) known().addTokens([text]);
}

/** A fingerprint cuts a long text short, and may cut through a secret. */
function withoutCutSecret(text: string): string {
  if (text.length < TEXT_LIMIT - 1) return text;
  for (const secret of known().tokens) {
    for (let length = secret.length - 1; length >= SHORTEST_START; length--)
      if (text.endsWith(secret.slice(0, length))) return text.slice(0, -length) + MASK;
  }
  return text;
}

export function maskText(text: string): string {
  const rest = known().pageText(withoutCutSecret(text));
  return credentialsIn(rest).reduce((so, { value }) => (value.includes(MASK) ? so : so.replaceAll(value, MASK)), rest);
}

export const masked = <T>(data: T): T => mapStrings(data, maskText);
