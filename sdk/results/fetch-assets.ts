import { toBase64 } from '../util/base64.js';
import type { AssetLoader } from './packed-capture.js';

const MAX_FILE_BYTES = 1_000_000;
const MAX_FILES = 100;
const TIMEOUT_MS = 3000;

/** For a capture that was taken in a page: asks this origin for its images and fonts. */
export function fetchAssets(): AssetLoader {
  let left = MAX_FILES;
  return async (url) => {
    if (!url.startsWith(`${location.origin}/`) || left-- <= 0) return undefined;
    try {
      const response = await fetch(url, { cache: 'force-cache', signal: AbortSignal.timeout(TIMEOUT_MS) });
      const type = /^(image|font|application\/(x-)?font)[\w.+/-]*/.exec(
        response.headers.get('content-type') ?? '',
      )?.[0];
      const bytes = response.ok && type ? new Uint8Array(await response.arrayBuffer()) : undefined;
      return bytes && bytes.length <= MAX_FILE_BYTES ? `data:${type};base64,${toBase64(bytes)}` : undefined;
    } catch {
      return undefined;
    }
  };
}
