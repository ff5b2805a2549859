import { cutShort } from '../secrets/redactor.js';
import type { Body } from './log-entries.js';
import type { BodySource, Content } from './observer.js';

const TEXT_TYPE = /^$|^text\/|json|xml|javascript|urlencoded|graphql|^multipart\/form-data/i;

export const isTextType = (contentType: string | null | undefined): boolean => TEXT_TYPE.test(contentType ?? '');

export const NOT_TEXT: Body = { omitted: 'It is not text.' };

/** Reads little more than is wanted, so that an endless stream costs nothing. */
async function readStream({ body, headers }: Request | Response, maxLength: number): Promise<string | Body> {
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = '';
  try {
    if (!isTextType(headers.get('content-type'))) return NOT_TEXT;
    while (reader && text.length <= maxLength) {
      const { done, value } = await reader.read();
      if (done) break;
      text += decoder.decode(value, { stream: true });
    }
    return text;
  } finally {
    reader?.cancel().catch(() => undefined);
  }
}

/** By its tag, since the app's objects are of another window. A stream can be read only once, so it is left to the app. */
async function textOf(source: BodySource | Promise<BodySource>, maxLength: number): Promise<string | Body> {
  if (!source || typeof source === 'string') return source ?? '';
  const kind = Object.prototype.toString.call(source).slice(8, -1);
  if (kind === 'Promise') return textOf(await source, maxLength);
  if (kind === 'Request' || kind === 'Response') return readStream(source as Response, maxLength);
  if (kind === 'XMLHttpRequest') {
    const xhr = source as XMLHttpRequest;
    if (xhr.responseType === 'json') return JSON.stringify(xhr.response);
    return isTextType(xhr.getResponseHeader('content-type')) ? textOf(xhr.response as BodySource, maxLength) : NOT_TEXT;
  }
  if ('omitted' in source) return source;
  const isText = /^(URLSearchParams|FormData)$/.test(kind) || (/^(Blob|File)$/.test(kind) && !!(source as Blob).type);
  return isText ? readStream(new Response(source as BodyInit), maxLength) : NOT_TEXT;
}

/** A request's body where that needs no waiting. A form's files go by their names. Text may show through in a binary body. */
export function textAtOnce(source: BodySource | Promise<BodySource>): string | undefined {
  if (!source || typeof source === 'string') return source ?? '';
  const kind = Object.prototype.toString.call(source).slice(8, -1);
  if (/Array/.test(kind)) return new TextDecoder().decode(source as ArrayBuffer);
  if (kind !== 'FormData' && kind !== 'URLSearchParams') return undefined;
  const entries = Array.from(source as FormData, ([name, value]) => [
    name,
    typeof value === 'string' ? value : value.name,
  ]);
  return new URLSearchParams(entries).toString();
}

/** A message's body as unmasked text, or the reason why there is none. Call it while its event is heard. */
export async function readBody(content: Content, maxLength: number): Promise<Body> {
  if (!content.body) return { omitted: 'The browser does not tell it.' };
  try {
    const text = await textOf(content.body(), maxLength);
    if (typeof text !== 'string') return text;
    return text.length > maxLength ? { text: cutShort(text, maxLength - 1), truncated: true } : { text };
  } catch {
    return { omitted: 'The browser no longer had it.' };
  }
}
