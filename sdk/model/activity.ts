/** A toast, an alert or a field's error. */
export interface PageMessage {
  text: string;
  isError: boolean;
  /** Whether it is still there. */
  isShown?: boolean;
}

/** What the app in the current tab is doing. */
export interface Activity {
  url: string;
  /** Where the stage has it at no cost. */
  title?: string;
  /** Page loads and history entries so far, in all tabs. */
  navigations: number;
  /** Whether the app has changed anything, or asked for anything, since the last press of the pointer. */
  reacted: boolean;
  /** A page is on its way or has not finished loading. */
  loading: boolean;
  /** Requests and scripts that have not been answered yet. */
  requests: number;
  /** The steps' requests and short timers that the end of a run waits for. Long polls drop out after some seconds. */
  unfinished: number;
  /** What the last input started and a person would have seen the end of: requests to the app's own site, and the shortest timer, by its delay. */
  started: { requests: number; timer?: number };
  /** The messages that have appeared since the last press or key. */
  messages: PageMessage[];
  /** Milliseconds until the next timer that may still change the page. Repeating ones do not count. */
  nextTimerIn?: number;
  /** Milliseconds since elements last came or went. */
  quietFor: number;
  /** Browsers stall the timers and frames of a hidden page. */
  hidden: boolean;
}
