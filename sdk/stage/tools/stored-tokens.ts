import { mapStrings, MASK } from '../../secrets/redactor.js';
import { environmentName, isSecretName } from '../../secrets/secret-names.js';

const TOKEN_CHARACTERS = /[\w+=.~-][\w+/=.~-]{15,}/g;
/** Masking `true`, `bearer` or `1800` everywhere would garble other text, and protect nothing. */
const EVERYDAY = /^(.{0,5}|\p{L}{1,11})$/su;

const namesToken = (name: string): boolean => isSecretName(name) || /SESS/.test(environmentName(name));
/** A record's id shows in the app's links and URLs. */
const namesId = (name: string): boolean => /(^|_)(UU|GU)?IDS?$/.test(environmentName(name));
const looksRandom = (word: string): boolean => /\d/.test(word) || (word.match(/[a-z][A-Z]/g) ?? []).length > 3;

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The parts of a stored value that could be a credential, by their own name or their shape. It looks into JSON. */
function tokensIn(value: unknown, name: string, isCredential = namesToken(name)): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => tokensIn(item, name, isCredential));
  if (typeof value === 'object' && value) {
    const isWrapper = (key: string): boolean => isCredential && /^(value|data)$/.test(key);
    return Object.entries(value).flatMap(([key, item]) => tokensIn(item, key, isWrapper(key) || namesToken(key)));
  }
  if (typeof value !== 'string') return [];
  const decoded = attempt(() => decodeURIComponent(value)) ?? value;
  const json = /^[[{"]/.test(decoded) ? attempt((): unknown => JSON.parse(decoded)) : undefined;
  if (json !== undefined) return tokensIn(json, name, isCredential);
  const isUrl = /^(\/|https?:\/\/|data:)/.test(decoded);
  if (!isCredential && (namesId(name) || isUrl)) return [];
  const words = (decoded.match(TOKEN_CHARACTERS) ?? []).filter(looksRandom);
  return isCredential && !EVERYDAY.test(value) ? [value, decoded, ...words] : words;
}

interface StoredCookie {
  name: string;
  value: string;
  httpOnly?: boolean | undefined;
}

/** A cookie called `id` is a session's, so no name excuses a cookie. */
const tokensInCookie = ({ name, value, httpOnly }: StoredCookie): string[] =>
  tokensIn(value, '', !!httpOnly || namesToken(name));

/** The credentials in a saved state. Settings such as a language or a theme are not among them. */
export function tokensInState(state: {
  cookies: readonly StoredCookie[];
  origins: readonly { localStorage: readonly { name: string; value: string }[]; indexedDB?: unknown }[];
}): string[] {
  const stored = state.origins.flatMap(({ localStorage, indexedDB }) => [
    ...localStorage.flatMap(({ name, value }) => tokensIn(value, name)),
    ...tokensIn(withNamedFields(indexedDB), ''),
  ]);
  return [...new Set([...state.cookies.flatMap(tokensInCookie), ...stored])];
}

/** Playwright writes a record's key beside its value, and a field of an encoded record as `{ k, v }`. */
function withNamedFields(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(withNamedFields);
  if (typeof data !== 'object' || !data) return data;
  const { k, v, key = k, value = v } = data as Record<string, unknown>;
  if (typeof key === 'string' && value !== undefined) return { [key]: withNamedFields(value) };
  return Object.fromEntries(Object.entries(data).map(([name, item]) => [name, withNamedFields(item)]));
}

/** What commands have put into each stage's storage. Whoever gave it knows it, and may check that it is there. */
const written = new WeakMap<object, Set<string>>();

export function noteWritten(stage: object, value: unknown): void {
  const known = written.get(stage) ?? new Set();
  mapStrings(value, (text) => (known.add(text), text));
  written.set(stage, known);
}

function without<T>(tokens: readonly string[], value: T, stage: object): T {
  const longestFirst = tokens.toSorted((a, b) => b.length - a.length);
  return mapStrings(value, (text) => {
    if (written.get(stage)?.has(text)) return text;
    const maskIn = (whole: string): string => longestFirst.reduce((so, token) => so.replaceAll(token, MASK), whole);
    const masked = maskIn(text);
    // A token that is encoded or escaped in the text takes all of the text with it.
    const plain = (attempt(() => decodeURIComponent(masked)) ?? masked).replace(/\\+(?=[/"])/g, '');
    return maskIn(plain) === plain ? masked : MASK;
  });
}

/** A stored value as an agent or a report may see it. */
export const maskStored = <T>(value: T, name: string, stage: object): T => without(tokensIn(value, name), value, stage);

export const maskCookie = (cookie: StoredCookie, stage: object): string =>
  cookie.httpOnly ? MASK : without(tokensInCookie(cookie), cookie.value, stage);
