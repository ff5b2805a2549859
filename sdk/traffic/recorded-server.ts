// Answers an app from its recorded traffic, in order: a read gets the answer that followed the writes made so far.
import type { Har, HarEntry } from '../model/har.js';
import type { Problem } from '../model/problem.js';
import { matchesWildcards } from '../model/url.js';
import { callsOf } from '../observe/traffic.js';
import type { Decision, HeldRequest, Mock, RequestHook } from '../stage/interceptor.js';
import type { SocketServer } from '../stage/stage.js';
import { fromBase64 } from '../util/base64.js';
import { isSameSite } from '../util/site.js';
import { compareSent, withRenames, type Sent, type Setting } from './compare.js';

export interface RecordedTraffic {
  har: Har;
  /** Paths or URLs, with `*` for anything, that go to their server. */
  live?: readonly string[] | undefined;
}

export interface ServerOptions extends Pick<Setting, 'fresh'> {
  baseUrl: string;
  /** What the flow's steps type. */
  typed: readonly string[];
  note: (text: string) => void;
}

interface Exchange extends Sent {
  method: string;
  at: number;
  isWrite: boolean;
  isUsed?: boolean;
  /** Unset for a message. */
  response?: HarEntry['response'];
}

interface Socket {
  url: string;
  messages: (Exchange & { isSent: boolean })[];
  send?: (text: string) => void;
}

/** They describe the bytes as they were sent, or hold a credential. */
const STALE_HEADERS = /^(:|content-(length|encoding)$|transfer-encoding$|set-cookie$|access-control-)/i;
const SAVE_AGAIN = 'If the app changed on purpose, save its traffic again with "heal run --save-traffic".';

const nameOf = (method: string, url: string): string => `${method} ${new URL(url).pathname}`;

export class RecordedServer {
  /** Why the step that is running must fail. */
  problem: Problem | undefined;
  readonly #calls: Exchange[] = [];
  readonly #sockets: Socket[] = [];
  readonly #writes: Exchange[];
  readonly #baseUrl: string;
  readonly #live: readonly string[];
  readonly #setting: Setting;
  readonly #note: (text: string) => void;

  constructor({ har: { log }, live = [] }: RecordedTraffic, { baseUrl, fresh, typed, note }: ServerOptions) {
    [this.#baseUrl, this.#live, this.#note] = [baseUrl, live, note];
    const entries = log.entries.filter(({ _resourceType = 'fetch' }) => /^(fetch|xhr|websocket)$/.test(_resourceType));
    for (const entry of entries.toSorted((a, b) => Date.parse(a.startedDateTime) - Date.parse(b.startedDateTime)))
      this.#add(entry, new URL(log._origin ?? log.entries[0]?.request.url ?? baseUrl).host);
    const messages = this.#sockets.flatMap((socket) => socket.messages);
    this.#writes = [...this.#calls, ...messages].filter(({ isWrite }) => isWrite);
    const isGiven = (value: string): boolean => {
      if (typed.includes(value)) return true;
      const first = [...this.#calls, ...messages.filter(({ isSent }) => isSent)].filter(({ url, body }) =>
        (url + body).includes(value),
      );
      const since = Math.min(...first.map(({ at }) => at));
      return [...this.#calls, ...messages].some(
        ({ at, body, response }) => at < since && (response?.content.text ?? body)?.includes(value),
      );
    };
    this.#setting = { renames: new Map(), fresh, isGiven };
  }

  #isWrite(method: string, { url, body }: Sent): boolean {
    const calls = callsOf(
      { request: { method, url }, resourceType: method === 'WS' ? 'websocket' : 'fetch' },
      body ?? '',
      this.#baseUrl,
    );
    return calls.some(({ role }) => role === 'write');
  }

