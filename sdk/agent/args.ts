export type Args = Record<string, unknown>;

export const isRecord = (value: unknown): value is Args =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const camelCase = (name: string): string =>
  name.replace(/(?<=[a-z])[_-]([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** With `snake_case` keys as `camelCase`, and without those that are undefined. */
export const tidyKeys = (args: Args): Args =>
  Object.fromEntries(
    Object.entries(args).flatMap(([key, value]) => (value === undefined ? [] : [[camelCase(key), value]])),
  );
