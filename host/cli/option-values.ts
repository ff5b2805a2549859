import { InvalidArgumentError } from 'commander';
import { usageError } from '../../sdk/model/problem.js';

export const repeated = (value: string, before: readonly string[] = []): string[] => [...before, value];

export const wholeNumber =
  (least: number, most: number) =>
  (value: string): number => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };

export function amount(value: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(value)) return Number(value);
  throw new InvalidArgumentError('It must be a number of US dollars, such as 0.25.');
}

/** Takes `de_DE` too, as systems write it. */
export function locale(value: string): string {
  try {
    return new Intl.Locale(value.replaceAll('_', '-')).toString();
  } catch {
    throw new InvalidArgumentError('It must be a language tag, such as de-DE.');
  }
}

/** A bare `host:port` is Chrome's debugging URL. */
export const browserUrl = (value: string): string => (/^[\w.-]+:\d+\/?$/.test(value) ? `http://${value}` : value);

export const portNumber = wholeNumber(1024, 65_535);

export function localHostName(value: string): string {
  if (/^(127\.0\.0\.1|([a-z\d-]+\.)*localhost)$/i.test(value)) return value.toLowerCase();
  throw new InvalidArgumentError('It must be 127.0.0.1, localhost or a name that ends in .localhost.');
}

export function shard(value: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Write it like 2/4: the second of four shards.');
}

/** Takes `localhost:3000` too. The message does not repeat the value, which may hold a password. */
export function webUrl(value: string, what: string): URL {
  const url = /^(localhost|127\.0\.0\.1|\[::1\]|[\w.-]+(?=:\d))(:\d+)?(\/|$)/.test(value) ? `http://${value}` : value;
  if (URL.canParse(url) && /^https?:$/.test(new URL(url).protocol)) return new URL(url);
  throw usageError(
    `${what} is not valid.`,
    'It must start with http:// or https://.',
    'Write it like http://localhost:3000.',
  );
}
