import { cutShort, mapStrings, type Redactor } from '../secrets/redactor.js';
import { maskUrls } from '../secrets/url-masking.js';
import { maskBody, maskHeaders, maskMessage } from './log-masking.js';
import type { Body, ConsoleEntry, HeaderMap, LogPage, RequestDetail, RequestEntry, LogTools } from './log-entries.js';

/** Entries of each kind, and characters of the rest. */
export const LOG_LIMITS = { entries: 1000, text: 4000, url: 2000, body: 64_000, allBodies: 8_000_000 } as const;

/** One load of a page in one tab. */
export type Visit = number;

/** A request as it is kept: unmasked, and filled in by its stage as the answer comes. */
export interface LoggedRequest {
  entry: RequestEntry;
  visit: Visit;
  /** Read only when somebody asks. */
  headers(): Promise<{ request: HeaderMap; response: HeaderMap }>;
  /** Unset where bodies were not being kept, or there is none. */
  bodies?: { request?: Promise<Body>; response?: Promise<Body> } | undefined;
}

type BodyPart = 'request' | 'response';

const TEXT_TYPE = /^$|^text\/|json|xml|javascript|urlencoded|graphql|^multipart\/form-data/i;
const BODY_TIMEOUT_MS = 2000;

export const isTextType = (contentType: string | null | undefined): boolean => TEXT_TYPE.test(contentType ?? '');

export const NOT_TEXT: Body = { omitted: 'It is not text.' };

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

/** A slice of a string can keep the whole of it in memory. */
const copyOf = (text: string): string => text.split('').join('');

const clipped = (text: string, longest: number): string =>
  text.length > longest ? copyOf(cutShort(text, longest)) : text;

/** The console messages and requests of all tabs. Adding is cheap: masking waits until something is read. */
export class PageLog {
  keepsBodies = false;
  readonly #redactor: Redactor;
  readonly #currentTab: () => object | undefined;
  readonly #messages = new Newest<{ entry: ConsoleEntry; visit: Visit }>();
  readonly #requests = new Newest<LoggedRequest>();
  readonly #visits = new WeakMap<object, Visit>();
  #lastVisit = 0;
  /** The bodies that are kept, oldest first. */
  #kept: { of: LoggedRequest; part: BodyPart; length: number }[] = [];
  #keptLength = 0;

  constructor(redactor: Redactor, currentTab: () => object | undefined) {
    this.#redactor = redactor;
    this.#currentTab = currentTab;
  }

  beginVisit(tab: object): Visit {
    this.#visits.set(tab, ++this.#lastVisit);
    return this.#lastVisit;
  }

  #visitOf(tab: object | undefined): Visit {
    return tab ? (this.#visits.get(tab) ?? this.beginVisit(tab)) : 0;
  }

  addMessage(tab: object | undefined, entry: ConsoleEntry): void {
    this.#messages.add({ entry: { ...entry, text: clipped(entry.text, LOG_LIMITS.text) }, visit: this.#visitOf(tab) });
  }

  addRequest(
    tab: object | undefined,
    entry: Omit<RequestEntry, 'index'>,
    headers: LoggedRequest['headers'],
  ): LoggedRequest {
    const index = this.#requests.dropped + this.#requests.items.length + 1;
    const logged: LoggedRequest = {
      entry: { index, ...entry, url: clipped(entry.url, LOG_LIMITS.url) },
      visit: this.#visitOf(tab),
      headers,
      bodies: this.keepsBodies ? {} : undefined,
    };
    this.#requests.add(logged);
    return logged;
  }

  /** Calls `read` only if this request's bodies are being kept. */
  keepBody(of: LoggedRequest, part: BodyPart, read: () => Promise<string | Body>): void {
    if (!of.bodies) return;
    const keep = (text: string | Body): Body => {
      if (typeof text !== 'string') return text;
      // Before it is cut, which could leave half of a secret.
      const body = copyOf(this.#redactor.logText(text.slice(0, LOG_LIMITS.body + 1000)).slice(0, LOG_LIMITS.body));
      this.#account({ of, part, length: body.length });
      return { text: body, ...(text.length > LOG_LIMITS.body && { truncated: true }) };
    };
    of.bodies[part] = read().then(keep, () => ({ omitted: 'The browser no longer had it.' }));
  }

  #account(body: { of: LoggedRequest; part: BodyPart; length: number }): void {
    this.#kept.push(body);
    this.#keptLength += body.length;
    while (this.#keptLength > LOG_LIMITS.allBodies || this.#kept.length > 2 * LOG_LIMITS.entries) {
      const { of, part, length } = this.#kept.shift() ?? body;
      this.#keptLength -= length;
      if (of.bodies) of.bodies[part] = Promise.resolve({ omitted: 'Newer bodies have taken its room.' });
    }
  }

  #page<Entry>({ items, dropped }: Newest<{ entry: Entry; visit: Visit }>, all: boolean): LogPage<Entry> {
    const current = this.#visitOf(this.#currentTab());
    const entries = items.filter(({ visit }) => all || visit === current).map(({ entry }) => this.#masked(entry));
    // If an earlier page's entry is still here, this page has lost none.
    return { entries, dropped: all || (items[0]?.visit ?? 0) >= current ? dropped : 0 };
  }

  #masked<Data>(data: Data): Data {
    const mask = (text: string): string => maskUrls(this.#redactor.logText(text));
    return mapStrings(data, mask, (key) => ['level', 'type', 'method'].includes(key));
  }

  async #body({ bodies }: LoggedRequest, part: BodyPart): Promise<Body | undefined> {
    if (!bodies) return { omitted: 'Bodies were not being kept. Run recordBodies, then repeat the request.' };
    const late = new Promise<Body>((done) => setTimeout(done, BODY_TIMEOUT_MS, { omitted: 'It is still arriving.' }));
    const body = await Promise.race([bodies[part], late]);
    return body?.text ? { ...body, text: maskBody(this.#redactor.logText(body.text)) } : body;
  }

  async #detail(logged: LoggedRequest): Promise<RequestDetail> {
    const { request, response } = mapStrings(await logged.headers(), this.#redactor.logText);
    const hasBody = !/^(GET|HEAD)$/.test(logged.entry.method);
    const requestBody = hasBody && (await this.#body(logged, 'request'));
    const responseBody = await this.#body(logged, 'response');
    return {
      ...this.#masked(logged.entry),
      requestHeaders: maskHeaders(request),
      responseHeaders: maskHeaders(response),
      ...(requestBody && { requestBody }),
      ...(responseBody && { responseBody }),
    };
  }

  readonly tools: LogTools = {
    consoleLog: async (all) => {
      const { entries, dropped } = this.#page(this.#messages, all);
      return { entries: entries.map((entry) => ({ ...entry, text: maskMessage(entry.text) })), dropped };
    },
    requestLog: async (all) => this.#page(this.#requests, all),
    requestDetail: async (index) => {
      const logged = this.#requests.items[index - 1 - this.#requests.dropped];
      return logged ? this.#detail(logged) : null;
    },
    recordBodies: async (on) => {
      this.keepsBodies = on;
      if (on) return;
      for (const logged of this.#requests.items) logged.bodies = undefined;
      [this.#kept, this.#keptLength] = [[], 0];
    },
    hideSecrets: async (data) => mapStrings(data, this.#redactor.logText),
  };
}
