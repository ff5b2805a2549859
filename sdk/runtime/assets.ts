import { HealError, messageOf } from '../model/problem.js';

/** A bookmarklet has no script element, so its install screen writes the URL into this global. */
export const ASSET_BASE_GLOBAL = 'healAssetBase';

const script = typeof document === 'undefined' ? null : (document.currentScript as HTMLScriptElement | null);
let base = script?.src || ((globalThis as Record<string, unknown>)[ASSET_BASE_GLOBAL] as string | undefined);

/** For the ES modules, which cannot tell where the folder with `heal-runner.html` is served. */
export function setAssetBase(folderUrl: string): void {
  base = new URL(folderUrl.replace(/\/?$/, '/'), location.href).href;
}

/** The URL of a file beside the script that is running. Undefined in a bookmarklet that was not given one. */
export const assetUrl = (fileName: string): string | undefined => (base ? new URL(fileName, base).href : undefined);

/** Loads `heal-<name>.js`, which is built from `<name>.lazy.ts`. */
export async function loadPart<Part>(name: string): Promise<Part> {
  const url = assetUrl(`heal-${name}.js`);
  try {
    if (!url) throw new Error('This bookmarklet does not know where Heal is served.');
    return (await import(/* @vite-ignore */ url)) as Part;
  } catch (cause) {
    const problem = {
      code: 'capability-missing',
      what: `Could not load heal-${name}.js.`,
      why: messageOf(cause),
      next: "Keep Heal's server running and install the bookmarklet from it, or serve Heal's folder from this site.",
    } as const;
    throw new HealError(problem, { cause });
  }
}
