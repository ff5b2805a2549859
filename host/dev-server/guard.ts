import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Problem } from '../../sdk/model/problem.js';
import { hostOf } from './listen.js';

/** Who may use a server. */
export interface Admission {
  token: string;
  /** Set: only pages of these origins get in. Unset: only programs do, which send no `Origin`. */
  allowsOrigin?: (origin: string) => boolean;
}

export interface Denial {
  status: 401 | 403;
  problem: Problem;
}

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
/** Browsers keep the names under `localhost` on this machine. */
const LOOPBACK_ORIGIN = /^https?:\/\/(127\.0\.0\.1|([a-z\d-]+\.)*localhost|\[::1\])(:\d{1,5})?$/;

/** Hexadecimal, so that it fits a header, a URL and the name of a WebSocket protocol. */
export const newToken = (): string => randomBytes(16).toString('hex');

export const isLoopbackOrigin = (origin: string): boolean => LOOPBACK_ORIGIN.test(origin);

/** A page cannot give a WebSocket a header, so it offers the token as a protocol, `bearer.<token>`. */
function tokenOf({ headers }: IncomingMessage): string {
  const bearer = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '');
  return (bearer ?? /(?:^|[, ])bearer\.(\w+)/.exec(headers['sec-websocket-protocol'] ?? ''))?.[1] ?? '';
}

/** Hashes have one length, which the comparison in constant time needs. */
const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

const deny = (status: Denial['status'], why: string, next: string): Denial => ({
  status,
  problem: { code: 'invalid-usage', what: 'The request was refused.', why, next },
});

/** Why a request must be turned away. Undefined if it may come in. */
export function denialOf(request: IncomingMessage, { token, allowsOrigin }: Admission): Denial | undefined {
  const { origin } = request.headers;
  // A site can point its own name at this machine, but cannot change the Host that the browser then sends.
  if (!LOOPBACK_HOST.test(hostOf(request)))
    return deny(403, 'Its Host header does not name this machine.', 'Use 127.0.0.1 or localhost in the URL.');
  if (!allowsOrigin && origin !== undefined)
    return deny(403, 'It has an Origin header, and web pages may not use this server.', 'Send it from a program.');
  if (allowsOrigin && !allowsOrigin(origin ?? ''))
    return deny(403, "It does not come from a page of the app's origin.", "Open the runner page on the app's origin.");
  if (!token || !timingSafeEqual(hashOf(tokenOf(request)), hashOf(token))) {
    const next = 'Send "Authorization: Bearer <token>". The token is new at each start of the server.';
    return deny(401, 'Its token is missing or wrong.', next);
  }
  return undefined;
}
