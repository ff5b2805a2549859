import { HealError } from '../sdk/model/problem.js';
import { ASSET_BASE_GLOBAL, assetUrl } from '../sdk/runtime/assets.js';

/** Runs from its source text in the user's page, so it must use nothing from outside itself. */
function load(src: string): void {
  const explain = (): void =>
    alert(
      `Heal could not load ${src}. Either its server is not running, or this page's Content Security Policy or the browser's local network permission forbids it. Use the full bookmarklet in Chrome or Edge, or serve Heal's folder from this site and add its script tag.`,
    );
  try {
    document.documentElement.append(Object.assign(document.createElement('script'), { src, onerror: explain }));
  } catch {
    explain();
  }
}

/** `inline` holds all of Heal. `loader` is short enough for Firefox, and fetches Heal from where this page came from. */
export async function bookmarkletFor(kind: 'inline' | 'loader'): Promise<string> {
  const [folder, script, text] = ['.', 'heal-bookmarklet.js', 'heal-bookmarklet.txt'].map(assetUrl);
  const code = (source: string): string => `javascript:${encodeURIComponent(source)}`;
  if (script && kind === 'loader') return code(`void (${load.toString()})(${JSON.stringify(script)})`);
  const response = text ? await fetch(text).catch(() => undefined) : undefined;
  const inline = response?.ok ? (await response.text()).trim() : '';
  if (inline.startsWith('javascript:'))
    return code(`window.${ASSET_BASE_GLOBAL}=${JSON.stringify(folder)};`) + inline.slice('javascript:'.length);
  throw new HealError({
    code: 'capability-missing',
    what: 'Could not make the bookmarklet.',
    why: 'heal-bookmarklet.txt is not served beside this page.',
    next: "Open the runner page from Heal's own server (npm start), or copy the whole of its dist folder.",
  });
}
