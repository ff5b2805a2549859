// What agents read of the console and the network.
export type HeaderMap = Record<string, string>;

export interface ConsoleEntry {
  level: 'error' | 'warning' | 'info' | 'debug';
  text: string;
  uncaught?: true;
  /** The script and line, where the stage knows them. */
  source?: string;
}

export interface RequestEntry {
  /** From 1, in the order in which the stage saw them. It never changes. */
  index: number;
  method: string;
  url: string;
  /** `document`, `fetch`, `xhr`, `script`, `image` and so on. */
  type: string;
  /** With neither of these two, it has not been answered yet, or the browser does not tell. */
  status?: number;
  failure?: string;
  /** Milliseconds. */
  duration?: number;
}

export interface Body {
  /** Unset where `omitted` gives the reason. */
  text?: string;
  truncated?: true;
  omitted?: string;
}

export interface RequestDetail extends RequestEntry {
  requestHeaders: HeaderMap;
  responseHeaders: HeaderMap;
  requestBody?: Body;
  responseBody?: Body;
}

export interface LogPage<Entry> {
  entries: Entry[];
  /** How many older ones no longer fit the buffer. */
  dropped: number;
}

export interface LogTools {
  /** These are masked. Without `all`: the current tab's, since it last loaded a page. */
  consoleLog(all: boolean): Promise<LogPage<ConsoleEntry>>;
  requestLog(all: boolean): Promise<LogPage<RequestEntry>>;
  requestDetail(index: number): Promise<RequestDetail | null>;
  recordBodies(on: boolean): Promise<void>;
  /** The same data without the secrets that the stage has been told. */
  hideSecrets<Data>(data: Data): Promise<Data>;
}
