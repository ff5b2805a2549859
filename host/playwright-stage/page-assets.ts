// The images and fonts of a capture, so that its replay needs no network.
import pTimeout from 'p-timeout';
import type { BrowserContext, Response } from 'playwright-core';
import type { AssetLoader } from '../../sdk/results/packed-capture.js';

const MAX_FILE_BYTES = 1_000_000;
const MAX_BYTES = 20_000_000;
const MAX_FILES = 300;
const READ_TIMEOUT_MS = 1000;

type Asset = Promise<string | undefined>;

/** Most flows show the same files. By URL and version. */
const known = new Map<string, Asset>();
let knownBytes = 0;

async function read(response: Response, type: string): Asset {
  const body = await response.body();
  if (body.length > MAX_FILE_BYTES) return undefined;
  knownBytes += body.length;
  return `data:${type};base64,${body.toString('base64')}`;
}

function isAsset(response: Response): boolean {
  const type = response.request().resourceType();
  // rrweb reads a style sheet itself, unless it is of another origin.
  const isForeign = (): boolean =>
    !response
      .request()
      .headers()
      .referer?.startsWith(`${new URL(response.url()).origin}/`);
  return (
    response.ok() &&
    /^https?:/.test(response.url()) &&
    (type === 'image' || type === 'font' || (type === 'stylesheet' && isForeign()))
  );
}

/** Reads them as they arrive, since the browser drops them with their page. */
export function collectAssets(context: BrowserContext, signal: AbortSignal): AssetLoader {
  const own = new Map<string, Asset>();
  const onResponse = (response: Response): void => {
    if (own.size >= MAX_FILES || own.has(response.url()) || !isAsset(response)) return;
    const { etag, 'last-modified': modified, 'content-length': length, 'content-type': type = '' } = response.headers();
    if (Number(length) > MAX_FILE_BYTES) return;
    if (knownBytes > MAX_BYTES) {
      known.clear();
      knownBytes = 0;
    }
    const key = (etag ?? modified) && JSON.stringify([response.url(), etag, modified, length]);
    const asset =
      (key && known.get(key)) ||
      read(response, /^[\w.+/-]*/.exec(type)?.[0] ?? '').catch(() => void known.delete(key ?? ''));
    if (key) known.set(key, asset);
    own.set(response.url(), asset);
  };
  context.on('response', onResponse);
  signal.addEventListener('abort', () => context.off('response', onResponse));
  return async (url) => {
    const asset = own.get(url);
    return asset && pTimeout(asset, { milliseconds: READ_TIMEOUT_MS, message: false });
  };
}
