import { join } from 'node:path';
import { usageError } from '../../sdk/model/problem.js';
import { writeBridgeCli } from '../agent/bridge-cli.js';
import { startFileBridge } from '../agent/file-bridge.js';
import { serveHttp } from '../agent/http-api.js';
import { openSession, type SessionFlags } from '../agent/open-session.js';
import { isAnswering, makePrivateFolder, readServerFile, SERVER_FILE, writeServerFile } from '../agent/server-file.js';
import { shownPath } from '../files.js';
import { aborted, onInterrupt } from './interrupts.js';
import { say } from './terminal.js';

export interface ServeFlags extends SessionFlags {
  port: number;
  bridge: string;
}

export async function serveCommand(flags: ServeFlags): Promise<void> {
  const other = await readServerFile('.');
  if (other && (await isAnswering(other)))
    throw usageError(
      'Heal is serving this folder already.',
      `It answers on port ${other.port}.`,
      'Use that one, or stop it first.',
    );
  const signal = onInterrupt();
  const host = await openSession(flags);
  const undo: (() => Promise<void>)[] = [() => host.close()];
  try {
    const server = await serveHttp(host.session, flags.port);
    undo.push(() => server.close(), await writeServerFile(server));
    await makePrivateFolder(flags.bridge);
    await startFileBridge(host.session, flags.bridge, signal, flags.force);
    await writeBridgeCli(flags.bridge, flags.force);
    // The token is not printed, since a terminal's output ends up in logs.
    say(`Heal takes commands at ${server.origin}, with the token in ${SERVER_FILE},`);
    say(`and from ${shownPath(join(flags.bridge, 'input.json'))}. Try "heal snapshot" in another terminal.`);
    if (host.invitation) say(host.invitation);
    say('Press Ctrl+C to stop.');
    await aborted(signal);
  } finally {
    for (const one of undo.reverse()) await one();
  }
}
