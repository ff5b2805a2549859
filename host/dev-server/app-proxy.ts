import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { createProxyServer } from 'http-proxy-3';
import { messageOf } from '../../sdk/model/problem.js';
import { hostOf } from './listen.js';
import { wantsPage, withMarkupFirst } from './inject.js';
import { escapePattern } from '../../sdk/util/escape-pattern.js';

export interface AppProxy {
  /** Those of the target's own page. Empty while it does not answer. */
  pageHeaders(): Promise<IncomingHttpHeaders>;
  request(request: IncomingMessage, response: ServerResponse): void;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export interface AppProxyOptions {
  /** Markup for the start of each page. With it, the page's Content Security Policy is left off. */
  inject?: string;
  ignoreHttpsErrors?: boolean | undefined;
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const MAX_PAGE_BYTES = 64 * 1024 * 1024;

function decoded(body: Buffer, encoding: string | undefined): Buffer {
  const limit = { maxOutputLength: MAX_PAGE_BYTES };
  if (!encoding || encoding === 'identity') return body;
  return encoding === 'br' ? brotliDecompressSync(body, limit) : unzipSync(body, limit);
}

/** Shows another site under the origin of the server that uses it. */
export function appProxy(target: URL, { inject, ignoreHttpsErrors }: AppProxyOptions = {}): AppProxy {
  const proxy = createProxyServer({
    target: target.origin,
    changeOrigin: true,
    selfHandleResponse: true,
    secure: !ignoreHttpsErrors,
  });
  const ownOrigin = (request: IncomingMessage): string => `http://${hostOf(request)}`;
  // A server on this machine may call itself by another of its names, as Next.js does in a redirect.
  const names = LOOPBACK.includes(target.hostname) ? LOOPBACK : [target.hostname];
  const origins = names.map((name) => escapePattern(target.origin.replace(target.hostname, name)));
  /** Not where it only begins a longer host or port. */
  const appOrigin = new RegExp(`(?:${origins.join('|')})(?![\\w.:-])`, 'g');

  /** The app compares these with its own URL to refuse forged requests. */
  function speakAsApp(request: IncomingMessage): void {
    for (const name of ['origin', 'referer'] as const) {
      const value = request.headers[name];
      if (`${value}/`.startsWith(`${ownOrigin(request)}/`))
        request.headers[name] = target.origin + value?.slice(ownOrigin(request).length);
    }
  }

  function headersFor({ headers }: IncomingMessage, request: IncomingMessage): IncomingHttpHeaders {
    const {
      'transfer-encoding': chunked,
      connection,
      'strict-transport-security': hsts,
      location,
      'set-cookie': cookies,
      ...rest
    } = headers;
    return {
      ...rest,
      ...(location && {
        location: location.replace(appOrigin, (origin, at) => (at === 0 ? ownOrigin(request) : origin)),
      }),
      ...(cookies && { 'set-cookie': cookies.map((cookie) => cookie.replace(/;\s*domain=[^;]*/i, '')) }),
    };
  }

  async function relay(answer: IncomingMessage, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { statusCode: status = 502 } = answer;
    const headers = headersFor(answer, request);
    if (!/^text\/html/i.test(headers['content-type'] ?? '') || !wantsPage(request) || request.method === 'HEAD') {
      response.writeHead(status, headers).flushHeaders();
      return pipeline(answer, response);
    }
    const {
      'content-length': length,
      'content-encoding': encoding,
      etag,
      'x-frame-options': framing,
      'content-security-policy': policy,
      ...rest
    } = headers;
    // As single bytes, which keeps whatever encoding the page has.
    const page = decoded(Buffer.concat((await answer.toArray()) as Buffer[]), encoding).toString('latin1');
    const changed = withMarkupFirst(
      page.replace(appOrigin, () => ownOrigin(request)),
      inject ?? '',
    );
    const kept = policy &&
      !inject && { 'content-security-policy': String(policy).replace(/frame-ancestors[^;,]*/gi, '') };
    response.writeHead(status, { ...rest, ...kept }).end(changed, 'latin1');
  }

  function fail(error: unknown, response: ServerResponse): void {
    // A run shows the app in a frame, and must not take the message for the app's page.
    if (response.headersSent || response.req.headers['sec-fetch-dest'] === 'iframe') return void response.destroy();
    const why = messageOf(error) || ((error as NodeJS.ErrnoException).code ?? '');
    response
      .writeHead(502, { 'content-type': 'text/plain; charset=utf-8' })
      .end(`Heal could not reach ${target.origin}: ${why}\nCheck that the app is running, and reload.\n`);
  }

  // A browser may reset its WebSocket as it leaves a page. Without a listener, that ends the process.
  proxy.on('error', (_error, _request, connection) => connection.destroy());
  proxy.on(
    'proxyRes',
    (answer, request, response) => void relay(answer, request, response).catch((error) => fail(error, response)),
  );
  return {
    pageHeaders: () =>
      new Promise((resolve) => {
        const options = { method: 'HEAD', rejectUnauthorized: !ignoreHttpsErrors, signal: AbortSignal.timeout(5000) };
        (target.protocol === 'https:' ? https : http)
          .request(target, options, (answer) => resolve(answer.resume().headers))
          .on('error', () => resolve({}))
          .end();
      }),
    request(request, response) {
      speakAsApp(request);
      if (wantsPage(request)) {
        request.headers['accept-encoding'] = 'identity';
        // The browser's copy may be one without our script.
        for (const name of ['if-none-match', 'if-modified-since']) delete request.headers[name];
      }
      proxy.web(request, response, {}, (error) => fail(error, response));
    },
    upgrade(request, socket, head) {
      speakAsApp(request);
      proxy.ws(request, socket, head, {}, () => socket.destroy());
    },
  };
}
