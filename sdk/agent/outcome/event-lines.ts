import type { PageEvent } from '../../model/run.js';
import { maskUrls } from '../../secrets/url-masking.js';

const MAX_OF_A_KIND = 5;
const MAX_TEXT_LENGTH = 300;

/** Masked first, since half a secret would not be recognised as one. */
type Mask = (text: string) => string;

const cut = (text: string): string => (text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text);

/** A page's words in a line of Heal's: on that line, and in quotes. */
export const quoted = (text: string): string => JSON.stringify(cut(text));

export const shortUrl = (url: string, pageUrl: string): string => {
  const origin = URL.canParse(pageUrl) ? new URL(pageUrl).origin : '';
  return cut(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
};

function lineOf(event: PageEvent, pageUrl: string, mask: Mask): [kind: string, line: string] | undefined {
  const safe: Mask = (text) => maskUrls(mask(text));
  if (event.type === 'download')
    return ['downloads', `The download ${quoted(safe(event.name))} has begun. Save it with \`download\`.`];
  if (event.type === 'console')
    return ['errors', `${event.uncaught ? 'Uncaught error' : 'Console error'}: ${quoted(safe(event.text))}`];
  if (event.type !== 'request') return undefined;
  const answer = event.failure ? `no answer (${cut(event.failure)})` : event.status || 'answered';
  return [
    isWrite(event.method) ? 'writes' : 'failed reads',
    `${event.method} ${shortUrl(safe(event.url), pageUrl)} → ${answer}`,
  ];
}

const isWrite = (method: string): boolean => !/^(GET|HEAD|OPTIONS)$/.test(method);

/** Downloads, errors, writes, and reads that failed. A missing image, or a probe with HEAD, is not the action's outcome. */
export function isNews(event: PageEvent): boolean {
  if (event.type === 'console') return event.level === 'error';
  if (event.type !== 'request') return event.type === 'download';
  const hasFailed = event.failure ? event.failure !== 'aborted' : (event.status ?? 0) >= 400;
  return isWrite(event.method) || (hasFailed && event.method === 'GET' && event.resource !== 'other');
}

/** In order, each once. Of each kind there are a few, and what went wrong is left out last. */
export function eventLines(events: readonly PageEvent[], pageUrl: string, mask: Mask): string[] {
  const all = new Map<string, { kind: string; times: number; isFine: boolean }>();
  for (const event of events) {
    const [kind, line] = lineOf(event, pageUrl, mask) ?? [];
    const isFine = event.type === 'request' && !event.failure && (event.status ?? 0) < 400;
    if (kind && line) all.set(line, { kind, isFine, times: (all.get(line)?.times ?? 0) + 1 });
  }
  const more = [...new Set([...all.values()].map(({ kind }) => kind))].flatMap((kind) => {
    const left = [...all]
      .filter(([, one]) => one.kind === kind)
      .sort(([, a], [, b]) => Number(a.isFine) - Number(b.isFine))
      .slice(MAX_OF_A_KIND);
    for (const [line] of left) all.delete(line);
    return left.length ? `And ${left.length} more ${kind}.` : [];
  });
  return [...[...all].map(([line, { times }]) => (times > 1 ? `${line} (${times} times)` : line)), ...more];
}
