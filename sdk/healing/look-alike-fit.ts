import { listOf } from '../fingerprint/words.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Candidate } from './candidate.js';

export interface Fit {
  /** The share that it has of the marks that only the target had. */
  target: number;
  /** The same for the look-alike's marks. */
  lookAlike: number;
}

/** How a candidate compares with each remembered look-alike. */
export function fitsOf(recorded: Fingerprint, { marks }: Candidate): Fit[] {
  return (recorded.lookAlikes ?? []).flatMap(({ has, lacks }) => {
    if (!has && !lacks) return [];
    const share = (list: string[]): number => list.filter((mark) => marks.has(mark)).length / list.length;
    // Where one side had nothing of its own, it is known by lacking what the other had.
    const target = lacks ? share(listOf(lacks)) : 1 - share(listOf(has));
    return [{ target, lookAlike: has ? share(listOf(has)) : 1 - target }];
  });
}
