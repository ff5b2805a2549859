import { isSecretName } from '../secrets/secret-names.js';
import { MASK, maskUrls, replaceParameters } from '../secrets/url-masking.js';
import type { HeaderMap } from './log-entries.js';

/** A string that may be cut off, a bracket, a separator, or any other value. */
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)|[{}[\]:,]|[^\s"{}[\]:,]+/gs;

export const maskHeaders = (headers: HeaderMap): HeaderMap =>
  Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [
      name.toLowerCase(),
      isSecretName(name) && !/^access-control-/i.test(name) ? MASK : maskUrls(value),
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
    else if (secretAt === undefined) return maskUrls(token);
    else if (!/^(true|false|null|"")$/.test(token) && !/^\s*:/.test(text.substr(at + token.length, 20)))
      return `"${MASK}"`;
    return token;
  });
}

/** Apps log the objects that they send and get. */
export function maskMessage(text: string): string {
  const start = text.indexOf('{');
  return start < 0 ? maskUrls(text) : maskUrls(text.slice(0, start)) + maskJson(text.slice(start));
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
  if (/^[^\s=<]+=/.test(text)) return maskUrls(replaceParameters(`?${text}`, () => MASK).slice(1));
  // A page carries its tokens in hidden inputs and meta tags.
  return maskUrls(text).replace(/<(?:input|meta)\b[^<>]*>/gi, (tag) =>
    isSecretName(/\bname=["']?([^\s"'>]+)/i.exec(tag)?.[1] ?? '')
      ? tag.replace(/\b(value|content)=("[^"]*"|'[^']*'|[^\s>]+)/i, `$1="${MASK}"`)
      : tag,
  );
}
