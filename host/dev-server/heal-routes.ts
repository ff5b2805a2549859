import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { basename, join, resolve } from 'node:path';
import { problemOf, problemText } from '../../sdk/model/problem.js';
import { projectSettingsOf } from '../../sdk/model/project-settings.js';
import { DIST } from '../dist-folder.js';
import { readConfig } from '../run/config.js';
import { serveFlowFolder, type FlowFolder } from './flow-folder.js';
import { serveSessionCookies } from './session-cookies.js';
import { staticFiles } from './static-files.js';

/** Where Heal's files are on an origin that it shares with the app. */
export const HEAL_PATH = '/__heal/';
export const SDK_PATH = `${HEAL_PATH}heal-sdk.js`;
export const RUNNER_PATH = `${HEAL_PATH}heal-runner.html`;

/** The runner page takes these tags for a linked folder, for the project that it belongs to, and for that project's settings. */
async function runnerPage(folder: FlowFolder, config?: string): Promise<string> {
  const settings = JSON.stringify(projectSettingsOf(await readConfig(config)));
  const tag = (name: string, content: string): string =>
    `<meta name="${name}" content="${encodeURIComponent(content)}" />`;
  const project = createHash('sha256').update(resolve(folder.path)).digest('hex').slice(0, 16);
  const tags = tag('heal-flows', basename(folder.path)) + tag('heal-project', project) + tag('heal-settings', settings);
  return readFileSync(join(DIST, 'heal-runner.html'), 'utf8').replace('</head>', () => `${tags}</head>`);
}

/** Gives one of Heal's files the app's policies for windows and frames. Without them, an app that needs isolation has none in the runner's frame. */
export function setPolicies(response: ServerResponse, ofApp: OutgoingHttpHeaders): void {
  for (const [name, value] of Object.entries(ofApp))
    if (value && /^cross-origin-(opener|embedder)-policy$/i.test(name)) response.setHeader(name, value);
}

/** Answers the requests under `HEAL_PATH`. Returns false for any other. */
export function healRoutes(
  folder?: FlowFolder,
  config?: string,
): (request: IncomingMessage, response: ServerResponse) => boolean {
  const sendFile = staticFiles(DIST);
  return (request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    if (!`${path}/`.startsWith(HEAL_PATH)) return false;
    const rest = path.slice(HEAL_PATH.length);
    if (!rest) response.writeHead(302, { location: RUNNER_PATH }).end();
    else if (folder && rest === 'session-cookies') serveSessionCookies(request, response, path);
    else if (folder && rest.startsWith('flows/'))
      void serveFlowFolder(request, response, rest.slice('flows/'.length), folder);
    else if (folder && path === RUNNER_PATH)
      runnerPage(folder, config).then(
        (page) => response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page),
        (error: unknown) =>
          response.writeHead(500, { 'content-type': 'text/plain; charset=utf-8' }).end(problemText(problemOf(error))),
      );
    else sendFile(Object.assign(request, { url: `/${rest}` }), response);
    return true;
  };
}
