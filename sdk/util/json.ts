type Replacer = (this: unknown, key: string, value: unknown) => unknown;

/** `JSON.stringify` for code that runs in the app's window, where Prototype.js gives lists a `toJSON` that turns them into text. */
export const jsonOf = (data: unknown, replace: Replacer = (_, value) => value): string =>
  JSON.stringify(data, function (this: Record<string, unknown>, key, value: unknown) {
    return replace.call(this, key, Array.isArray(this[key]) ? this[key] : value);
  });
