import { steadyMarks } from '../fingerprint/marks.js';
import { rowValues } from '../fingerprint/row-values.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Candidate } from './candidate.js';
import type { Search } from './search.js';

/** The marks in which its twins agree. */
export const twinMarks = (recorded: Fingerprint, marks: Iterable<string>): string[] =>
  recorded.twins?.isScale ? steadyMarks(marks) : [...marks];

/** Of elements that nothing tells apart, the one in the recorded position, as long as none has come or gone. */
function byPosition(search: Search, twins: readonly Candidate[]): Candidate | undefined {
  if (search.recorded.crowd) return undefined;
  const { index, count, alone } = search.recorded.twins ?? { index: 0, count: 1, alone: true };
  if (search.recorded.twins?.byGlyph) {
    const alike = twins.filter(({ looks }) => looks.glyph === search.recorded.looks?.glyph);
    if (alike.length === 1 || twins.every((twin) => twin.shown)) return alike.length === 1 ? alike[0] : undefined;
  }
  const shown = twins.filter((twin) => twin.shown);
  const onlyShown = alone && search.recorded.looks?.box && shown.length === 1 ? shown[0] : undefined;
  if (alone && search.recorded.looks?.box && shown.length > 1) return undefined;
  if (twins.length !== count) return onlyShown;
  // Popups are added to the page in the order in which they were first opened; the items of a list keep theirs.
  const [first, second] = twins.map(({ element }) => element.closest('body > *'));
  return first !== second && onlyShown ? onlyShown : twins[index];
}

/** Rows of fields go by what they hold. Where all of that is new, as with generated data, only their position is left. */
export function amongTwins(search: Search, twins: readonly Candidate[]): Candidate | undefined {
  const { index = 0, values } = search.recorded.twins ?? {};
  if (!values) return byPosition(search, twins);
  const before = values.split(' ');
  const now = rowValues(
    twins.map(({ element }) => element),
    search.reader,
  );
  const isOnlyOne = (hashes: string[]): boolean => hashes.filter((one) => one === before[index]).length === 1;
  if (isOnlyOne(before) && isOnlyOne(now)) return twins[now.indexOf(before[index] ?? '')];
  const chosen = byPosition(search, twins);
  const holds = chosen && now[twins.indexOf(chosen)];
  const othersAreKnown = now.some((one) => before.includes(one));
  return holds === before[index] || !othersAreKnown ? chosen : undefined;
}
