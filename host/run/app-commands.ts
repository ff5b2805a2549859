// The project's own commands that start its app and reset its data.
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebServer } from '../../sdk/model/preferences.js';
import { usageError } from '../../sdk/model/problem.js';

const POLL_MS = 100;
const OUTPUT_KEPT = 1000;
const GRACE_MS = 2000;
const RESET_TIMEOUT_MS = 120_000;

interface Command {
  /** Its exit code. */
  ended: Promise<unknown>;
  /** The end of what it has printed. */
  output(): string;
  stop(): Promise<void>;
}

/** A shell's children outlive it, so the whole group gets the signal. */
function signalAll({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (pid && process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/T', '/F']);
    else if (pid) process.kill(-pid, signal);
  } catch {
    // It has ended already.
  }
}

function start(command: string): Command {
  const child = spawn(command, {
    shell: true,
    detached: process.platform !== 'win32',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-OUTPUT_KEPT)));
  const kill = (): void => signalAll(child, 'SIGKILL');
  process.on('exit', kill);
  const closed = once(child, 'close').catch(() => undefined);
  return {
    ended: once(child, 'exit').then(([code]) => code as unknown, String),
    output: () => output.trim() && ` It printed: ${output.trim()}`,
    async stop() {
      signalAll(child, 'SIGTERM');
      await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
      kill();
      process.off('exit', kill);
    },
  };
}

/** A development server's certificate is often its own, so for HTTPS an open port has to do. */
function isUp(href: string): Promise<boolean> {
  const { protocol, hostname, port } = new URL(href);
  if (protocol === 'http:')
    return fetch(href, { redirect: 'manual', signal: AbortSignal.timeout(5000) }).then(
      async ({ status, body }) => (await body?.cancel(), status < 500),
      () => false,
    );
  const socket = connect(Number(port || 443), hostname.replace(/^\[|\]$/g, ''));
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Resolves once the app answers, to the function that stops it. */
export async function startApp(server: WebServer, baseUrl: string, signal: AbortSignal): Promise<() => Promise<void>> {
  const { command, url = baseUrl, reuseExistingServer, timeout } = server;
  if (await isUp(url)) {
    if (reuseExistingServer) return async () => undefined;
    const next = 'Stop it, or set "reuseExistingServer": true in "webServer".';
    throw usageError(`Something answers at ${url} already.`, 'It may be another version of the app.', next);
  }
  const app = start(command);
  let failure: string | undefined;
  void app.ended.then((code) => code === 0 || (failure = `It ended with ${String(code)}.`));
  for (const end = performance.now() + timeout; !signal.aborted && !(await isUp(url)); await sleep(POLL_MS)) {
    if (!failure && performance.now() < end) continue;
    await app.stop();
    const why = (failure ?? `${url} did not answer within ${timeout / 1000} s.`) + app.output();
    throw usageError(`"${command}" did not start the app.`, why, 'Try it by hand, and correct "webServer".');
  }
  return () => app.stop();
}

export async function resetApp(command: string, signal: AbortSignal): Promise<void> {
  const reset = start(command);
  const done = new AbortController();
  const limit = sleep(RESET_TIMEOUT_MS, undefined, { signal: AbortSignal.any([signal, done.signal]) });
  const code = await Promise.race([reset.ended, limit.catch(() => undefined)]);
  done.abort();
  await reset.stop();
  if (code === 0) return;
  const why = code === undefined ? 'It did not end.' : `It ended with ${JSON.stringify(code)}.`;
  throw usageError(
    `"${command}" did not reset the app's data.`,
    why + reset.output(),
    'Try it by hand, and correct "reset".',
  );
}
