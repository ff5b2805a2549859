import type { Fingerprint } from '../model/fingerprint.js';
import { jsonOf } from '../util/json.js';

/** Leaves room for the URL that a recorder adds afterwards. */
const BYTE_LIMIT = 4800;

const isEmpty = (value: unknown): boolean =>
  value === '' || value === false || (typeof value === 'object' && !!value && !Object.keys(value).length);

const sizeOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

function withoutEmpty(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || !value || Array.isArray(value) || 'lacks' in value) return value;
  return Object.fromEntries(Object.entries(value).filter(([, item]) => !isEmpty(item)));
}

/** Drops the least useful part. Returns false when there is none left to drop. */
function shrink(fingerprint: Fingerprint): boolean {
  const longest = fingerprint.selectors.toSorted((a, b) => b.value.length - a.value.length)[0];
  const [attribute] = Object.entries(fingerprint.attributes ?? {}).sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  if (sizeOf(fingerprint.hosts ?? []) > 1000) delete fingerprint.hosts;
  else if (longest && sizeOf(longest) > 1000)
    fingerprint.selectors = fingerprint.selectors.filter((other) => other !== longest);
  else if ((fingerprint.lookAlikes?.length ?? 0) > 3) fingerprint.lookAlikes?.pop();
  else if (attribute) delete fingerprint.attributes?.[attribute];
  else return !!fingerprint.selectors.pop();
  return true;
}

/** The fingerprint as it is stored: without empty parts, and within the size limit. */
export function compact(full: Fingerprint): Fingerprint {
  const fingerprint = { selectors: [], ...JSON.parse(jsonOf(full), withoutEmpty) } as Fingerprint;
  while (sizeOf(fingerprint) > BYTE_LIMIT && shrink(fingerprint));
  return fingerprint;
}
