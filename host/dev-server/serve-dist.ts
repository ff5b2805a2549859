import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { DIST } from '../dist-folder.js';
import { listen } from './listen.js';
import { staticFiles } from './static-files.js';

export const DEFAULT_PORT = 4325;

const RUNNER_PAGE = '/heal-runner.html';
const DEMO = '/demo/';

/** The demo's links are relative, so its URL needs the final slash. */
const REDIRECTS = new Map([
  ['/', RUNNER_PAGE],
  ['/demo', DEMO],
]);

/** The files that a bookmarklet installed from here loads into pages of other origins. */
const SHARED_FILE = /^\/heal-[\w.-]+$/;
const SHARING_HEADERS = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Private-Network': 'true',
  'Cross-Origin-Resource-Policy': 'cross-origin',
};

export interface DistServer {
  runnerUrl: string;
  demoUrl: string;
  port: number;
  close(): Promise<void>;
}

/** Serves the built runner page, SDK and demo on loopback, at `port` or the next free one. */
export async function serveDist({ port = DEFAULT_PORT, folder = DIST } = {}): Promise<DistServer> {
  const sendFile = staticFiles(folder);
  const server = createServer((request, response) => {
    if (!answerWithoutFile(request, response)) sendFile(request, response);
  });
  const { origin, ...listening } = await listen(server, port);
  return { runnerUrl: origin + RUNNER_PAGE, demoUrl: origin + DEMO, ...listening };
}

/** Sets the sharing headers, and answers redirects and preflights. False if the request is still open. */
function answerWithoutFile(request: IncomingMessage, response: ServerResponse): boolean {
  const [path = '/'] = (request.url ?? '/').split('?');
  if (SHARED_FILE.test(path)) response.setHeaders(new Headers(SHARING_HEADERS));

  const location = REDIRECTS.get(path);
  if (request.method === 'OPTIONS') response.writeHead(204).end();
  else if (location) response.writeHead(302, { location }).end();
  return response.writableEnded;
}
