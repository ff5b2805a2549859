import { isTextType, LOG_LIMITS, NOT_TEXT } from './page-log.js';
import type { Body } from './log-entries.js';

/** Reads little more than is kept, so that an endless stream costs nothing. */
export async function readText({ body, headers }: Request | Response): Promise<string | Body> {
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = '';
  try {
    if (!isTextType(headers.get('content-type'))) return NOT_TEXT;
    while (reader && text.length <= LOG_LIMITS.body) {
      const { done, value } = await reader.read();
      if (done) break;
      text += decoder.decode(value, { stream: true });
    }
    return text;
  } finally {
    reader?.cancel().catch(() => undefined);
  }
}

/** What a script gave as a request's body. A stream can be read only once, so it is left to the app. */
export async function sentText(body: unknown): Promise<string | Body> {
  if (typeof body === 'string') return body;
  const kind = Object.prototype.toString.call(body).slice(8, -1);
  const isText = /^(URLSearchParams|FormData)$/.test(kind) || (/^(Blob|File)$/.test(kind) && !!(body as Blob).type);
  return isText ? readText(new Response(body as BodyInit)) : NOT_TEXT;
}

export async function receivedText(xhr: XMLHttpRequest): Promise<string | Body> {
  if (xhr.responseType === 'json') return JSON.stringify(xhr.response);
  return isTextType(xhr.getResponseHeader('content-type')) ? sentText(xhr.response) : NOT_TEXT;
}