  #add({ startedDateTime, request, response, _webSocketMessages }: HarEntry, recordedHost: string): void {
    const { host, pathname, search } = new URL(request.url);
    const url = host === recordedHost ? new URL(this.#baseUrl).origin + pathname + search : request.url;
    const exchange = (method: string, at: number, body: string | undefined): Exchange => ({
      ...{ method, url, at, body },
      isWrite: this.#isWrite(method, { url, body }),
    });
    if (!_webSocketMessages)
      return void this.#calls.push({
        ...exchange(request.method, Date.parse(startedDateTime), request.postData?.text),
        response,
      });
    const messages = _webSocketMessages.map(({ type, time, data }) => ({
      ...exchange('WS', time * 1000, data),
      isSent: type === 'send',
      ...(type === 'receive' && { isWrite: false }),
    }));
    this.#sockets.push({ url, messages });
  }

  /** The moment in the recording up to which the app has made its writes. */
  get #reached(): number {
    const last = this.#writes.reduce((at, write) => (write.isUsed ? Math.max(at, write.at) : at), -Infinity);
    return this.#writes.reduce((at, write) => (write.at > last ? Math.min(at, write.at) : at), Infinity);
  }

  readonly isLive = (url: string): boolean =>
    this.#live.some((pattern) => [url, new URL(url).pathname].some((text) => matchesWildcards(text, pattern)));

  #fail(what: string, why: string, next = SAVE_AGAIN): undefined {
    this.problem ??= { code: 'not-in-traffic', what, why, next };
  }

  /** Each recorded write answers once. */
  #takeWrite(name: string, sent: Sent, recorded: readonly Exchange[]): Exchange | undefined {
    const open = recorded.filter(({ isWrite, isUsed }) => isWrite && !isUsed);
    const results = open.map((one) => compareSent(one, sent, this.#setting));
    const index = results.findIndex((result) => typeof result !== 'string');
    const [write, renames] = [open[index], results[index]];
    if (!write || typeof renames !== 'object') {
      const why = (results.find((result) => !(result as string).includes('the path')) ?? results[0]) as
        string | undefined;
      return this.#fail(`${name} is not the write that was recorded.`, why ?? 'The recording has no more of its kind.');
    }
    for (const [from, to] of renames) this.#setting.renames.set(from, to);
    write.isUsed = true;
    return write;
  }

  /** Of the answers since the last write, each comes once, and the last then stays. */
  #takeRead(sent: Sent, recorded: readonly Exchange[]): Exchange | undefined {
    const same = recorded.filter((one) => !one.isWrite && typeof compareSent(one, sent, this.#setting) !== 'string');
    const reached = this.#reached;
    const since = this.#writes.reduce((at, write) => (write.at < reached ? Math.max(at, write.at) : at), -Infinity);
    const due = same.filter(({ at }) => at < reached);
    const read = due.find(({ at, isUsed }) => at >= since && !isUsed) ?? due.at(-1) ?? same[0];
    if (read && due.length) read.isUsed = true;
    return read;
  }

  #mockOf({ status, headers, content }: HarEntry['response'], request: HeldRequest): Mock {
    const { renames } = this.#setting;
    const text =
      content.encoding === 'base64' ? new TextDecoder().decode(fromBase64(content.text ?? '')) : (content.text ?? '');
    const kept = headers.flatMap(({ name, value }) =>
      STALE_HEADERS.test(name) ? [] : [[name, withRenames(value, renames).replace(/[^ -~]/g, '?')]],
    );
    const cors = {
      'access-control-allow-origin': request.headers.origin ?? '*',
      'access-control-allow-credentials': 'true',
    };
    return {
      status,
      headers: { ...(Object.fromEntries(kept) as Mock['headers']), ...cors },
      body: withRenames(text, renames),
    };
  }

  #answer(request: HeldRequest): Decision {
    const { method, url, body } = request;
    const { host } = new URL(url);
    const recorded = this.#calls.filter((one) => one.method === method && new URL(one.url).host === host);
    const [name, isOwn, isWrite] = [
      nameOf(method, url),
      isSameSite(url, this.#baseUrl),
      this.#isWrite(method, request),
    ];
    const isChecked = isWrite && (isOwn || recorded.length > 0);
    const { response } =
      (isChecked ? this.#takeWrite(name, { url, body }, recorded) : this.#takeRead({ url, body }, recorded)) ?? {};
    // A browser keeps no body that the app never read, which is usual for a write.
    const lacksBody = !isWrite && response?.content.text === undefined && response?.content.comment;
    if (response && !lacksBody) {
      setTimeout(() => this.#push());
      return response.status >= 200 ? { mock: this.#mockOf(response, request) } : 'fail';
    }
    const why = lacksBody ? `Its answer was not kept. ${lacksBody}` : 'It did not reach the server.';
    if (isOwn)
      this.#fail(
        `${name} has no recorded answer.`,
        why,
        `${SAVE_AGAIN} Or let it through with --live ${new URL(url).pathname}.`,
      );
    else this.#note(`${method} ${host}${new URL(url).pathname} has no recorded answer, and did not reach its server.`);
    return 'fail';
  }

  readonly hook: RequestHook = (request) => {
    const { method, url, resourceType } = request;
    if (!url.startsWith('http') || this.isLive(url)) return undefined;
    if (/^(fetch|xhr)$/.test(resourceType)) return this.#answer(request);
    // Pages, scripts and pictures come from the static build.
    if (method === 'GET' && resourceType !== 'eventsource') return undefined;
    const what = `${nameOf(method, url)} has no recorded answer.`;
    const why = 'Only fetch, XMLHttpRequest and WebSocket calls are recorded.';
    if (resourceType === 'document') this.#fail(what, why, 'Run this flow against its server.');
    else this.#note(`${what} ${why}`);
    return 'drop';
  };

  /** Sends what the server did before the app's next message or write. */
  #push(): void {
    const reached = this.#reached;
    for (const { messages, send } of this.#sockets) {
      const lastHeard = messages.findLastIndex(({ isSent, isUsed }) => isSent && isUsed);
      for (const [index, message] of send ? messages.entries() : []) {
        if (message.at > reached || (message.isSent && index > lastHeard && message.isWrite)) break;
        if (
          message.isSent &&
          index > lastHeard &&
          !/^\W*(\d|ping|pong)\W*$|"(ping|pong|heartbeat)"/i.test(message.body ?? '')
        )
          break;
        if (message.isSent || message.isUsed) continue;
        message.isUsed = true;
        send?.(withRenames(message.body ?? '', this.#setting.renames));
      }
    }
  }

  readonly serveSocket: SocketServer = (url, send) => {
    const { pathname } = new URL(url);
    const same = this.#sockets.filter((one) => new URL(one.url).pathname === pathname);
    // An app that connects more often than it did hears the last greeting again.
    const socket = same.find((one) => !one.send) ?? same.at(-1);
    for (const message of socket?.messages ?? []) {
      if (message.isWrite) break;
      message.isUsed = false;
    }
    if (socket) socket.send = send;
    else this.#note(`The WebSocket ${pathname} has no recorded messages, and did not reach its server.`);
    this.#push();
    return (body) => {
      const sent = { url: socket?.url ?? url, body };
      const recorded = socket?.messages.filter(({ isSent }) => isSent) ?? [];
      if (this.#isWrite('WS', sent)) this.#takeWrite(nameOf('WS', url), sent, recorded);
      else {
        const read = recorded.find(
          (one) => !one.isUsed && !one.isWrite && typeof compareSent(one, sent, this.#setting) !== 'string',
        );
        if (read) read.isUsed = true;
      }
      this.#push();
    };
  };
}
