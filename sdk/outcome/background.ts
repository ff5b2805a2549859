// Only the whole flow tells a step's own writes from those that the app makes by itself.
import type { Outcome, Write } from '../model/outcome.js';
import { isTyping } from '../model/step.js';
import { endpointText, namesAction } from './operations.js';
import type { Span } from './span.js';

/** A call that follows this many different controls, with nothing of theirs in it, is about none of them. */
const MANY_CONTROLS = 3;

const writesIn = ({ notes }: Span): Write[] => notes.seen?.writes ?? [];

/** The endpoints of polling, autosave and telemetry under any name. */
function backgroundOf(spans: readonly Span[]): Set<string> {
  const [background, controls, sent] = [new Set<string>(), new Map<string, Set<string>>(), new Set<string>()];
  for (const span of spans) {
    for (const write of writesIn(span)) {
      const endpoint = endpointText(write);
      const values = (write.sends ?? []).flatMap(({ step }) => (step ? `${endpoint} ${step}` : []));
      const isNews = values.some((value) => !sent.has(value));
      for (const value of values) sent.add(value);
      if (isNews || namesAction(write)) continue;
      const names = (controls.get(endpoint) ?? new Set()).add(span.input.control);
      controls.set(endpoint, names);
      if (write.timing || isTyping(span.step) || names.size >= MANY_CONTROLS) background.add(endpoint);
    }
  }
  return background;
}

/** Each span's outcome, with background writes made optional. Of a value that is saved again and again, one save has to come. */
export function outcomesOf(spans: readonly Span[]): (Outcome | undefined)[] {
  const background = backgroundOf(spans);
  const isOwn = (write: Write, { step }: Span): boolean =>
    !write.timing && !isTyping(step) && !background.has(endpointText(write));
  const own = spans.flatMap((span) => writesIn(span).filter((write) => isOwn(write, span)));
  const checked = new Set(own.flatMap(({ sends = [] }) => sends.map(({ step }) => step)));
  const listed = new Set<string>();

  function settled(write: Write, span: Span): Write | [] {
    if (isOwn(write, span)) return write;
    const { request, operation, answer, timing } = write;
    const endpoint = { request, ...(operation && { operation }) };
    const sends = write.sends?.filter(({ step }) => step && !checked.has(step)) ?? [];
    for (const { step } of sends) checked.add(step);
    if (answer !== 'refused' && timing !== 'optional' && (sends.length || (namesAction(write) && !background.size)))
      return { ...endpoint, ...(answer && { answer }), timing: 'late', ...(sends.length && { sends }) };
    if (listed.has(endpointText(write))) return [];
    listed.add(endpointText(write));
    return { ...endpoint, timing: 'optional' };
  }

  return spans.map((span) => {
    if (!span.notes.seen) return undefined;
    const { writes: all = [], ...rest } = span.notes.seen;
    const writes = all.flatMap((write) => settled(write, span));
    return { ...(writes.length && { writes }), ...rest };
  });
}
