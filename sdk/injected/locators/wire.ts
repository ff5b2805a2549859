// What passes between a Playwright test and the agent in its pages.
import type { Fingerprint } from '../../model/fingerprint.js';
import type { Match } from '../../model/resolution.js';

/** The key, through `Symbol.for`, under which a page holds its `LocatorAgent`. */
export const AGENT_KEY = 'heal.locators';

/** Sent to an element, with an intent and digests as its detail: `point,1x2,3y4`. The agent cancels it if the element has one of them. */
export const GLANCE_EVENT = 'heal-glance';

/** One call of a locator, such as `getByRole('button', { name: 'Save' })`. */
export interface Call {
  method: string;
  args: unknown[];
}

/** A text that a locator asks for. With `flags` it is a regular expression. */
export interface Word {
  text: string;
  flags?: string;
}

/** What a locator says about its element, besides where to find it. */
export interface Conditions {
  words: Word[];
  classes: string[];
  /** CSS that the element, or one around it, has to match. */
  states: string[];
  /** It picks by order, counting from this end. */
  position?: 'start' | 'end';
  /** A part whose meaning cannot be checked on another element. */
  opaque?: string;
}

/** What is remembered of a locator's element. */
export interface Sighting {
  fingerprint: Fingerprint;
  /** See `digestOf`. One for each state that it was found in. */
  digests?: string[] | undefined;
  /** For each of the locator's words, the length of the smallest text around the element that had it: 0 for its own, -1 for none. */
  reach?: number[] | undefined;
  /** For a locator that picks by order: how many elements like it came first. */
  order?: number | undefined;
}

export interface Question {
  /** The element that this use of the locator is expected to find. */
  expected?: Sighting | undefined;
  /** Those of its other uses. */
  others?: Fingerprint[];
  conditions: Conditions;
  intent: Intent;
  /** The test reads the element's text, so that text says nothing about which element it is. */
  ignoreText: boolean;
  threshold: number;
  testIdAttributes?: readonly string[] | undefined;
}

export interface Seen {
  count: number;
  /** It is a field for a secret. */
  isPrivate?: boolean;
  digest?: string;
  /** `expected`, or the index of one of `others`, if the element is just as that was learned. */
  same?: 'expected' | number;
  /** Otherwise, the element as it is now. */
  now?: Sighting;
  /** It is not as it was learned, and Playwright could not give it the input. */
  isStuck?: boolean;
  /** Where the healer finds the expected element. */
  learnedOne?: 'here' | 'elsewhere' | 'nowhere';
}

/** `point` and `type` need an element that takes the input. `check` is for what passes because the element is there. */
export type Intent = 'point' | 'type' | 'use' | 'check';

export interface Recognised extends Pick<Match, 'confidence' | 'evidence'> {
  /** The number under which the agent holds the element. */
  held: number;
  fingerprint: Fingerprint;
  /** Ways to write a locator for it, best first. Playwright has yet to confirm them. */
  locators: Call[][];
  /** The same for the elements around it, nearest first. */
  scopes: Call[];
}

export type Healing = Recognised | { whyNot: string };
