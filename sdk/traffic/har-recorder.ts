// From an app's fetch, XMLHttpRequest and WebSocket calls to masked entries of a HAR file.
import pTimeout from 'p-timeout';
import type { HarEntry } from '../model/har.js';
import { readBody, textAtOnce } from '../observe/bodies.js';
import type { Body, HeaderMap } from '../observe/log-entries.js';
import { maskBody, maskHeaders, maskMessage } from '../observe/log-masking.js';
import type { Content, NetworkEntry, Observation } from '../observe/observer.js';
import type { Redactor } from '../secrets/redactor.js';
import { KEYS } from '../secrets/tokens.js';
import { MASK, maskUrls } from '../secrets/url-masking.js';

const MAX_BODY_LENGTH = 2_000_000;
const MAX_MESSAGES = 2000;
/** A stream may never end. */
const BODY_TIMEOUT_MS = 5000;
const NO_END: Body = { omitted: 'It did not end in time.' };

export class HarRecorder {
  /** By the observer's ids. */
  readonly entries = new Map<number, HarEntry>();
  readonly #reading = new Set<Promise<unknown>>();
  readonly #sent = new WeakMap<NetworkEntry, Promise<Body>>();
  readonly #redactor: Redactor;
  readonly #onEntry: (id: number, entry: HarEntry) => void;

  /** `onEntry` hears of a socket again with each message. */
  constructor(redactor: Redactor, onEntry: (id: number, entry: HarEntry) => void = () => undefined) {
    this.#redactor = redactor;
    this.#onEntry = onEntry;
  }

  async idle(): Promise<void> {
    await Promise.all(this.#reading);
  }

  #mask(text: string, maskNamed: (text: string) => string = maskBody): string {
    return maskNamed(this.#redactor.logText(text)).replace(KEYS, MASK);
  }

  #pairs(headers: HeaderMap = {}): HarEntry['response']['headers'] {
    return Object.entries(maskHeaders(headers)).map(([name, value]) => ({ name, value: this.#mask(value, maskUrls) }));
  }

  #entryOf({ startedAt, time = 0, request, response, resourceType }: NetworkEntry, sent: Body, answer: Body): HarEntry {
    const common = { httpVersion: '', cookies: [], headersSize: -1, bodySize: -1 };
    const typeOf = (headers: HeaderMap = {}): string => headers['content-type'] ?? '';
    const text = answer.truncated || answer.text === undefined ? undefined : this.#mask(answer.text);
    return {
      startedDateTime: new Date(startedAt).toISOString(),
      time,
      request: {
        method: request.method,
        url: this.#mask(request.url, maskUrls),
        headers: this.#pairs(request.headers),
        queryString: [],
        ...(sent.text && { postData: { mimeType: typeOf(request.headers), text: this.#mask(sent.text) } }),
        ...common,
      },
      response: {
        status: response?.status ?? 0,
        statusText: '',
        headers: this.#pairs(response?.headers),
        content: {
          size: text?.length ?? 0,
          mimeType: typeOf(response?.headers),
          ...(text === undefined ? { comment: answer.omitted ?? 'It is too long.' } : { text }),
        },
        redirectURL: '',
        ...common,
      },
      cache: {},
      timings: { send: 0, wait: time, receive: 0 },
      _resourceType: resourceType,
    };
  }

  #keep(id: number, entry: HarEntry): void {
    this.entries.set(id, entry);
    this.#onEntry(id, entry);
  }

  #read(content: Content): Promise<Body> {
    return pTimeout(readBody(content, MAX_BODY_LENGTH), { milliseconds: BODY_TIMEOUT_MS, fallback: () => NO_END });
  }

  async #finish(entry: NetworkEntry, content: Content): Promise<void> {
    const hasBody = !!entry.response && entry.response.status !== 204;
    const [sent = {}, answer] = await Promise.all([
      this.#sent.get(entry),
      hasBody ? this.#read(content) : { text: '' },
    ]);
    this.#keep(entry.id, this.#entryOf(entry, sent, answer));
  }

  #addMessage(entry: NetworkEntry, isSent: boolean, data: unknown): void {
    const kept = this.entries.get(entry.id) ?? this.#entryOf({ ...entry, response: { status: 101 } }, {}, { text: '' });
    const messages = (kept._webSocketMessages ??= []);
    if (typeof data !== 'string' || messages.length >= MAX_MESSAGES) return;
    messages.push({
      type: isSent ? 'send' : 'receive',
      time: Date.now() / 1000,
      opcode: 1,
      data: this.#mask(data, maskMessage),
    });
    this.#keep(entry.id, kept);
  }

  readonly note = (observation: Observation<unknown>): void => {
    // A service worker repeats the request of a page.
    if (!('entry' in observation) || !observation.from) return;
    const { entry, type } = observation;
    if (type === 'socket-message') return this.#addMessage(entry, observation.sent, observation.body?.());
    if (!/^(fetch|xhr)$/.test(entry.resourceType) || !entry.request.url.startsWith('http')) return;
    if (type === 'request-started') {
      const source = entry.request.method === 'GET' ? '' : observation.body?.();
      const text = textAtOnce(source);
      this.#sent.set(entry, text === undefined ? this.#read({ body: () => source }) : Promise.resolve({ text }));
    } else if (entry.failure !== 'aborted' || entry.request.method !== 'GET') {
      const done: Promise<unknown> = this.#finish(entry, observation).finally(() => this.#reading.delete(done));
      this.#reading.add(done);
    }
  };
}
