import { isFieldKind } from '../fingerprint/kind.js';
import { CAPTION, marksOf, OWN_TEXT } from '../fingerprint/marks.js';
import { listOf } from '../fingerprint/words.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Candidate } from './candidate.js';
import { twinMarks } from './twins.js';

const FEW_MARKS = 3;

export interface Fit {
  /** The share that it has of the marks that only the target had. */
  target: number;
  /** The same for the look-alike's marks. */
  lookAlike: number;
}

/** How a candidate compares with each remembered look-alike. */
export function fitsOf(recorded: Fingerprint, { marks }: Candidate): Fit[] {
  const share = (list: string[]): number => list.filter((mark) => marks.has(mark)).length / list.length;
  const visibleText = (list: string[]): string[] => list.filter((mark) => mark.startsWith(OWN_TEXT));
  const own = [...marksOf(recorded, recorded.context)];
  // Nothing came before it in its popup, so what it took for its caption was the end of another one.
  const isFirst = !!recorded.group && !recorded.group.before && !isFieldKind(recorded.kind);
  const telling = (list: string): string[] =>
    twinMarks(recorded, listOf(list)).filter((mark) => !(isFirst && mark.startsWith(CAPTION)));

  return (recorded.lookAlikes ?? []).flatMap((lookAlike) => {
    const [has, lacks] = [telling(lookAlike.has), telling(lookAlike.lacks)];
    if (!has.length && !lacks.length) return [];
    // Where one side had nothing of its own, it is known by lacking what the other had.
    const target = lacks.length ? share(lacks) : 1 - share(has);
    const theirs = has.length ? share(has) : 1 - target;
    // Text that only the target had settles it. And after a redesign, a few marks may match by chance.
    if (share(visibleText(lacks)) === 1 && !(share(visibleText(has)) > 0)) return [{ target, lookAlike: 0 }];
    const common = has.length < FEW_MARKS ? share(own.filter((mark) => !lacks.includes(mark))) : 1;
    return [{ target, lookAlike: theirs * (Number.isNaN(common) ? 1 : common) }];
  });
}
