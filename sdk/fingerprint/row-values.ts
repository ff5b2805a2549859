import { lineage } from '../dom/composed.js';
import { isTextField } from '../dom/fields.js';
import { PrivateFields } from '../dom/private-fields.js';
import type { Reader } from './reader.js';
import { hash } from './words.js';

const FIELD_LIMIT = 4;

/** For each of several identical elements, a hash of what the fields in its row hold. Private fields are left out. */
export function rowValues(twins: readonly Element[], reader: Reader): string[] {
  const twinsInside = new Map<Element, number>();
  for (const node of twins.flatMap(lineage)) twinsInside.set(node, (twinsInside.get(node) ?? 0) + 1);
  const secrets = new PrivateFields();
  return twins.map((twin) => {
    const row = lineage(twin).findLast((node) => twinsInside.get(node) === 1) ?? twin;
    const fields = [row, ...row.querySelectorAll('input, textarea')].filter(isTextField).slice(0, FIELD_LIMIT);
    return hash(fields.map((field) => (field.value && !secrets.kindOf(field) ? reader.clean(field.value) : '')).join());
  });
}
