// Serving, recording and replaying for the small apps that have a back end: those of faults.mjs and again.mjs.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { newPage } from './drive.mjs';
import { healBin, SDK_TAG, sdkFolder } from './options.mjs';

const HUMAN_PAUSE_MS = 450;

/** One origin for all of an app's changes. `app.start(change)` gives fresh data and `answer({ method, url, headers, body })`. */
export async function serve(app) {
  const site = { inject: '', isDown: false, reset: (change) => (site.backEnd = app.start(change)) };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://localhost');
    if (url.pathname.startsWith('/heal/')) {
      const type = url.pathname.endsWith('.html') ? 'text/html' : 'text/javascript';
      const file = await readFile(join(sdkFolder, basename(url.pathname))).catch(() => undefined);
      return response.writeHead(file ? 200 : 404, { 'content-type': type }).end(file);
    }
    if (site.isDown && app.api?.test(url.pathname)) return response.writeHead(502).end();
    const {
      status = 200,
      html,
      json,
      headers,
    } = await site.backEnd.answer({ method: request.method, url, headers: request.headers, body: await text(request) });
    response.writeHead(status, {
      'content-type': html ? 'text/html; charset=utf-8' : 'application/json',
      'cache-control': 'no-store',
      ...headers,
    });
    response.end(html?.replace('<head>', `<head>${site.inject}`) ?? JSON.stringify(json));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const close = () => (server.closeAllConnections(), server.close());
  return Object.assign(site, { origin: `http://127.0.0.1:${server.address().port}`, close });
}

export async function withPage(browser, use) {
  const page = await newPage(browser);
  return use(page).finally(() => page.context().close());
}

/** Writes `<name>.flow.json` into `folder`, and `<name>.flow.har` where the build records traffic. */
export async function record(page, job, site, folder, name = 'job') {
  site.inject = SDK_TAG;
  await page.goto(site.origin);
  await page.evaluate((name) => heal.record.start({ name, traffic: true }), name);
  // Traffic from before the recording is unknown to the script tag.
  await page.reload();
  for (const act of job) {
    await act(page);
    await page.waitForTimeout(HUMAN_PAUSE_MS);
    await page.waitForLoadState();
  }
  const { flow, har } = await page.evaluate(async () => {
    const flow = await heal.record.stop();
    return JSON.parse(JSON.stringify({ flow, har: await heal.trafficOf?.(flow) }));
  });
  site.inject = '';
  writeFileSync(join(folder, `${name}.flow.json`), JSON.stringify(flow));
  if (har) writeFileSync(join(folder, `${name}.flow.har`), JSON.stringify(har));
}

export const cli = (folder, args) =>
  new Promise((done) =>
    execFile('node', [healBin(), ...args], { cwd: folder, timeout: 180_000 }, (error, out, err) =>
      done({ status: { 0: 'passed', 1: 'failed' }[error ? error.code : 0] ?? 'error', why: out + err }),
    ),
  );

export const runInCli = (site, folder, flags = []) =>
  cli(folder, ['run', 'job.flow.json', '--base-url', site.origin, ...flags]);

const runInPage = (browser, site, folder) =>
  withPage(browser, async (page) => {
    await page.goto(`${site.origin}/heal/heal-runner.html`);
    await page.waitForFunction(() => !!globalThis.heal?.run);
    const flow = JSON.parse(readFileSync(join(folder, 'job.flow.json')));
    return page.evaluate(async (flow) => {
      const {
        status,
        steps = [],
        message,
      } = await heal.run(flow, {}).catch(({ message }) => ({ status: 'error', message }));
      return { status, why: message ?? JSON.stringify(steps.find((step) => step.status === 'failed')?.problem) };
    }, flow);
  });

/** Replays job.flow.json in the runner page or, given HOST=cli, with `heal run`. */
export const replay = (browser, site, folder) =>
  process.env.HOST === 'cli' ? runInCli(site, folder) : runInPage(browser, site, folder);
