// Installing, starting and proxying the applications of whole.mjs.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { basename, delimiter, extname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'heal-whole');
const TYPES = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript; charset=utf-8', '.svg': 'image/svg+xml' };
const REFUSAL = JSON.stringify({ error: 'Disk full', reason: 'Disk full', message: 'Disk full' });
const START_LIMIT_MS = 120_000;

/** The folder of a release, installed on first use. A release is `{ version, npm }` or `{ version, conda }`, with pinned packages. */
export function install(name, { version, npm, conda }) {
  const home = join(CACHE, `${name}-${version}`);
  const [mark, wanted] = [join(home, '.installed'), String(npm ?? conda)];
  if (existsSync(mark) && readFileSync(mark, 'utf8') === wanted) return home;
  console.error(`Installing ${name} ${version}`);
  rmSync(home, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  const stdio = ['ignore', 'ignore', 'inherit'];
  if (npm)
    execFileSync(
      'npm',
      ['install', '--prefix', home, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', ...npm],
      { stdio },
    );
  else
    execFileSync(
      'micromamba',
      ['create', '-y', '-q', '-p', home, '--override-channels', '-c', 'conda-forge', ...conda],
      { stdio },
    );
  writeFileSync(mark, wanted);
  return home;
}

const [lowest, highest] = (process.env.PORTS ?? '0-0').split('-').map(Number);
let turn = 0;

/** A free loopback port: any, or one of the range in PORTS, such as 5000-5099. */
export async function freePort() {
  for (let tries = 0; tries < 1000; tries++) {
    const probe = createServer().listen(lowest + (turn++ % (highest - lowest + 1)), '127.0.0.1');
    if (!(await once(probe, 'listening').catch(() => false))) continue;
    const { port } = probe.address();
    await new Promise((closed) => probe.close(closed));
    return port;
  }
  throw new Error('No free port');
}

const running = new Set();
process.on('exit', () => running.forEach((stop) => stop()));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

/** Starts a release with fresh data, and waits until it answers. */
export async function start(name, app, release) {
  const home = install(name, app.releases[release]);
  const data = mkdtempSync(join(tmpdir(), 'heal-whole-'));
  const port = await freePort();
  const children = [];
  let log = '';
  const options = (env) => ({
    cwd: data,
    env: { PATH: join(home, 'bin') + delimiter + process.env.PATH, HOME: data, LANG: 'C.UTF-8', TZ: 'UTC', ...env },
  });
  const server = {
    home,
    data,
    port,
    origin: `http://127.0.0.1:${port}`,
    isNew: release === 'new',
    write(file, text) {
      mkdirSync(join(data, file, '..'), { recursive: true });
      writeFileSync(join(data, file), text);
    },
    read: (file) => readFileSync(join(data, file), 'utf8'),
    exec: (command, args, env) => execFileSync(command, args, { ...options(env), encoding: 'utf8' }),
    spawn(command, args, env, cwd = data) {
      const child = spawn(command, args, { ...options(env), cwd, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log = (log + text).slice(-4000)));
      children.push(child);
    },
    stop() {
      running.delete(server.stop);
      for (const { pid } of children) {
        try {
          process.kill(-pid, 'SIGKILL');
        } catch {
          // It has already ended.
        }
      }
      rmSync(data, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  running.add(server.stop);
  await app.start(server);
  const deadline = Date.now() + START_LIMIT_MS;
  while (
    !(await fetch(server.origin + app.path).then(
      ({ status }) => status < 500,
      () => false,
    ))
  ) {
    if (Date.now() > deadline || children.some((child) => child.exitCode))
      throw (server.stop(), new Error(`${name} did not start:\n${log}`));
    await sleep(250);
  }
  await app.seed?.(server);
  return server;
}

/** Puts `heal start`, or `heal record`, before an origin while `use(the URL that it prints, its folder of flows)` runs. */
export async function throughHealStart(bin, origin, folder, use, { records = false } = {}) {
  const port = await freePort();
  const flows = mkdtempSync(join(folder, 'flows-'));
  const command = records ? ['record', origin] : ['start', '--target', origin];
  const child = spawn('node', [bin, ...command, '--port', port, '--out', flows, '--no-open'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = () => (running.delete(stop), child.kill());
  running.add(stop);
  let printed = '';
  const runner = new Promise((found, failed) => {
    child.stdout.on('data', (chunk) => {
      const url = (printed += chunk).match(records ? /http\S+\/__heal\/record/ : /http\S+\/__heal\//)?.[0];
      if (url) found(url);
    });
    child.on('exit', () => failed(new Error(`heal start ended: ${printed}`)));
  });
  return runner.then((url) => use(url, flows)).finally(stop);
}

/**
 * One origin for Heal's files and for whichever server is at `site.port`. It keeps the app's headers, adds `site.inject` to pages,
 * and answers 500 where "METHOD /path" matches `site.refuses`.
 */
export async function proxy(sdkFolder) {
  const site = { port: 0, inject: '' };
  const server = createServer(async (request, response) => {
    const path = request.url.split('?')[0];
    if (path.startsWith('/heal/')) {
      const file = await readFile(join(sdkFolder, basename(path))).catch(() => undefined);
      return response.writeHead(file ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(file);
    }
    if (site.refuses?.test(`${request.method} ${path}`))
      return response.writeHead(500, { 'content-type': 'application/json' }).end(REFUSAL);
    const injects = site.inject && /^(document|i?frame)$/.test(request.headers['sec-fetch-dest']);
    const headers = injects ? { ...request.headers, 'accept-encoding': 'identity' } : request.headers;
    const upstream = forward(
      { host: '127.0.0.1', port: site.port, method: request.method, path: request.url, headers, agent: false },
      async (answer) => {
        answer.on('error', () => response.destroy());
        const { connection, 'keep-alive': _, 'transfer-encoding': __, ...kept } = answer.headers;
        const isHtml = kept['content-type']?.includes('html') ?? answer.statusCode === 200;
        if (!injects || !isHtml) return answer.pipe(response.writeHead(answer.statusCode, kept));
        const page = String(await buffer(answer).catch(() => '')).replace(
          /<head(\s[^>]*)?>|<!doctype html>(?![^]*<head[\s>])/i,
          (head) => head + site.inject,
        );
        response.writeHead(answer.statusCode, { ...kept, 'content-length': Buffer.byteLength(page) }).end(page);
      },
    );
    upstream.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    request.pipe(upstream);
  });
  server.on('upgrade', (request, socket, head) => {
    const upstream = connect(site.port, '127.0.0.1');
    const lines = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`${request.method} ${request.url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    upstream.write(head);
    for (const [from, to] of [
      [socket, upstream],
      [upstream, socket],
    ])
      from.on('error', () => to.destroy()).pipe(to);
  });
  await once(server.listen(await freePort(), '127.0.0.1'), 'listening');
  const close = () => (server.closeAllConnections(), server.close());
  return Object.assign(site, { origin: `http://127.0.0.1:${server.address().port}`, close });
}
