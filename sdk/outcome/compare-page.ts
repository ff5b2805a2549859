// Compares the page after a step with what its outcome says of the page.
import type { Outcome, RowChange } from '../model/outcome.js';
import type { Difference, Sources } from './compare-call.js';
import type { Input } from './inputs.js';
import { queryFor, rowFate, shownTextOf, textChanges } from './page-facts.js';
import type { PageQuery, PageView } from './page-view.js';

/** Versions of an app word some things differently. */
const TEXT_SHARE = 0.6;

export interface PageComparison {
  differences: Difference[];
  /** The facts that hold. */
  met: Pick<Outcome, 'shows' | 'rows'>;
  confirms: string[];
}

export function queryOf({ shows = [], rows = [] }: Outcome, { inputOf }: Sources): PageQuery {
  return queryFor(
    shows.flatMap((step) => inputOf(step) ?? []),
    rows.flatMap(({ step }) => inputOf(step) ?? []),
  );
}

/** Undefined if it holds. */
function rowDifference(
  { change }: RowChange,
  row: Input,
  acted: readonly Input[],
  own: Input,
  view: PageView,
): Difference | undefined {
  const { gone, changed, others, othersGone, othersReworded } = rowFate(row, acted, view.rows);
  const name = `the '${row.rowKey}' row`;
  if (change === 'goes' ? gone : changed) {
    // A list that is being drawn anew has no rows at all for a moment.
    const text = `After ${own.control}, ${othersGone === others ? 'all rows' : 'another row'} went, and not only ${name}.`;
    return othersGone && change === 'goes' && othersGone === others ? { level: 'pending', text } : undefined;
  }
  if (change === 'goes')
    return {
      level: 'pending',
      text: othersGone
        ? `${own.control} removed another row, and ${name} is still there.`
        : `After ${own.control}, ${name} is still there.`,
    };
  if (othersReworded) return { level: 'pending', text: `${own.control} changed another row, and not ${name}.` };
  // It may have been in that state already.
  return { level: 'doubt', text: `After ${own.control}, ${name} is as it was.` };
}

export function comparePage(
  { shows = [], rows = [] }: Outcome,
  own: Input,
  view: PageView,
  { inputOf }: Sources,
): PageComparison {
  const result = {
    differences: [] as Difference[],
    met: { shows: [] as string[], rows: [] as RowChange[] },
    confirms: [] as string[],
  };
  for (const step of shows) {
    const input = inputOf(step);
    const text = input && shownTextOf(input);
    if (!text || view.counts[text] !== 0) result.met.shows.push(step);
    else
      result.differences.push({
        level: 'pending',
        unshown: text,
        text: `After ${own.control}, the page does not show the text that step ${input.label} typed.`,
      });
  }
  const acted = rows.flatMap(({ step }) => inputOf(step) ?? []);
  for (const row of rows) {
    const input = inputOf(row.step);
    const difference = input?.list && rowDifference(row, input, acted, own, view);
    if (difference) result.differences.push(difference);
    else result.met.rows.push(row);
    if (input?.list && !difference) result.confirms.push(row.step, own.step);
  }
  return result;
}

/** Whether the page's texts have changed as they did in the recording. */
export function changedAsRecorded({ texts }: Outcome, before: readonly string[], after: readonly string[]): boolean {
  const [recorded = [], now] = [texts?.split(' '), new Set(textChanges(before, after))];
  // What goes, goes whichever way one leaves it, so what came has to agree.
  const came = recorded.filter((text) => !text.startsWith('-'));
  const telling = came.length ? came : recorded;
  return telling.length > 0 && telling.filter((text) => now.has(text)).length >= telling.length * TEXT_SHARE;
}
