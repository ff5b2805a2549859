import pTimeout from 'p-timeout';
import { mapStrings, type Redactor } from '../secrets/redactor.js';
import { maskUrls } from '../secrets/url-masking.js';
import { readBody } from './bodies.js';
import type { Body, ConsoleEntry, HeaderMap, LogPage, LogTools, RequestDetail, RequestEntry } from './log-entries.js';
import { maskBody, maskHeaders, maskMessage } from './log-masking.js';
import type { Content, NetworkEntry, Observation, Observer } from './observer.js';
import { loggedUrl } from './page-event.js';

/** Entries of each kind, and characters of the rest. */
export const LOG_LIMITS = { entries: 1000, body: 64_000, allBodies: 8_000_000 } as const;

const BODY_TIMEOUT_MS = 2000;
const LEVELS = { log: 'info', info: 'info', warn: 'warning', error: 'error', debug: 'debug' } as const;

type Part = 'request' | 'response';

interface LoggedRequest {
  index: number;
  entry: NetworkEntry;
  /** Numbers one load of a page in one tab. */
  visit: number;
  allHeaders: Partial<Record<Part, Content['allHeaders']>>;
  /** Unset where bodies were not being kept. */
  bodies: Partial<Record<Part, Promise<Body>>> | undefined;
}

/** Keeps the newest items, and counts the rest. */
class Newest<Item> {
  readonly items: Item[] = [];
  dropped = 0;

  add(item: Item): void {
    if (this.items.push(item) <= LOG_LIMITS.entries) return;
    this.items.shift();
    this.dropped++;
  }
}

export interface PageLogOptions<Source> {
  redactor: Redactor;
  currentTab(): Source | undefined;
  /** For a source that may be a frame inside a tab. */
  tabOf?(source: Source): Source;
}

/** The console messages and requests of all tabs, for agents. They are kept as they came, and masked when they are read. */
export class PageLog<Source extends object> {
  readonly #options: PageLogOptions<Source>;
  readonly #messages = new Newest<{ entry: ConsoleEntry; visit: number }>();
  readonly #requests = new Newest<LoggedRequest>();
  readonly #logged = new WeakMap<NetworkEntry, LoggedRequest>();
  readonly #visits = new WeakMap<Source, number>();
  #lastVisit = 0;
  #keepsBodies = false;
  /** The bodies that are kept, oldest first. */
  #kept: { of: LoggedRequest; part: Part; length: number }[] = [];
  #keptLength = 0;

