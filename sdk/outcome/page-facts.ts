// From the page before and after a step to what its outcome says of the page.
import type { Outcome, RowChange } from '../model/outcome.js';
import type { Input } from './inputs.js';
import { deletes } from './operations.js';
import type { PageQuery, PageView, Rows } from './page-view.js';
import type { Span } from './span.js';
import { asNumbers, hashOf, plainWords } from './values.js';

/** The rows of so many steps are followed: a person may tick some before deleting them. */
const MAX_ROWS = 4;
const MAX_TYPED = 30;
const MAX_TEXT_CHANGES = 6;

/** The text to look for. Dates and small numbers have too many forms, and turn up by chance. */
export function shownTextOf({ kind, secret, texts }: Input): string | undefined {
  const text = (kind === 'typed' && !secret && texts.at(-1)) || '';
  const isTelling = asNumbers(text).length
    ? /\d.?\d.?\d/.test(text) && !/^(19|20)\d\d$/.test(text)
    : /\p{L}.*\p{L}/su.test(text);
  return isTelling && plainWords(text).length > 2 ? text : undefined;
}

export const rowInputs = (inputs: readonly Input[]): Input[] =>
  inputs.filter(({ list, rowKey }) => list && rowKey).slice(-MAX_ROWS);

export const queryFor = (typed: readonly Input[], inRows: readonly Input[]): PageQuery => ({
  typed: typed.flatMap((input) => shownTextOf(input) ?? []).slice(-MAX_TYPED),
  rows: inRows.flatMap(({ list }) => Object.keys(list?.rows ?? {})),
});

export interface RowFate {
  gone: boolean;
  changed: boolean;
  /** How many neighbours it had, and how many of those went, changed, or changed in more than their numbers. */
  others: number;
  othersGone: number;
  othersChanged: number;
  othersReworded: number;
}

/** What has become of the input's row, and of the others in its list that none of `acted` is in. */
export function rowFate({ rowKey = '', list }: Input, acted: readonly Input[], now: Rows): RowFate {
  const [key, before] = [hashOf(rowKey), list?.rows ?? {}];
  const hasGone = (name: string): boolean => (now[name]?.length ?? 0) < (before[name]?.length ?? 0);
  const differs = (name: string, blind = /$^/): boolean =>
    String(now[name]).replace(blind, '') !== String(before[name]).replace(blind, '');
  const others = Object.keys(before).filter(
    (name) => name !== key && before[name]?.length && !acted.some((one) => hashOf(one.rowKey ?? '') === name),
  );
  const staying = others.filter((name) => !hasGone(name));
  return {
    gone: hasGone(key),
    changed: differs(key),
    others: others.length,
    othersGone: others.length - staying.length,
    othersChanged: staying.filter((name) => differs(name)).length,
    othersReworded: staying.filter((name) => differs(name, /#\w+( \w+)?/g)).length,
  };
}

/** Those that came, in the page's order, and with `-` those that went. */
export function textChanges(before: readonly string[], after: readonly string[]): string[] {
  const surplus = (these: readonly string[], those: readonly string[]): string[] => {
    const left = new Map<string, number>();
    for (const text of those) left.set(text, (left.get(text) ?? 0) + 1);
    for (const text of these) left.set(text, (left.get(text) ?? 0) - 1);
    return [...new Set(these)].filter((text) => (left.get(text) ?? 0) < 0);
  };
  return [...surplus(after, before), ...surplus(before, after).map((text) => `-${text}`)];
}

function rowChanges(spans: readonly Span[], fresh: readonly Input[], { rows }: PageView): RowChange[] {
  const { step, notes } = spans.at(-1) as Span;
  const acted = rowInputs(fresh);
  const writes = notes.seen?.writes?.filter(({ timing }) => !timing) ?? [];
  const earlier = spans.slice(0, -1).flatMap((span) => span.notes.seen?.rows ?? []);
  return acted.flatMap((input): RowChange | [] => {
    const { gone, changed, others, othersGone, othersChanged } = rowFate(input, acted, rows);
    const isKnown = (change: string): boolean =>
      earlier.some((row) => row.step === input.step && row.change === change);
    // Without a write, only the step in the row and the one that confirms it can be the cause.
    const isRemote = fresh.length - fresh.indexOf(input) > 2 || step.effect === 'navigates';
    if (othersGone || isKnown('goes') || (!writes.length && isRemote)) return [];
    // What was typed into a row has a check of its own, and a form's rows are no records.
    if (input.kind === 'typed') return [];
    if (gone) return others || writes.some(deletes) ? { step: input.step, change: 'goes' } : [];
    const isNews = writes.length ? others > 0 || step.effect !== 'navigates' : input.isInRow && !isKnown('changes');
    return !changed || othersChanged || !isNews ? [] : { step: input.step, change: 'changes' };
  });
}

/** For the last of `spans`. `fresh` are the inputs that no write has followed before it. */
export function pageFactsOf(
  spans: readonly Span[],
  fresh: readonly Input[],
  view: PageView,
): Pick<Outcome, 'shows' | 'rows' | 'texts'> {
  const { step, input: own, notes, textsBefore } = spans.at(-1) as Span;
  const earlier = spans.slice(0, -1);
  const before = earlier.at(-1)?.notes.counts ?? {};
  const shown = earlier.flatMap((span) => span.notes.seen?.shows ?? []);
  const last = earlier.at(-1);
  const previewed = (last?.step.effect !== 'navigates' && last?.notes.seen?.shows) || [];
  const sent = spans.flatMap((span) => span.notes.seen?.writes ?? []).flatMap(({ sends = [] }) => sends);
  const shows = earlier.flatMap(({ input }) => {
    const [id, count = 0] = [input.step, notes.counts?.[input.step]];
    // What still shows after a reload has been stored, and so has what a preview showed, once that is confirmed.
    const isConfirmed = step.effect === 'navigates' && fresh.includes(input) && previewed.includes(id);
    if (shown.includes(id)) return (step.command === 'reload' || isConfirmed) && count ? id : [];
    const isCause = fresh.includes(input) || sent.some((value) => value.step === id);
    return isCause && count > (before[id] ?? Infinity) ? id : [];
  });
  const rows = rowChanges(spans, fresh, view);
  const changes = textsBefore && view.texts ? textChanges(textsBefore, view.texts) : [];
  // Any field holds what is typed into it, so only a press is known by a value.
  const telling = own.kind === 'pressed' ? changes : changes.filter((change) => !change.includes('='));
  const texts = telling.slice(0, MAX_TEXT_CHANGES).join(' ');
  return { ...(shows.length && { shows }), ...(rows.length && { rows }), ...(texts && { texts }) };
}
