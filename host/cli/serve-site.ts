import { resolve } from 'node:path';
import type { Command } from 'commander';
import { shownPath } from '../files.js';
import { aborted, onInterrupt } from './interrupts.js';
import { localHostName, portNumber, webUrl } from './option-values.js';
import { say, warn } from './terminal.js';

export interface SiteFlags {
  port: number;
  host?: string;
  out: string;
  open: boolean;
  ignoreHttpsErrors?: boolean;
}

/** Another than the demo's, since the browser keeps flows by origin. */
const PROXY_PORT = 4326;

export const withSiteOptions = (command: Command): Command =>
  command
    .option('--out <folder>', 'where the flows are kept', 'flows')
    .option('--port <n>', 'the port to listen on', portNumber, PROXY_PORT)
    .option(
      '--host <name>',
      'serve under this host name, such as 127.0.0.1 (default: a .localhost name for this site)',
      localHostName,
    )
    .option('--ignore-https-errors', 'accept invalid TLS certificates')
    .option('--no-open', 'only print the URL');

/** Opens the URL, and ends when the user interrupts. */
export async function keepServing(server: { close(): Promise<void> }, url: string, open: boolean): Promise<void> {
  const interrupt = onInterrupt();
  say('\nPress Ctrl+C to stop.');
  if (open) await (await import('../dev-server/open-in-browser.js')).openInBrowser(url);
  await aborted(interrupt);
  await server.close();
}

export async function serveSite(href: string, flags: SiteFlags, record?: { name?: string | undefined }): Promise<void> {
  const { RUNNER_PATH } = await import('../dev-server/heal-routes.js');
  const { RECORD_PATH, serveProxy } = await import('../dev-server/serve-proxy.js');
  const target = webUrl(href, "The site's URL");
  const folder = { path: resolve(flags.out), onSaved: (file: string) => say(`Saved ${shownPath(file)}`) };
  const server = await serveProxy({ ...flags, target, folder, record });
  const url = server.origin + (record ? RECORD_PATH : target.pathname + target.search + target.hash);
  if (server.port !== flags.port) warn(`Port ${flags.port} is taken, so this is ${server.port}.`);
  say(`  ${record ? 'Record at  ' : 'Your site  '}  ${url}`);
  say(`  Runner page  ${server.origin}${RUNNER_PATH}`);
  say(`  Flows        ${shownPath(folder.path)}`);
  say(`  Run them     npx heal run ${JSON.stringify(shownPath(folder.path))} --base-url ${target.origin}`);
  if (record) say('\nUse the site as a user would, then press Finish in the toolbar.');
  await keepServing(server, url, flags.open);
}
