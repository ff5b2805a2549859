import type { Problem } from '../../model/problem.js';
import type { Activity } from '../../model/activity.js';

/** The key, through `Symbol.for`, under which a page holds its agent's `DriverApi`. */
export const DRIVER_KEY = 'heal.driver';

/** Likewise for the function that ends a recording. A page has it only while it is being recorded. */
export const RECORDER_KEY = 'heal.step-recorder';

/** The global through which such a page reaches its host. */
export const RECORDER_BINDING = '__healStepRecorder';

/** Names an element of one document. */
export type ElementRef = string;

/** `page` changes with each document. */
export type PageActivity = Omit<Activity, 'navigations' | 'hidden'> & { page: string; leaving: boolean };

/** rrweb events as JSON, and the time on the page's clock. */
export interface CapturePart {
  events: string;
  notes: string[];
  now: number;
}

/** The activity and the capture come along with each answer, which saves asking for them. */
export type Reply =
  { value: unknown; activity: PageActivity; capture?: CapturePart | undefined } | { problem: Problem } | { gone: true };

export interface DriverApi {
  /** Takes a method's name and arguments, and gives a `Reply`. Both are packed: Playwright is twice as slow with objects. */
  ask(packed: string, captureKey?: string): Promise<string>;
  element(ref: ElementRef): Element;
}

/** The page that a call was meant for has been unloaded. Whoever can find the element anew tries again. */
export class PageGone extends Error {
  constructor() {
    super('The page was replaced while the step used it.');
  }
}

export function unlessGone(error: unknown): undefined {
  if (error instanceof PageGone) return undefined;
  throw error;
}
