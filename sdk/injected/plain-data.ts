const MAX_DEPTH = 30;

/** What a structured clone can hold, as JSON: maps and sets become lists, and binary data its kind and size. */
export function plainData(value: unknown, around: readonly unknown[] = []): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (around.includes(value) || around.length > MAX_DEPTH) return '[Nested]';
  const inner = (item: unknown): unknown => plainData(item, [...around, value]);
  // Not `instanceof`: the value belongs to the app's window.
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind === 'Date') return (value as Date).toJSON();
  if (/^(Array|Map|Set)$/.test(kind)) return Array.from(value as Iterable<unknown>, inner);
  if (kind === 'Object') return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]));
  const { size, byteLength = size } = value as { size?: number; byteLength?: number };
  return byteLength === undefined ? `[${kind}]` : `[${kind} of ${byteLength} bytes]`;
}
