import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Reply } from '../../sdk/agent/reply.js';
import { usageError } from '../../sdk/model/problem.js';
import { findServer, type ServerUrl } from '../agent/server-file.js';
import { exitCodeFor, printJson, say } from './terminal.js';

function argumentsOf(assignments: readonly string[]): Record<string, string> {
  const pairs = assignments.map((assignment, index) => {
    const [, key, value = ''] = /^([A-Za-z][\w-]*)=(.*)$/s.exec(assignment) ?? [];
    if (key) return [key, value] as const;
    // It is not repeated, since it may be a password.
    throw usageError(
      `Argument ${index + 1} is not in the right form.`,
      'It needs a name, "=" and a value.',
      'Write it like target="Sign in".',
    );
  });
  return Object.fromEntries(pairs);
}

/** Not `fetch`, which gives up after five minutes. */
async function post({ port, token }: ServerUrl, body: unknown): Promise<Reply> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const sent = request({ host: '127.0.0.1', port, path: '/invoke', method: 'POST', headers, agent: false }).end(
    JSON.stringify(body),
  );
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return (await json(response)) as Reply;
}

/** Resolves to the exit code. */
export async function callCommand(command: string, assignments: readonly string[]): Promise<number> {
  if (command === 'help') {
    say((await import('../agent/command-names.js')).commandList());
    return 0;
  }
  const args = argumentsOf(assignments);
  const server = await findServer();
  const reply = server && (await post(server, { command, args }).catch(() => undefined));
  if (!reply) {
    const why = server ? 'The server for this folder does not answer.' : 'No server runs for this folder.';
    throw usageError(`Could not run "${command}".`, why, 'Start "heal serve" here first, or use "heal do".');
  }
  const { result, notes, degradedReason } = reply;
  // A snapshot is for reading, which it cannot be on one line of JSON.
  if (/snapshot$/i.test(command) && typeof result?.data === 'string' && !notes && !degradedReason) say(result.data);
  else printJson(reply);
  return exitCodeFor(reply.problem);
}
