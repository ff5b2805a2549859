import { jsonOf } from './json.js';

/** Starts a string that stands for something that JSON lacks. A string of the app's that starts with it gets a second. */
const MARK = '\0';
const WRITTEN_MARK = '\\u0000';

/** JSON that also carries element handles, by number, and `undefined` in a list of arguments. */
export function pack(message: object, numberOf?: (value: object) => number | undefined): string {
  return jsonOf(message, function (_, value) {
    if (typeof value === 'string') return value.startsWith(MARK) ? MARK + value : value;
    if (typeof value === 'number' && !Number.isFinite(value)) return `${MARK}n${value}`;
    if (value === undefined && Array.isArray(this)) return MARK;
    const number = typeof value === 'object' && value ? numberOf?.(value) : undefined;
    return number === undefined ? value : `${MARK}e${number}`;
  });
}

export function unpack(text: string, handleFor?: (number: number) => unknown): unknown {
  if (!text.includes(WRITTEN_MARK)) return JSON.parse(text);
  return JSON.parse(text, (_, value: unknown) => {
    if (typeof value !== 'string' || !value.startsWith(MARK)) return value;
    if (value[1] === MARK) return value.slice(1);
    const number = Number(value.slice(2));
    return value[1] === 'e' ? handleFor?.(number) : value[1] === 'n' ? number : undefined;
  });
}
