// Sets the user's HttpOnly cookies aside for a replay, and puts them back. No script can do that.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isFromRunnerPage } from './flow-folder.js';

/** They wait in cookies that only Heal's path gets, so a run that is cut off loses none. */
const ASIDE = 'heal-aside.';

function cookiesOf({ headers }: IncomingMessage): [name: string, value: string][] {
  const pairs = (headers.cookie ?? '').split(/;\s*/).map((pair) => /^([^=]+)=(.*)$/.exec(pair));
  return pairs.flatMap((pair) => (pair ? [[pair[1] ?? '', pair[2] ?? '']] : []));
}

function setCookie(name: string, value: string | undefined, path: string): string {
  const secure = /^__(Host|Secure)-/.test(name) ? '; Secure' : '';
  return `${name}=${value ?? ''}; Path=${path}; HttpOnly; SameSite=Lax${secure}${value === undefined ? '; Max-Age=0' : ''}`;
}

/** GET counts them, DELETE sets them aside, and PUT puts them back. The query names the cookies that scripts see. */
export function serveSessionCookies(request: IncomingMessage, response: ServerResponse, ownPath: string): void {
  if (!isFromRunnerPage(request)) return void response.writeHead(403).end();
  const visible = new URLSearchParams(request.url?.split('?')[1]).getAll('visible');
  const all = cookiesOf(request);
  const aside = new Map(
    all.flatMap(([name, value]) => (name.startsWith(ASIDE) ? [[name.slice(ASIDE.length), value]] : [])),
  );
  const hidden = all.filter(([name]) => !name.startsWith(ASIDE) && !visible.includes(name));
  const changes: Record<string, string[]> = {
    DELETE: hidden.flatMap(([name, value]) => [
      setCookie(name, undefined, '/'),
      ...(aside.has(name) ? [] : [setCookie(ASIDE + name, value, ownPath)]),
    ]),
    PUT: [...aside].flatMap(([name, value]) => [
      setCookie(name, value, '/'),
      setCookie(ASIDE + name, undefined, ownPath),
    ]),
  };
  const headers = { 'set-cookie': changes[request.method ?? ''] ?? [], 'cache-control': 'no-store' };
  response.writeHead(200, headers).end(JSON.stringify({ hidden: hidden.length, aside: aside.size }));
}
