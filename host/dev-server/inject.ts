// Puts Heal's script tag at the start of the app's pages.
import type { IncomingMessage, ServerResponse } from 'node:http';

/** Not markup that a script fetches to put into a page. */
export const wantsPage = ({ headers }: IncomingMessage): boolean =>
  headers['sec-fetch-dest'] ? /^(document|i?frame)$/.test(headers['sec-fetch-dest']) : !headers['x-requested-with'];

/** Behind the doctype, or the page would fall into quirks mode; and behind a leading charset, which must come early. */
const PAGE_START =
  /^(?:\xef\xbb\xbf)?(?:\s|<!--[^]*?-->|<!doctype[^>]*>|<\?xml[^>]*>|<(?:html|head|meta\s+charset)\b[^>]*>)*/i;

/** `page` has a character for each byte, which keeps whatever encoding it has. */
export const withMarkupFirst = (page: string, markup: string): string =>
  page.replace(PAGE_START, (start) => start + markup);

/** For a page that a later middleware renders. Only its first chunk is changed, so it still streams. */
export function injectInto(response: ServerResponse, markup: string): void {
  let isHtml: boolean | undefined;
  const { writeHead } = response;
  const decide = (): boolean => {
    isHtml ??=
      /^text\/html/i.test(String(response.getHeader('content-type'))) && !response.hasHeader('content-encoding');
    if (isHtml && !response.headersSent) for (const name of ['content-length', 'etag']) response.removeHeader(name);
    return isHtml;
  };
  response.writeHead = (status: number, ...rest: unknown[]) => {
    const headers = rest.find((given) => typeof given === 'object');
    if (Array.isArray(headers)) isHtml = false;
    else for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, value as string);
    decide();
    return Reflect.apply(writeHead, response, [
      status,
      ...rest.filter((given) => given !== headers || Array.isArray(given)),
    ]) as ServerResponse;
  };
  for (const method of ['write', 'end'] as const) {
    const original = Reflect.get(response, method) as (...args: unknown[]) => unknown;
    Reflect.set(response, method, (chunk: unknown, ...rest: unknown[]) => {
      if (!(typeof chunk === 'string' || chunk instanceof Uint8Array) || !decide())
        return original.call(response, chunk, ...rest);
      isHtml = false;
      const page = Buffer.from(chunk).toString('latin1');
      return original.call(response, Buffer.from(withMarkupFirst(page, markup), 'latin1'), ...rest);
    });
  }
}
