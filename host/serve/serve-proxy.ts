import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { appProxy } from './app-proxy.js';
import type { FlowFolder } from './flow-folder.js';
import { HEAL_PATH, healRoutes, SDK_PATH } from './heal-routes.js';
import { isLocal, listen, type Listening } from './listen.js';

export interface ProxyOptions {
  target: URL;
  port: number;
  folder: FlowFolder;
  ignoreHttpsErrors?: boolean | undefined;
  /** Makes `RECORD_PATH` open the target and start a recording. */
  record?: { name?: string | undefined };
}

export const RECORD_PATH = `${HEAL_PATH}record`;

const STARTER_PATH = `${HEAL_PATH}record.js`;
const COOKIE = 'heal-record';

/** A cookie carries the wish through the app's redirects, and leaves its address as it is. */
const starter = (
  options: object,
): string => `if (window === top && document.cookie.split('; ').includes('${COOKIE}=1')) {
  document.cookie = '${COOKIE}=; path=/; max-age=0';
  addEventListener('DOMContentLoaded', () => heal.record.start(${JSON.stringify(options)}));
}`;

/** The target site on loopback, with the SDK in its pages and the runner page beside them. */
export function serveProxy({ target, port, folder, ignoreHttpsErrors, record }: ProxyOptions): Promise<Listening> {
  const inject = [SDK_PATH, ...(record ? [STARTER_PATH] : [])]
    .map((path) => `<script src="${path}"></script>`)
    .join('');
  const app = appProxy(target, { inject, ignoreHttpsErrors });
  const serveHeal = healRoutes(folder);

  function answer(request: IncomingMessage, response: ServerResponse): void {
    if (!isLocal(request) || !request.url?.startsWith('/'))
      response.writeHead(403).end('This proxy serves only localhost.\n');
    else if (record && request.url === RECORD_PATH) {
      const location = target.pathname + target.search + target.hash;
      response.writeHead(302, { location, 'set-cookie': `${COOKIE}=1; path=/; max-age=300` }).end();
    } else if (record && request.url === STARTER_PATH) {
      response.writeHead(200, { 'content-type': 'text/javascript; charset=utf-8' }).end(starter(record));
    } else if (!serveHeal(request, response)) app.request(request, response);
  }

  const server = createServer(answer);
  server.on('upgrade', (request, socket, head) =>
    isLocal(request) ? app.upgrade(request, socket, head) : socket.destroy(),
  );
  return listen(server, port);
}
