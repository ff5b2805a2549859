import { HealError, type Problem } from '../../sdk/model/problem.js';
import { sleep } from '../../sdk/runtime/clock.js';
import { LINK_PROTOCOL, type AttachCode } from '../../sdk/frame-stage/attach/wire.js';

/** The browser may report a violation of the policy some tasks after the socket has failed. */
const REPORT_MS = 200;

const blockedByPolicy = (url: string): Problem => ({
  code: 'capability-missing',
  what: 'This page may not connect to Heal.',
  why: `Its Content Security Policy does not allow ${url}.`,
  next: `Add ${url} to connect-src on your development site, or start the agent without --attach.`,
});

/** A page is never told why a socket was refused. */
const unreachable = (port: number): Problem => ({
  code: 'invalid-usage',
  what: `Could not connect to Heal on port ${port}.`,
  why: `Heal has stopped, the code is from an earlier start or another version, or Heal expects another site than ${location.origin}.`,
  next: "Ask the agent for a new code. For a site that is not on localhost, start Heal with that site's URL, and let the browser reach this machine when it asks.",
});

/** Only ever to this machine, whatever a link says. Undefined if the signal aborts first. */
export async function openAgentSocket(
  { port, token }: AttachCode,
  signal: AbortSignal,
): Promise<WebSocket | undefined> {
  const url = `ws://127.0.0.1:${port}`;
  let blocked = false;
  const onViolation = ({ blockedURI, disposition }: SecurityPolicyViolationEvent): void => {
    blocked ||= disposition === 'enforce' && blockedURI.startsWith(url);
  };
  document.addEventListener('securitypolicyviolation', onViolation);
  try {
    return await new Promise<WebSocket>((resolve, reject) => {
      const socket = new WebSocket(url, [LINK_PROTOCOL, `bearer.${token}`]);
      socket.onopen = () => resolve(socket);
      socket.onerror = () => reject(new Error('The socket did not open.'));
      signal.addEventListener('abort', () => socket.readyState === socket.CONNECTING && socket.close());
    });
  } catch (cause) {
    if (signal.aborted) return undefined;
    await sleep(REPORT_MS);
    throw new HealError(blocked ? blockedByPolicy(url) : unreachable(port), { cause });
  } finally {
    document.removeEventListener('securitypolicyviolation', onViolation);
  }
}
