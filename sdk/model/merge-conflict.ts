import { HealError } from './problem.js';

/** Each counts alone, since a conflict may be half resolved. Seven bars alone are an empty row of a table. */
const CONFLICT_MARKER = /^(?:[<>]{7}(?: .*)?|={7}|\|{7} [^|\r\n]+)$/m;

export function refuseMergeConflict(text: string, fileName: string): void {
  const marker = CONFLICT_MARKER.exec(text);
  if (!marker) return;
  const line = text.slice(0, marker.index).split('\n').length;
  throw new HealError({
    code: 'invalid-file',
    what: `${fileName} could not be opened.`,
    why: `Line ${line}, column 1: it holds a merge conflict.`,
    next: `Resolve the conflict in git, and delete its markers, such as ${marker[0].slice(0, 7)}.`,
  });
}
