export interface ConsoleEvent {
  type: 'console';
  level: 'log' | 'info' | 'warn' | 'error' | 'debug';
  text: string;
  uncaught?: true;
  /** Of an uncaught error: its name, such as `TypeError`, and the origins of the scripts in its stack. */
  errorName?: string;
  origins?: string[];
}

/** A request that has finished. */
export interface RequestEvent {
  type: 'request';
  /** Its number among all that the stage saw, and the last step that acted before it started. Older runs have neither. */
  id?: number;
  stepId?: string;
  method: string;
  url: string;
  /** 0 where the browser does not tell it. */
  status?: number;
  /** `aborted` where the app called it off or left the page. */
  failure?: string;
  duration: number;
  /** Unset for fetch and XMLHttpRequest. A download is a `document`, and scripts and style sheets are `code`. */
  resource?: 'document' | 'code' | 'other';
}