  constructor(observer: Observer<Source>, options: PageLogOptions<Source>) {
    this.#options = options;
    observer.listen((observation) => this.#add(observation));
  }

  #tabOf(source: Source | undefined): Source | undefined {
    return source && (this.#options.tabOf?.(source) ?? source);
  }

  #visitOf(source: Source | undefined): number {
    const tab = this.#tabOf(source);
    if (tab && !this.#visits.has(tab)) this.#visits.set(tab, ++this.#lastVisit);
    return (tab && this.#visits.get(tab)) ?? 0;
  }

  #add(observation: Observation<Source>): void {
    const { type, from } = observation;
    if (type === 'console') {
      const { level, text, uncaught } = observation.event;
      const { location: source } = observation;
      // A copy, since a slice of a string can keep the whole of it in memory.
      const entry = {
        level: LEVELS[level],
        text: structuredClone(text),
        ...(uncaught && { uncaught }),
        ...(source && { source }),
      };
      this.#messages.add({ entry, visit: this.#visitOf(from) });
    } else if (type === 'page' && from && this.#tabOf(from) === from) {
      this.#visits.set(from, ++this.#lastVisit);
      for (const entry of observation.entries) Object.assign(this.#logged.get(entry) ?? {}, { visit: this.#lastVisit });
    } else if (type === 'request-started' && /^(http|ws)/.test(observation.entry.request.url)) {
      const { entry } = observation;
      const index = this.#requests.dropped + this.#requests.items.length + 1;
      const [allHeaders, bodies] = [{ request: observation.allHeaders }, this.#keepsBodies ? {} : undefined];
      const logged = { index, entry, visit: this.#visitOf(from), allHeaders, bodies };
      this.#requests.add(logged);
      this.#logged.set(entry, logged);
      if (!/^(GET|HEAD)$/.test(entry.request.method)) this.#keepBody(logged, 'request', observation);
    } else if (type === 'request-finished') {
      const logged = this.#logged.get(observation.entry);
      if (!logged?.entry.response) return;
      this.#keepBody(logged, 'response', observation);
      logged.allHeaders.response = observation.allHeaders;
    }
  }

  #keepBody(of: LoggedRequest, part: Part, content: Content): void {
    if (!of.bodies) return;
    of.bodies[part] = readBody(content, LOG_LIMITS.body).then((body) => {
      this.#account({ of, part, length: body.text?.length ?? 0 });
      return structuredClone(body);
    });
  }

  #account(body: { of: LoggedRequest; part: Part; length: number }): void {
    this.#kept.push(body);
    this.#keptLength += body.length;
    while (this.#keptLength > LOG_LIMITS.allBodies || this.#kept.length > 2 * LOG_LIMITS.entries) {
      const { of, part, length } = this.#kept.shift() ?? body;
      this.#keptLength -= length;
      if (of.bodies) of.bodies[part] = Promise.resolve({ omitted: 'Newer bodies have taken its room.' });
    }
  }

  #ofVisit<Item extends { visit: number }>({ items, dropped }: Newest<Item>, all: boolean): LogPage<Item> {
    const current = this.#visitOf(this.#options.currentTab());
    const entries = items.filter(({ visit }) => all || visit === current);
    // If an earlier page's entry is still here, this page has lost none.
    return { entries, dropped: all || (items[0]?.visit ?? 0) >= current ? dropped : 0 };
  }

  #masked<Data>(data: Data): Data {
    const mask = (text: string): string => maskUrls(this.#options.redactor.logText(text));
    return mapStrings(data, mask, (key) => ['level', 'type', 'method'].includes(key));
  }

  #summary({ index, entry: { request, resourceType, response, failure, time } }: LoggedRequest): RequestEntry {
    return this.#masked({
      index,
      method: request.method,
      url: loggedUrl(request.url),
      type: resourceType,
      ...(response?.status && { status: response.status }),
      ...(failure && { failure }),
      ...(time !== undefined && { duration: time }),
    });
  }

  async #headers({ allHeaders, entry }: LoggedRequest, part: Part): Promise<HeaderMap> {
    const headers = (await allHeaders[part]?.()) ?? entry[part]?.headers ?? {};
    return maskHeaders(mapStrings(headers, this.#options.redactor.logText));
  }

  async #body({ bodies }: LoggedRequest, part: Part): Promise<Body | undefined> {
    if (!bodies) return { omitted: 'Bodies were not being kept. Run recordBodies, then repeat the request.' };
    const fallback = (): Body => ({ omitted: 'It is still arriving.' });
    const body = await pTimeout(Promise.resolve(bodies[part]), { milliseconds: BODY_TIMEOUT_MS, fallback });
    return body?.text ? { ...body, text: maskBody(this.#options.redactor.logText(body.text)) } : body;
  }

  async #detail(logged: LoggedRequest): Promise<RequestDetail> {
    const hasBody = !/^(GET|HEAD)$/.test(logged.entry.request.method);
    const [requestHeaders, responseHeaders, requestBody, responseBody] = await Promise.all([
      this.#headers(logged, 'request'),
      this.#headers(logged, 'response'),
      hasBody && this.#body(logged, 'request'),
      this.#body(logged, 'response'),
    ]);
    const bodies = { ...(requestBody && { requestBody }), ...(responseBody && { responseBody }) };
    return { ...this.#summary(logged), requestHeaders, responseHeaders, ...bodies };
  }

  readonly tools: LogTools = {
    consoleLog: async (all) => {
      const { entries, dropped } = this.#ofVisit(this.#messages, all);
      const masked = entries.map(({ entry }) => this.#masked(entry));
      return { entries: masked.map((entry) => ({ ...entry, text: maskMessage(entry.text) })), dropped };
    },
    requestLog: async (all) => {
      const { entries, dropped } = this.#ofVisit(this.#requests, all);
      return { entries: entries.map((logged) => this.#summary(logged)), dropped };
    },
    requestDetail: async (index) => {
      const logged = this.#requests.items[index - 1 - this.#requests.dropped];
      return logged ? this.#detail(logged) : null;
    },
    recordBodies: async (on) => {
      this.#keepsBodies = on;
      if (on) return;
      for (const logged of this.#requests.items) logged.bodies = undefined;
      [this.#kept, this.#keptLength] = [[], 0];
    },
    hideSecrets: async (data) => mapStrings(data, this.#options.redactor.logText),
  };
}
