// A server for the pages of a test, with the build at /heal/ and the reference app at /reference/.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { after } from 'node:test';
import sirv from 'sirv';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

const FOLDERS = Object.entries({
  '/heal/': 'dist',
  '/demo/': 'dist/demo',
  '/reference/': 'test-fixtures/reference',
}).map(([prefix, folder]) => [prefix, sirv(ROOT + folder, { dev: true })]);

/** `site.pages` holds, by path, a page's body or a request handler. `site.requests` lists each path and query. */
export async function startSite(pages = {}) {
  const site = { pages, requests: [] };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, site.origin);
    const [prefix, sendFile] = FOLDERS.find(([start]) => pathname.startsWith(start)) ?? [];
    const page = site.pages[pathname];
    site.requests.push(request.url);
    if (typeof page === 'function') page(request, response);
    else if (page !== undefined) sendPage(response, page);
    else if (sendFile) sendFile(Object.assign(request, { url: request.url.slice(prefix.length - 1) }), response);
    else response.writeHead(pathname === '/favicon.ico' ? 204 : 404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  site.origin = `http://127.0.0.1:${server.address().port}`;
  site.server = server;
  site.close = () => server.close().closeAllConnections();
  server.unref();
  after(site.close);
  return site;
}

export function sendPage(response, body, headers = {}) {
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(`<!doctype html>${body}`);
}
