import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { basename, join } from 'node:path';
import { DIST } from '../dist-folder.js';
import { serveFlowFolder, type FlowFolder } from './flow-folder.js';
import { staticFiles } from './static-files.js';

/** Where Heal's files are on an origin that it shares with the app. */
export const HEAL_PATH = '/__heal/';
export const SDK_PATH = `${HEAL_PATH}heal-sdk.js`;
export const RUNNER_PATH = `${HEAL_PATH}heal-runner.html`;

/** The runner page takes this tag for a linked folder. */
function runnerPage(folder: FlowFolder): string {
  const tag = `<meta name="heal-flows" content="${encodeURIComponent(basename(folder.path))}" />`;
  return readFileSync(join(DIST, 'heal-runner.html'), 'utf8').replace('</head>', () => `${tag}</head>`);
}

/** Answers the requests under `HEAL_PATH`. Returns false for any other. */
export function healRoutes(folder?: FlowFolder): (request: IncomingMessage, response: ServerResponse) => boolean {
  const sendFile = staticFiles(DIST);
  return (request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    if (!`${path}/`.startsWith(HEAL_PATH)) return false;
    const rest = path.slice(HEAL_PATH.length);
    if (!rest) response.writeHead(302, { location: RUNNER_PATH }).end();
    else if (folder && rest.startsWith('flows/'))
      void serveFlowFolder(request, response, rest.slice('flows/'.length), folder);
    else if (folder && path === RUNNER_PATH)
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(runnerPage(folder));
    else sendFile(Object.assign(request, { url: `/${rest}` }), response);
    return true;
  };
}
