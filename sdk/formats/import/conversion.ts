import { fnv1a } from '../../util/fnv1a.js';
import { parseStep } from '../../commands/catalogue.js';
import type { Flow } from '../../model/flow.js';
import { HealError } from '../../model/problem.js';
import { cutShort } from '../../secrets/redactor.js';
import type { Step } from '../../model/step.js';
import { literal } from '../../model/variables.js';

/** What the user should know about a step, or about a whole test. */
export interface ImportNote {
  test: string;
  /** Its number in the file that was imported, from 1. */
  step?: number;
  text: string;
  /** The step could not be converted, and fails when it is reached. */
  fails?: true;
}

export interface Imported {
  flows: Flow[];
  notes: ImportNote[];
  /** The URL that the flows' paths are relative to. */
  baseUrl?: string;
  /** By the index of a step: the URL of the page that it was recorded on, where the file tells. */
  pageUrls?: (string | undefined)[];
}

export const noteText = ({ test, step, text }: ImportNote): string =>
  `"${test}"${step ? `, step ${step}` : ''}: ${text}`;

export type Draft = Omit<Step, 'id'>;

/** Thrown while one step is converted. */
export class NotConvertible extends Error {}

/** The steps that `convert` gives, or else one that fails in their place and a note that says so. */
export function convertStep(source: string, convert: () => Draft[], onFailure: (text: string) => void): Draft[] {
  try {
    return convert().map((draft) => ({ ...draft, args: parseStep(draft).args }));
  } catch (error) {
    if (!(error instanceof NotConvertible || error instanceof HealError)) throw error;
    const why = error instanceof HealError ? error.problem.why : error.message;
    const what = `${cutShort(source, 200)} could not be imported.`;
    onFailure(`${what} ${why}`);
    return [
      {
        command: 'unsupported',
        args: { what: literal(what), why: literal(why), next: 'Replace this step, or delete it.' },
      },
    ];
  }
}

/** Leaves out what is unset, so that a flow equals its file. */
export const withIds = (drafts: readonly Draft[]): Step[] =>
  drafts.map((draft, index) => JSON.parse(JSON.stringify({ id: `s${index + 1}`, ...draft })) as Step);

/** The same for the same text, so that a file that is imported again gives the same flows. */
export function stableId(text: string): string {
  const hex = (hash: number): string => (hash >>> 8).toString(16).padStart(6, '0');
  return hex(fnv1a(text)) + hex(fnv1a(text, 84_696_351));
}

/** A path for a URL on the app's own origin. */
export function urlIn(url: string, baseUrl: string | undefined): string {
  if (!URL.canParse(url, baseUrl)) return url;
  const { protocol, origin, href, pathname, search, hash } = new URL(url, baseUrl);
  if (!/^https?:$/.test(protocol) && href !== 'about:blank')
    throw new NotConvertible('Only http and https URLs can be opened.');
  return baseUrl && origin === new URL(baseUrl).origin ? pathname + search + hash : href;
}
