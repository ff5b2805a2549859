// The one stream of what an app sends and logs. Nothing in it is masked: whoever lets data out does that.
import type { ConsoleEvent } from '../model/page-events.js';
import type { Body, HeaderMap } from './log-entries.js';

/** Plain data, close to an entry of a HAR file. Each hop of a redirect that the source sees has its own. */
export interface NetworkEntry {
  /** From 1, in the order in which requests start. */
  id: number;
  /** The last step that gave the app input before it started. Checks and waits cause nothing. */
  stepId: string | undefined;
  /** In Playwright's words: `document`, `fetch`, `xhr`, `ping`, `websocket`, `script`, `image` and so on. */
  resourceType: string;
  /** Milliseconds since 1970. */
  startedAt: number;
  request: { method: string; url: string; headers?: HeaderMap };
  /** The status is 0 where the browser does not tell it. */
  response?: { status: number; headers?: HeaderMap; redirectURL?: string | undefined };
  /** `aborted` where the app called it off or left the page. */
  failure?: string;
  /** Milliseconds until it was answered or failed. Unset while it is open. */
  time?: number;
}

export type RequestResult = Pick<NetworkEntry, 'response' | 'failure' | 'time'>;

/** What `readBody` can turn into text. */
export type BodySource = BodyInit | Document | Request | Response | XMLHttpRequest | Body | null | undefined;

/** The parts of a message that cost something, so nothing is read unless a listener asks. */
export interface Content {
  /** Call it while the event is heard, since the app may use the body up afterwards. */
  body?(): BodySource | Promise<BodySource>;
  /** With those that the browser adds or hides, such as cookies. */
  allHeaders?(): Promise<HeaderMap>;
}

/** `Source` is a window inside the browser, and a tab outside it. */
export type Observation<Source> = { from: Source | undefined } & (
  | ({ type: 'request-started' | 'request-finished'; entry: NetworkEntry } & Content)
  | ({ type: 'socket-message'; entry: NetworkEntry; stepId: string | undefined; sent: boolean } & Content)
  /** A new document, and the requests that brought it. */
  | { type: 'page'; entries: NetworkEntry[] }
  /** `browserOnly` marks what a script in the page does not hear, such as the browser's own messages. */
  | { type: 'console'; event: ConsoleEvent; location?: string | undefined; browserOnly?: boolean }
);

export interface OpenRequest {
  entry: NetworkEntry;
  /** Only the first call counts. */
  finish(result: RequestResult, content?: Content): void;
  /** For a WebSocket, whose request is its handshake. */
  message(sent: boolean, data: BodySource): void;
}

/** Probes report to it, and logs, checks and waits listen. It never changes a request. */
export class Observer<Source = Window> {
  currentStep: () => string | undefined = () => undefined;
  readonly #listeners = new Set<(observation: Observation<Source>) => void>();
  #lastId = 0;

  /** Returns the function that stops listening. */
  listen(listener: (observation: Observation<Source>) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(observation: Observation<Source>): void {
    for (const listener of this.#listeners) listener(observation);
  }

  start(
    from: Source | undefined,
    resourceType: string,
    request: NetworkEntry['request'],
    content?: Content,
  ): OpenRequest {
    const [startedAt, since] = [Date.now(), performance.now()];
    const entry: NetworkEntry = { id: ++this.#lastId, stepId: this.currentStep(), resourceType, startedAt, request };
    this.emit({ type: 'request-started', from, entry, ...content });
    return {
      entry,
      finish: (result, content) => {
        if (entry.time !== undefined) return;
        Object.assign(entry, result, { time: Math.round(result.time ?? performance.now() - since) });
        this.emit({ type: 'request-finished', from, entry, ...content });
      },
      message: (sent, data) =>
        this.emit({ type: 'socket-message', from, entry, stepId: this.currentStep(), sent, body: () => data }),
    };
  }
}
