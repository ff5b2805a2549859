import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { decisionSchema } from '../../sdk/results/review.js';
import { problemOf, usageError } from '../../sdk/model/problem.js';
import { isLocal, listen } from '../dev-server/listen.js';
import { htmlReport } from '../reports/html-report.js';
import { summarise } from '../run/results.js';
import { findResults, readResults } from './results-files.js';
import { Review } from './review.js';

const MAX_REQUEST_BYTES = 5_000_000;

/** Serves the report of these results on loopback, at a URL that cannot be guessed, and carries out its decisions. */
export async function serveReview(
  paths: readonly string[],
  { port, onWritten }: { port: number; onWritten(file: string): void },
): Promise<{ url: string; close(): Promise<void> }> {
  const files = await findResults(paths);
  const [{ results, duration }, review] = [await readResults(files), await Review.open(files)];
  const base = `/${randomBytes(16).toString('hex')}/`;
  let lastDecision: Promise<unknown> = Promise.resolve();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, body: unknown): void =>
      void response
        .writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' })
        .end(JSON.stringify(body));
    const { url, method, headers } = request;
    if (!isLocal(request) || (url !== base && url !== `${base}state`))
      return send(
        404,
        usageError(
          'There is no review at this URL.',
          'Each review has a new one.',
          'Open the URL that "heal review" has printed.',
        ).problem,
      );
    if (url === base) {
      response.writeHead(200, {
        'content-type': 'text/html; charset=utf-8',
        'cache-control': 'no-store',
        'x-frame-options': 'DENY',
        'referrer-policy': 'no-referrer',
      });
      return pipeline(htmlReport(results, summarise(results, duration), files, true), response);
    }
    if (method === 'POST') {
      if (!(Number(headers['content-length']) <= MAX_REQUEST_BYTES))
        return send(
          413,
          usageError('Nothing was decided.', 'The request is larger than 5 MB.', 'Choose fewer heals.').problem,
        );
      const decision = decisionSchema.parse(await json(request));
      const deciding = lastDecision.then(() => review.decide(decision));
      lastDecision = deciding.catch(() => undefined);
      (await deciding).forEach((file) => onWritten(file));
    }
    send(200, await review.state());
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) =>
      response.headersSent ? response.destroy() : response.writeHead(500).end(JSON.stringify(problemOf(error))),
    );
  });
  const listening = await listen(server, port);
  return { url: `${listening.origin}${base}#/heals`, close: () => listening.close() };
}
