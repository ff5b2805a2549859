// Takes one edit back, and leaves what has changed since: an approved heal, a learned outcome, another edit.
import type { Flow } from '../model/flow.js';
import { usageError } from '../model/problem.js';
import { sameData } from '../util/same-data.js';
import { componentIn, withComponent, type Edit } from './shared-components.js';

type Item = { id: string };
type Parts = Record<string, unknown>;

/** Half of one and half of another would describe nothing. */
const INDIVISIBLE = /^(fingerprint|hovered|outcome|data)$/;

const isParts = (value: unknown): value is Parts => typeof value === 'object' && !!value && !Array.isArray(value);
const isItems = (value: unknown): value is Item[] =>
  Array.isArray(value) && value.every((item) => isParts(item) && typeof item.id === 'string');

const byId = (items: readonly Item[]): Map<string, Item> => new Map(items.map((item) => [item.id, item]));

function revertItems(now: readonly Item[], before: readonly Item[], after: readonly Item[]): Item[] {
  const [present, earlier, edited] = [byId(now), byId(before), byId(after)];
  const items = before.flatMap((item): Item | [] => {
    if (!edited.has(item.id)) return present.get(item.id) ?? item;
    return present.has(item.id) ? (revert(present.get(item.id), item, edited.get(item.id)) as Item) : [];
  });
  // What has been added since stays before the item that it leads to.
  let at = items.length;
  for (const item of now.toReversed()) {
    if (earlier.has(item.id)) at = items.findIndex(({ id }) => id === item.id);
    else if (!edited.has(item.id)) items.splice(at, 0, item);
  }
  return items;
}

function revert(now: unknown, before: unknown, after: unknown, key = ''): unknown {
  if (sameData(before, after) || sameData(now, before)) return now;
  if (sameData(now, after)) return before;
  const lists = [now ?? [], before ?? [], after ?? []] as const;
  if (isItems(lists[0]) && isItems(lists[1]) && isItems(lists[2])) return revertItems(lists[0], lists[1], lists[2]);
  if (isParts(now) && isParts(before) && isParts(after) && !INDIVISIBLE.test(key)) {
    const keys = Object.keys({ ...now, ...before, ...after });
    return Object.fromEntries(keys.map((one) => [one, revert(now[one], before[one], after[one], one)]));
  }
  throw usageError(
    'That edit cannot be undone.',
    'What it changed has been changed again since.',
    'Make the change by hand.',
  );
}

export function revertEdit(now: Flow, { before, after }: Edit): Flow {
  // A use that comes back gives its values to the parameters as they are called now.
  const untouched = (now.components ?? []).filter(({ id }) =>
    sameData(componentIn(before, id), componentIn(after, id)),
  );
  return revert(now, untouched.reduce(withComponent, before), untouched.reduce(withComponent, after)) as Flow;
}
