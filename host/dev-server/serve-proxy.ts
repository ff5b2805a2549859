import { createHash } from 'node:crypto';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { appProxy } from './app-proxy.js';
import type { FlowFolder } from './flow-folder.js';
import { HEAL_PATH, healRoutes, RUNNER_PATH, SDK_PATH, setPolicies } from './heal-routes.js';
import { hostOf, isLocal, listen, type Listening } from './listen.js';

export interface ProxyOptions {
  target: URL;
  port: number;
  /** The name that the site is served under. By default one of its own. */
  host?: string | undefined;
  folder: FlowFolder;
  ignoreHttpsErrors?: boolean | undefined;
  /** Makes `RECORD_PATH` open the target and start a recording. */
  record?: { name?: string | undefined };
}

export const RECORD_PATH = `${HEAL_PATH}record`;

const STARTER_PATH = `${HEAL_PATH}record.js`;
const COOKIE = 'heal-record';

/** A cookie carries the wish through the app's redirects, and leaves its URL as it is. */
const starter = (
  options: object,
): string => `if (window === top && document.cookie.split('; ').includes('${COOKIE}=1')) {
  document.cookie = '${COOKIE}=; path=/; max-age=0';
  addEventListener('DOMContentLoaded', () => heal.record.start(${JSON.stringify(options)}));
}`;

/** Browsers keep cookies by host name whatever the port, so each site needs a name that no other has. */
export function hostNameFor({ host, origin }: URL): string {
  const words = host
    .match(/[a-z\d]+/g)
    ?.join('-')
    .slice(0, 40)
    .replace(/-$/, '');
  return `${words}-${createHash('sha256').update(origin).digest('hex').slice(0, 8)}.localhost`;
}

/** Such as a check that waits for the server. It brings nothing of another site, and may not resolve our name. */
const isFromProgram = ({ headers }: IncomingMessage): boolean =>
  !headers['sec-fetch-site'] && !headers.origin && !headers.cookie && !headers.referer;

/** The target site on loopback, with the SDK in its pages and the runner page beside them. */
export async function serveProxy(options: ProxyOptions): Promise<Listening> {
  const { target, port, folder, ignoreHttpsErrors, record, host = hostNameFor(target) } = options;
  const inject = [SDK_PATH, ...(record ? [STARTER_PATH] : [])]
    .map((path) => `<script src="${path}"></script>`)
    .join('');
  const app = appProxy(target, { inject, ignoreHttpsErrors });
  const serveHeal = healRoutes(folder);
  // What is stored under another name may be of any site, so it must not flow into this one's folder.
  const serveStored = healRoutes();
  const isForSite = (request: IncomingMessage): boolean =>
    hostOf(request).replace(/:\d+$/, '') === host || isFromProgram(request);

  function answerOtherHost(request: IncomingMessage, response: ServerResponse): void {
    if (request.url !== RECORD_PATH && serveStored(request, response)) return;
    const origin = `http://${host}:${request.socket.localPort}`;
    // A tab that is left over from another site must not send its requests on to this one.
    const isOpened = request.method === 'GET' && request.headers['sec-fetch-site'] === 'none';
    if (isOpened) response.writeHead(302, { location: origin + request.url }).end();
    else response.writeHead(421, { 'content-type': 'text/plain' }).end(`This site is at ${origin}.\n`);
  }

  let policies: IncomingHttpHeaders = {};
  async function answerWithPolicies(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.url?.startsWith(RUNNER_PATH)) policies = await app.pageHeaders();
    setPolicies(response, policies);
    serveHeal(request, response);
  }

  function answer(request: IncomingMessage, response: ServerResponse): void {
    if (!isLocal(request) || !request.url?.startsWith('/'))
      response.writeHead(403).end('This proxy serves only localhost.\n');
    else if (!isForSite(request)) answerOtherHost(request, response);
    else if (record && request.url === RECORD_PATH) {
      const location = target.pathname + target.search + target.hash;
      response.writeHead(302, { location, 'set-cookie': `${COOKIE}=1; path=/; max-age=300` }).end();
    } else if (record && request.url === STARTER_PATH) {
      response.writeHead(200, { 'content-type': 'text/javascript; charset=utf-8' }).end(starter(record));
    } else if (request.url.startsWith(HEAL_PATH)) void answerWithPolicies(request, response);
    else if (!serveHeal(request, response)) app.request(request, response);
  }

  const server = createServer(answer);
  server.on('upgrade', (request, socket, head) =>
    isLocal(request) && isForSite(request) ? app.upgrade(request, socket, head) : socket.destroy(),
  );
  const listening = await listen(server, port);
  return { ...listening, origin: `http://${host}:${listening.port}` };
}
