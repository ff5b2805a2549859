import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { dirname, extname, join, resolve, sep } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';

const KIT = dirname(fileURLToPath(import.meta.url));
const BATCH = process.env.BATCH && join(KIT, 'batches', process.env.BATCH);
const APPS = BATCH || join(KIT, 'apps');
const PACKAGES = join(BATCH || KIT, 'node_modules');
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.gif': 'image/gif',
};
// Some packaged pages link to web fonts and stock photos. This keeps them offline in any browser.
const LOOPBACK_ONLY = "default-src 'self' 127.0.0.1:* localhost:* data: blob: 'unsafe-inline' 'unsafe-eval'";

export const listApps = () => readdirSync(APPS).filter((app) => existsSync(join(APPS, app, 'flow.mjs')));
export const loadFlow = async (app) => (await import(pathToFileURL(join(APPS, app, 'flow.mjs')))).default;

/** The file that `path` names under the first matching [prefix, folder] mount. */
function mounted(path, mounts) {
  for (const [prefix, folder] of mounts) {
    if (!path.startsWith(prefix)) continue;
    const file = join(resolve(folder), path.slice(prefix.length), path.endsWith('/') ? 'index.html' : '');
    if (file.startsWith(resolve(folder) + sep) && existsSync(file)) return file;
  }
}

const html = (source, inject) => [200, TYPES['.html'], source.replace(/<head(\s[^>]*)?>/i, (head) => head + inject)];

async function fileAnswer(file, inject) {
  if (!file) return [404, 'text/plain', 'Not found'];
  const body = await readFile(file);
  return extname(file) === '.html'
    ? html(body.toString(), inject)
    : [200, TYPES[extname(file)] ?? 'application/octet-stream', body];
}

/** Listens on a free loopback port. `answer(path, request)` gives [status, type, body]. */
async function listen(answer) {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
    const [status, type, body] = await answer(path, request).catch((error) => [500, 'text/plain', error.message]);
    response.writeHead(status, {
      'content-type': type,
      'cache-control': 'no-store',
      'content-security-policy': LOOPBACK_ONLY,
    });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      return new Promise((closed) => server.close(closed));
    },
  };
}

/**
 * Serves one app. `url` stays the same when `setVersion` swaps the version, as after a deployment.
 * `mounts` maps extra URL prefixes to folders; `inject` is HTML put at the start of every page's <head>.
 * `api` adds endpoints to the app's own.
 */
export async function serve({ app, version = 'old', mounts = {}, inject = '', api = {} }) {
  const flow = await loadFlow(app);

  function findFile(path) {
    if (!flow.mounts && path === '/app/') return join(APPS, app, `${version}.html`);
    const own = flow.mounts
      ? Object.entries(flow.mounts[version]).map(([prefix, folder]) => [prefix, join(PACKAGES, folder)])
      : [['/app/', join(APPS, app)]];
    return mounted(path, [...Object.entries(mounts), ['/pkg/', PACKAGES], ...own]);
  }

  const server = await listen(async (path, request) => {
    const mock = { ...flow.api, ...api }[`${request.method} ${path}`];
    return mock ? [200, TYPES['.json'], JSON.stringify(mock(await text(request)))] : fileAnswer(findFile(path), inject);
  });

  return {
    ...server,
    flow,
    get url() {
      return server.origin + flow[version];
    },
    setVersion(next) {
      if (next !== 'old' && next !== 'new') throw new Error(`Version must be "old" or "new", not "${next}"`);
      version = next;
    },
    setInject(next) {
      inject = next;
    },
  };
}

/** Serves whatever HTML `show` is given, always at the same address. */
export async function servePage({ mounts, inject }) {
  let source = '';
  const server = await listen(async (path) =>
    path === '/' ? html(source, inject) : fileAnswer(mounted(path, Object.entries(mounts)), ''),
  );
  return {
    ...server,
    show(page, next) {
      source = next;
      return page.goto(server.origin);
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [app, version] = process.argv.slice(2);
  console.log(app ? (await serve({ app, version })).url : `Usage: node serve.mjs <${listApps().join('|')}> [old|new]`);
}
