import type { IncomingMessage, ServerResponse } from 'node:http';
import sirv from 'sirv';

/** Serves a folder as it is at each request, so that a new build shows without a restart. `single` is for a one-page app. */
export function staticFiles(
  folder: string,
  { single = false } = {},
): (request: IncomingMessage, response: ServerResponse) => void {
  const sendFile = sirv(folder, { dev: true, etag: true, single });
  return (request, response) => {
    // sirv throws on some malformed ranges. A server may answer any range with the whole file.
    delete request.headers.range;
    sendFile(request, response);
  };
}
