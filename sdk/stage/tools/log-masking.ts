import { MASK } from '../../model/redactor.js';
import { environmentName, looksSecret } from '../../model/secret-names.js';
import { maskParameters } from '../capture/masking.js';
import type { HeaderMap } from './stage-tools.js';

/** Beyond what `looksSecret` knows. The name is in capitals, with `_` between its words. */
const CREDENTIAL =
  /AUTHORIZATION|COOKIE|CREDENTIAL|[CX]SRF|CARD_?N(UM|O)|(ACCESS|SUBSCRIPTION|FUNCTIONS)_?KEY|(^|_)(AUTH|AUTHENTICATION|JWT|BEARER|SESSION_?ID|SID|SIG|SIGNATURE|SSN|CODE_VERIFIER|SAML_?RESPONSE)(_|$)|(^|_)SESSION$/;

export const isSecretName = (name: string): boolean => looksSecret(name) || CREDENTIAL.test(environmentName(name));

/** A string that may be cut off, a bracket, a separator, or any other value. */
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)|[{}[\]:,]|[^\s"{}[\]:,]+/gs;

const isSecretParameter = (name: string): boolean =>
  maskParameters(`?${name}=x`).endsWith(MASK) || isSecretName(name.replace(/%../g, '_'));

/** Name by name, since one pattern over a long text could backtrack for minutes. */
function maskQuery(text: string): string {
  const [names, value] = [/[?&#]([^=&#?]{1,100})=/g, /[^&#]+/y];
  let [masked, from] = ['', 0];
  for (let found; (found = names.exec(text));) {
    value.lastIndex = names.lastIndex;
    if (!isSecretParameter(found[1] ?? '') || !value.test(text)) continue;
    masked += text.slice(from, names.lastIndex) + MASK;
    from = names.lastIndex = value.lastIndex;
  }
  return masked + text.slice(from);
}

/** In an address, or in any text that quotes one. */
export const maskAddresses = (text: string): string =>
  text.replace(/[^\s"'<>\\]+/g, (word) => maskQuery(word.replace(/(\/\/[^/:@]*:)[^/@]+@/g, `$1${MASK}@`)));

export const maskHeaders = (headers: HeaderMap): HeaderMap =>
  Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [
      name.toLowerCase(),
      isSecretName(name) && !/^access-control-/i.test(name) ? MASK : maskAddresses(value),
    ]),
  );

/** By tokens, so that it also works on JSON that is cut off or comes a document a line. */
function maskJson(text: string): string {
  let [previous, depth] = ['', 0];
  /** The depth of the secret key whose value is being read. */
  let secretAt: number | undefined;
  return text.replace(JSON_TOKEN, (token, at: number) => {
    const key = previous;
    previous = token;
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']' || token === ',') {
      if (secretAt === depth) secretAt = undefined;
      if (token !== ',') depth--;
    } else if (token === ':') secretAt ??= isSecretName(key.slice(0, 200).replaceAll('"', '')) ? depth : undefined;
    else if (secretAt === undefined) return maskAddresses(token);
    else if (!/^(true|false|null|"")$/.test(token) && !/^\s*:/.test(text.substr(at + token.length, 20)))
      return `"${MASK}"`;
    return token;
  });
}

/** Apps log the objects that they send and get. */
export function maskMessage(text: string): string {
  const start = text.indexOf('{');
  return start < 0 ? maskAddresses(text) : maskAddresses(text.slice(0, start)) + maskJson(text.slice(start));
}

const maskMultipart = (text: string, boundary: string): string =>
  text
    .split(boundary)
    .map((part) => {
      const start = part.indexOf('\r\n\r\n');
      const name = /\bname="([^"]*)"/.exec(part.slice(0, start))?.[1];
      return start >= 0 && name && isSecretName(name) ? `${part.slice(0, start)}\r\n\r\n${MASK}\r\n` : part;
    })
    .join(boundary);

/** Goes by the text's shape, since apps often send JSON and forms under the wrong type. */
export function maskBody(text: string): string {
  if (/^\s*([{[]|data:)/.test(text)) return maskJson(text);
  const boundary = /^--[^\r\n]+(?=\r\n)/.exec(text)?.[0];
  if (boundary) return maskMultipart(text, boundary);
  if (/^[^\s=<]+=/.test(text)) return maskQuery(`?${text}`).slice(1);
  // A page carries its tokens in hidden inputs and meta tags.
  return maskAddresses(text).replace(/<(?:input|meta)\b[^<>]*>/gi, (tag) =>
    isSecretName(/\bname=["']?([^\s"'>]+)/i.exec(tag)?.[1] ?? '')
      ? tag.replace(/\b(value|content)=("[^"]*"|'[^']*'|[^\s>]+)/i, `$1="${MASK}"`)
      : tag,
  );
}
