import { environmentName, namesSecret } from './secret-names.js';
import { isRandom, KEYS } from './tokens.js';

export const MASK = '•••';

/** Gives what stands for a secret. `value` is spelt as in the URL, and `name` is its parameter's or says what it is. */
export type Replace = (value: string, name: string) => string;

/** A switch, a wildcard, a variable, or what is masked already. */
const NO_SECRET = /^(true|false|null|undefined|\*|\$\{[^}]+\}|(•••|(%E2%80%A2){3})[a-z]{0,5}|)$/;
/** These name an OAuth code or a key as often as a coupon or a column, so the value decides. */
const MAYBE_SECRET =
  /^(CODE|KEY|TICKET)$|(ACCESS|RESET|VERIF|CONFIRM|LOGIN|INVIT|ACTIVAT|OOB|LICEN|APP)[A-Z]*_?(CODE|KEY)$/;
const RECORD_ID = /(^|_)(U?U?ID|SHA|COMMIT|REV|V|VERSION)$/;
/** In a path, only what comes before it tells a token from a record's id. */
const LEADS_TO_TOKEN = /reset|invit|verif|confirm|activat|token|magic|auth|login|hook/i;

export function decoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

function isSecretParameter(name: string, value: string): boolean {
  if (NO_SECRET.test(value)) return false;
  const words = environmentName(name);
  const text = decoded(value);
  if (namesSecret(name)) return true;
  if (MAYBE_SECRET.test(words) && /^\d{6}|^(?![A-Z]+-?\d{1,4}$)(?=.*\d).{8}|.{16}/.test(text)) return true;
  // A URL inside a URL, as in `?next=`.
  if (text !== value && text.length < 2000 && maskUrls(text) !== text) return true;
  if (text.search(KEYS) === 0) return true;
  return isRandom(text) && !text.startsWith('/') && !(RECORD_ID.test(words) && /^(.{0,31}|[\da-f]+)$/.test(text));
}

/** Name by name, since one pattern over a long text could backtrack for minutes. */
export function replaceParameters(text: string, replace: Replace): string {
  const [names, rest] = [/[?&#;]([^=&#?;/:(]{1,100})=(?=([^&#?;]*))/g, /[^&#]*/y];
  let [result, from] = ['', 0];
  for (let found; (found = names.exec(text));) {
    const name = decoded(found[1] ?? '');
    if (!isSecretParameter(name, found[2] ?? '')) continue;
    rest.lastIndex = names.lastIndex;
    result += text.slice(from, names.lastIndex) + replace(rest.exec(text)?.[0] ?? '', name);
    from = names.lastIndex = rest.lastIndex;
  }
  return result + text.slice(from);
}

/** Replaces each secret of one URL, which may be relative: its password, and tokens in its path, query and hash. */
export function replaceUrlSecrets(url: string, replace: Replace): string {
  const withoutPassword = url.replace(/(?<=\/\/)([^/?#:@]*:)?([^/?#]+)(?=@)/, (whole, user = '', value: string) =>
    (user || isRandom(value)) && !NO_SECRET.test(value) ? user + replace(value, 'sitePassword') : whole,
  );
  const tokensFrom = withoutPassword.startsWith('data:') ? -1 : withoutPassword.search(LEADS_TO_TOKEN);
  return replaceParameters(
    withoutPassword.replace(/(?<=\/)[\w-]{20,}(?=[/?#]|$)/g, (segment, at: number) =>
      tokensFrom >= 0 && tokensFrom < at && isRandom(segment) ? replace(segment, 'token') : segment,
    ),
    replace,
  ).replace(KEYS, (key) => replace(key, 'token'));
}

/** The one masker for URLs. It takes a URL or any text that quotes some, and also masks keys that stand outside one. */
export function maskUrls(text: string, replace: Replace = () => MASK): string {
  if (!/[=/@_.-]|AIza|A[KS]IA/.test(text)) return text;
  return text
    .replace(KEYS, (key) => replace(key, 'token'))
    .replace(/[^\s"'<>\\]+/g, (word) => {
      if (!/[=/]/.test(word)) return word;
      // A sentence or a bracket may end after it.
      const end = word.length - (/[.,:;)]*$/.exec(word.slice(-3))?.[0].length ?? 0);
      return replaceUrlSecrets(word.slice(0, end), replace) + word.slice(end);
    });
}
