// A capture that needs no network, and shares its style sheets, images and fonts with other runs'.
import type { eventWithTime } from '@rrweb/types';
import type { AssetLine, RunLine } from '../model/results.js';
import { fromBase64, toBase64 } from '../util/base64.js';
import { fnv1a } from '../util/fnv1a.js';

export type PackedCapture = Pick<RunLine, 'capture' | 'assets'>;

/** Gives a `data:` URL, or undefined for a file that is not at hand. */
export type AssetLoader = (url: string) => Promise<string | undefined>;

const MIN_SHARED_CSS = 1000;
const CSS_PLACEHOLDER = 'heal-css:';
const URL_ATTRIBUTES = /^(src|poster|href|xlink:href)$/;
const URL_IN_CSS = /url\((["']?)(https?:[^"')\s]+)\1\)/g;

export const assetOf = (data: string): AssetLine => ({
  type: 'asset',
  id: `${fnv1a(data).toString(36)}-${data.length.toString(36)}`,
  data,
});

const through = async (data: BlobPart, stream: CompressionStream | DecompressionStream): Promise<Response> =>
  new Response(new Blob([data]).stream().pipeThrough(stream));

interface Element {
  tagName?: string;
  attributes?: Record<string, unknown>;
}

export async function packCapture(
  events: readonly eventWithTime[],
  load: AssetLoader,
): Promise<{ packed: PackedCapture; assets: AssetLine[] }> {
  if (!events.length) return { packed: {}, assets: [] };
  const found = new Map<string, AssetLine>();
  const urls = new Set<string>();
  const json = JSON.stringify(events, (key, value: unknown) => {
    const { tagName, attributes } = (value ?? {}) as Element;
    if (attributes && !Array.isArray(attributes) && tagName !== 'a' && tagName !== 'iframe' && tagName !== 'script') {
      for (const [name, url] of Object.entries(attributes))
        if (URL_ATTRIBUTES.test(name) && typeof url === 'string' && /^https?:/.test(url)) urls.add(url);
    }
    if (typeof value !== 'string') return value;
    if (value.includes('url(')) for (const [, , url = ''] of value.matchAll(URL_IN_CSS)) urls.add(url);
    if (key !== '_cssText' || value.length < MIN_SHARED_CSS) return value;
    const asset = assetOf(value);
    found.set(CSS_PLACEHOLDER + asset.id, asset);
    return CSS_PLACEHOLDER + asset.id;
  });
  await Promise.all(
    [...urls].map(async (url) => {
      const data = await load(url);
      if (data) found.set(url, assetOf(data));
    }),
  );
  const bytes = new Uint8Array(await (await through(json, new CompressionStream('gzip'))).arrayBuffer());
  const assets = Object.fromEntries([...found].map(([name, { id }]) => [name, id]));
  return { packed: { capture: toBase64(bytes), assets }, assets: [...found.values()] };
}

export async function unpackCapture(
  { capture, assets = {} }: PackedCapture,
  assetWith: (id: string) => string | undefined,
): Promise<eventWithTime[]> {
  if (!capture) return [];
  const ids = new Map(Object.entries(assets));
  const dataFor = (name: string): string | undefined => assetWith(ids.get(name) ?? '');
  const json = await (await through(fromBase64(capture), new DecompressionStream('gzip'))).text();
  return JSON.parse(json, (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    // The browser would choose a file that is not here.
    if (key === 'srcset') return undefined;
    return (dataFor(value) ?? value).replace(URL_IN_CSS, (_, _quote, url: string) => `url("${dataFor(url) ?? ''}")`);
  }) as eventWithTime[];
}
