// Calls as source code.
import type { Call } from '../../sdk/injected/locators/wire.js';
import { chainOf } from './chain.js';

export type Writer = (text: string) => string;

export function quoted(text: string, quote = "'"): string {
  const other = quote === "'" ? '"' : "'";
  const mark = text.includes(quote) && !text.includes(other) ? other : quote;
  const body = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)|'/g, (all, escaped?: string) =>
      escaped === '"' || !escaped ? (all.at(-1) === mark ? '\\' : '') + all.at(-1) : all,
    )
    .replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
  return mark + body + mark;
}

function valueCode(value: unknown, write: Writer): string {
  if (typeof value === 'string') return write(value);
  const chain = chainOf(value);
  if (chain) return codeOf(chain.links, write);
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return String(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.length ? `{ ${entries.map(([key, item]) => `${key}: ${valueCode(item, write)}`).join(', ')} }` : '{}';
}

export const argumentCodes = ({ args }: Call, write: Writer = quoted): string[] =>
  args.map((value) => valueCode(value, write));

/** As in `getByRole('row').first()`. Unlike a locator's `toString`, it is the same in each version of Playwright. */
export const codeOf = (calls: readonly Call[], write: Writer = quoted): string =>
  calls
    .filter(({ method }) => method !== 'describe')
    .map((call) => `${call.method}(${argumentCodes(call, write).join(', ')})`)
    .join('.');
