import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AgentSession } from '../../sdk/agent/session.js';
import { inputSchemaOf } from '../../sdk/agent/tool-schema.js';
import { problemOf, usageError } from '../../sdk/model/problem.js';
import { VERSION } from '../dist-folder.js';
import { denialOf, newToken } from '../dev-server/guard.js';
import { listen, type Listening } from '../dev-server/listen.js';
import { invoke, MAX_REQUEST_BYTES, readInvocation, refusalOf } from './invocation.js';

type Answer = [status: number, body: unknown];

const refuse = (status: number, why: string, next: string): Answer => [
  status,
  refusalOf(usageError('The request was refused.', why, next).problem),
];

/** Undefined for one that is too large. The rest of that is thrown away as it comes, so that its sender hears why. */
function bodyOf(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_REQUEST_BYTES) chunks.push(chunk);
      else resolve(undefined);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

async function answerInvoke(
  session: AgentSession,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<Answer> {
  const body = await bodyOf(request);
  if (!body) return refuse(413, `It is larger than ${MAX_REQUEST_BYTES / 1024 / 1024} MB.`, 'Give a file by its path.');
  const left = new AbortController();
  // A call that a dialog holds up goes on after its answer has been sent.
  response.on('close', () => response.writableEnded || left.abort());
  return [200, await invoke(session, readInvocation(body, 'The request'), left.signal)];
}

/** On loopback, for programs that have the token. A command that fails is still answered with 200, and says so in its body. */
export async function serveHttp(session: AgentSession, port: number): Promise<Listening & { token: string }> {
  const token = newToken();
  const tools = session.tools.map((tool) => ({
    name: tool.name,
    description: tool.summary,
    effect: tool.access,
    inputSchema: inputSchemaOf(tool),
  }));
  const routes = new Map<string, (request: IncomingMessage, response: ServerResponse) => Answer | Promise<Answer>>([
    ['GET /health', () => [200, { status: 'ok', version: VERSION, browserOpen: session.live.isOpen }]],
    ['GET /tools', () => [200, { tools }]],
    ['POST /invoke', (request, response) => answerInvoke(session, request, response)],
  ]);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<Answer> {
    const denial = denialOf(request, { token });
    if (denial) return [denial.status, refusalOf(denial.problem)];
    const route = routes.get(`${request.method} ${request.url?.split('?')[0]}`);
    return route
      ? route(request, response)
      : refuse(404, 'There is no such route.', `Use ${[...routes.keys()].join(', ')}.`);
  }

  const server = createServer((request, response) => {
    void answer(request, response)
      .catch((error: unknown): Answer => [400, refusalOf(problemOf(error))])
      .then(([status, body]) => {
        const headers = { 'content-type': 'application/json; charset=utf-8', 'cache-control': 'no-store' };
        response.writeHead(status, headers).end(JSON.stringify(body));
      });
  });
  return { ...(await listen(server, port)), token };
}
