export interface ConsoleEvent {
  type: 'console';
  level: 'log' | 'info' | 'warn' | 'error' | 'debug';
  text: string;
  uncaught?: true;
  /** Of an uncaught error: its name, such as `TypeError`, and the origins of the scripts in its stack. */
  errorName?: string;
  origins?: string[];
}

export interface RequestEvent {
  type: 'request';
  method: string;
  url: string;
  status?: number;
  /** `aborted` where the app called it off or left the page. */
  failure?: string;
  duration: number;
  /** Unset for fetch and XMLHttpRequest. A download is a `document`, and scripts and style sheets are `code`. */
  resource?: 'document' | 'code' | 'other';
}
