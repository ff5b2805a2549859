// From the observer's requests and messages to calls with their answers.
import pTimeout from 'p-timeout';
import { callsIn, holdsList, isRefusal, type Answer, type Call } from '../outcome/calls.js';
import { isObject, parseBody } from '../outcome/fields.js';
import { Records } from '../outcome/records.js';
import { isSameSite } from '../util/site.js';
import { readBody, textAtOnce } from './bodies.js';
import type { Content, NetworkEntry, Observation } from './observer.js';
import { isFromScript } from './page-event.js';

const MAX_BODY_LENGTH = 1_000_000;
/** A stream may never end. */
const BODY_TIMEOUT_MS = 1000;

const MAX_REPLIES = 2;

export type Outgoing = Pick<NetworkEntry, 'request' | 'resourceType'>;

/** `text` is unset for a body that could not be read. */
export function callsOf({ request, resourceType }: Outgoing, text: string | undefined, appUrl: string): Call[] {
  const { method, url, headers = {} } = request;
  if (!/^(fetch|xhr|document|websocket)$/.test(resourceType) || !/^(http|ws)/.test(url)) return [];
  const data = text && parseBody(text.slice(0, MAX_BODY_LENGTH));
  return callsIn(
    { method, url, data },
    {
      opaque: text === undefined || text.length > MAX_BODY_LENGTH || (!!text && !isObject(data)),
      isForm: resourceType === 'document',
      foreign: !isSameSite(url.replace(/^ws/, 'http'), appUrl),
      hasIdempotencyKey: Object.keys(headers).some((name) => /idempotency/i.test(name)),
    },
  );
}

export interface TrafficOptions<Cause> {
  appUrl: string;
  /** Whether to read the answers to reads too, for the ids of their records. */
  readsRecords(): boolean;
  /** Asked as a request starts. Without one, it is left out. */
  cause(): Cause | undefined;
  onCall(call: Call, cause: Cause): void;
  onAnswer?(cause: Cause): void;
}

interface Open<Cause> {
  calls: Promise<Call[]>;
  cause: Cause;
  replies: number;
}

export class Traffic<Cause> {
  readonly records = new Records();
  readonly #reading = new Set<Promise<unknown>>();
  readonly #options: TrafficOptions<Cause>;
  /** For a socket: those of its last message. */
  readonly #open = new WeakMap<NetworkEntry, Open<Cause>>();

  constructor(options: TrafficOptions<Cause>) {
    this.#options = options;
  }

  /** Resolves when the bodies so far have been read. */
  async idle(): Promise<void> {
    await Promise.all(this.#reading);
  }

  readonly note = (observation: Observation<unknown>): void => {
    if (!('entry' in observation)) return;
    const { entry, type } = observation;
    if (entry.resourceType === 'websocket' && type !== 'socket-message') return;
    if (type === 'request-started' || (type === 'socket-message' && observation.sent)) this.#start(entry, observation);
    else this.#track(this.#answer(entry, observation));
  };

  #track(work: Promise<unknown>): void {
    const bounded = pTimeout(work, { milliseconds: BODY_TIMEOUT_MS }).catch(() => undefined);
    const done: Promise<unknown> = bounded.then(() => this.#reading.delete(done));
    this.#reading.add(done);
  }

  #start(entry: NetworkEntry, content: Content & { from: unknown }): void {
    const { resourceType } = entry;
    // A service worker repeats the request of a page.
    if (!/^(fetch|xhr|document|websocket)$/.test(resourceType) || (!content.from && resourceType !== 'document'))
      return;
    const cause = this.#options.cause();
    if (cause === undefined) return;
    const request = resourceType === 'websocket' ? { ...entry.request, method: 'WS' } : entry.request;
    const take = (text: string | undefined): Call[] => {
      const calls = callsOf({ request, resourceType }, text, this.#options.appUrl);
      for (const call of calls) this.#options.onCall(call, cause);
      return calls;
    };
    const source = request.method === 'GET' ? '' : content.body?.();
    // A form's page may be gone before a promise settles.
    const text = textAtOnce(source);
    const calls =
      text === undefined
        ? readBody({ body: () => source }, MAX_BODY_LENGTH + 1).then((body) => take(body.text))
        : Promise.resolve(take(text));
    this.#open.set(entry, { calls, cause, replies: 0 });
    this.#track(calls);
  }

  async #answer(entry: NetworkEntry, content: Content): Promise<void> {
    const { response, failure, request, resourceType } = entry;
    const open = this.#open.get(entry);
    const isMessage = resourceType === 'websocket';
    // Later messages answer something else.
    if (isMessage && open && ++open.replies >= MAX_REPLIES) this.#open.delete(entry);
    const status = isMessage ? 200 : (response?.status ?? 0);
    const isData =
      isMessage || (isFromScript(entry) && /json|x-component/.test(response?.headers?.['content-type'] ?? ''));
    const isWanted = (open && (isMessage || request.method !== 'GET')) || this.#options.readsRecords();
    const reading =
      isData && isWanted && status !== 204 && status < 300 ? readBody(content, MAX_BODY_LENGTH) : undefined;
    const calls = (await open?.calls) ?? [];
    // These redirects send the same request again.
    if (status === 307 || status === 308) for (const call of calls) call.role = 'read';
    const isUnknown = failure === 'aborted' || (!failure && !status);
    // The status comes first, since the body may never end.
    for (const call of isMessage ? [] : calls)
      call.answer = isUnknown ? 'unknown' : { refused: !!failure || status >= 400, status };
    if (open) this.#options.onAnswer?.(open.cause);
    const { text } = (await reading) ?? {};
    const data = text && parseBody(text);
    if (!isObject(data)) return;
    if (this.#options.readsRecords()) this.records.note(data);
    for (const [index, call] of calls.entries()) {
      const own: unknown = calls.length > 1 && Array.isArray(data) ? data[index] : data;
      // A message may be acknowledged first and refused afterwards.
      const refused = isRefusal(own) || !!(call.answer as Answer | undefined)?.refused;
      call.answer = { refused, status, isList: status === 200 && holdsList(own) };
    }
    if (open) this.#options.onAnswer?.(open.cause);
  }
}
