// Works out what the last of some spans did. The recorder and a run that learns share this.
import type { PageMessage } from '../model/activity.js';
import { pageFactsOf, queryFor, rowInputs, shownTextOf } from './page-facts.js';
import type { PageQuery, PageView } from './page-view.js';
import type { Records } from './records.js';
import type { Span } from './span.js';
import { writesOf, type History } from './writes.js';

/** Older steps' values are not looked for. */
export const MAX_SPANS = 60;

export function historyOf(spans: readonly Span[], records: Records): History {
  const inputs = spans.map(({ input }) => input);
  const earlier = spans.slice(0, -1).map(({ step, notes }) => (notes.seen ?? step.outcome)?.writes ?? []);
  const lastSent = earlier.findLastIndex((writes) => writes.some(({ sends, timing }) => sends && !timing));
  return {
    inputs,
    fresh: inputs.slice(lastSent + 1),
    sent: earlier.flat().flatMap(({ sends = [] }) => sends),
    records,
  };
}

export function noteWrites(spans: readonly Span[], records: Records): void {
  const { calls, notes, earlierWrites } = spans.at(-1) as Span;
  const writes = writesOf(calls, historyOf(spans, records), earlierWrites);
  const { writes: before, ...rest } = notes.seen ?? {};
  notes.seen = { ...(writes.length && { writes }), ...rest };
}

export function noteMessage({ notes }: Span, { isError }: PageMessage): void {
  if (notes.seen && notes.seen.message !== 'error') notes.seen.message = isError ? 'error' : 'other';
}

export function pageQueryOf(spans: readonly Span[], records: Records): PageQuery {
  const { inputs, fresh } = historyOf(spans, records);
  return { ...queryFor(inputs, rowInputs(fresh)), texts: true };
}

/** A later view replaces an earlier one. */
export function notePage(spans: readonly Span[], records: Records, view: PageView): void {
  const { notes } = spans.at(-1) as Span;
  const { inputs, fresh } = historyOf(spans, records);
  const counts = inputs.map((input) => [input.step, view.counts[shownTextOf(input) ?? '']] as const);
  notes.counts = Object.fromEntries(counts.filter(([, count]) => count !== undefined));
  if (!notes.seen) return;
  const { writes, message } = notes.seen;
  const { texts, ...facts } = pageFactsOf(spans, fresh, view);
  notes.seen = { ...(writes && { writes }), ...facts, ...(message && { message }), ...(texts && { texts }) };
}
