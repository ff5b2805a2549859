// Whether a call is the recorded one, apart from what is new in every run.
import { parseBody, fieldsOf, fromEntries, type Field } from '../outcome/fields.js';
import { namesId } from '../outcome/records.js';
import { isSecretName } from '../secrets/secret-names.js';
import { isRandom } from '../secrets/tokens.js';
import { decoded, MASK } from '../secrets/url-masking.js';

/** Stands for a masked value in an answer. An app may put it in a header, which takes only ASCII. */
export const STAND_IN = 'masked';

export interface Sent {
  url: string;
  body: string | undefined;
}

/** By recorded value: the one that has taken its place in this run. */
export type Renames = Map<string, string>;

const isTime = (value: string): boolean => /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d|^1\d{9}(\d{3})?$/.test(value);
const isWord = (value: string): boolean => /^[\w.-]{8,}$/.test(value);
/** Such as a request's id. One that is all letters goes by its field's name. */
const isMadeUp = (value: string, name: string): boolean =>
  isRandom(value) || (isWord(value) && (namesId(name) || /^0\.\d|\d.*[a-z].*\d|[a-z].*\d.*[a-z]/i.test(value)));

function fieldsIn({ url, body }: Sent): Field[] {
  const { pathname, searchParams } = new URL(url);
  const path = pathname.split('/').map((part) => ({ name: 'the path', value: decoded(part), words: '' }));
  const named = [...fieldsOf(fromEntries(searchParams)), ...fieldsOf(body && parseBody(body))];
  return [...path, ...named.toSorted((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)))];
}

export interface Setting {
  renames: Renames;
  /** The values that the run has made up itself, such as `${unique}`. */
  fresh: readonly string[];
  /** Whether the app had the value from its server or from a step, and so did not make it up. */
  isGiven: (value: string) => boolean;
}

/** Says what differs, or else gives the values that are new. It quotes no value, since that may be a secret. */
export function compareSent(recorded: Sent, sent: Sent, { renames, fresh, isGiven }: Setting): string | Renames {
  const [had, has] = [fieldsIn(recorded), fieldsIn(sent)];
  const learned: Renames = new Map();
  const namesOf = (fields: Field[]): Set<string> => new Set(fields.map(({ name }) => name));
  const [names, namesNow] = [namesOf(had), namesOf(has)];
  const [lost, gained] = [had.find(({ name }) => !namesNow.has(name)), has.find(({ name }) => !names.has(name))];
  if (lost ?? gained) return lost ? `It no longer sends "${lost.name}".` : `It now sends "${gained?.name}" too.`;
  if (had.length !== has.length) return 'It sends another number of values.';
  for (const [index, { name, value }] of had.entries()) {
    const now = has[index]?.value ?? '';
    if ((renames.get(value) ?? value) === now || value.includes(MASK) || isSecretName(name)) continue;
    if (isTime(value) && isTime(now)) continue;
    const isNew = !renames.has(value) && isMadeUp(value, name) && (isWord(now) || isRandom(now)) && !isGiven(value);
    if (!isNew && !fresh.some((one) => now.includes(one))) return `It sends another value in "${name}".`;
    learned.set(value, now);
  }
  return learned;
}

/** A recorded answer, as the server would give it in this run. */
export function withRenames(text: string, renames: Renames): string {
  const inJson = (value: string): string => JSON.stringify(value).slice(1, -1);
  const unmasked = text.replaceAll(MASK, STAND_IN);
  // A short value, such as a quantity, stands in other places too.
  const pairs = [...renames].filter(([from]) => from.length > 3);
  return pairs.reduce((all, [from, to]) => all.replaceAll(inJson(from), () => inJson(to)), unmasked);
}
