import { assetUrl } from '../sdk/runtime/assets.js';

/** Tells the bookmarklet's script to show this screen instead of starting a recording. */
export const OPEN_ROUTE_GLOBAL = 'healOpenRoute';

/** Loads the runner's screens into this page, which so keeps the app's origin and policies. */
export function hostRunner(route: string): void {
  Reflect.set(window, OPEN_ROUTE_GLOBAL, route);
  const script = Object.assign(document.createElement('script'), { src: assetUrl('heal-bookmarklet.js') });
  document.documentElement.append(script);
}

/** A page without the app's opener policy loses hold of its windows, and a service worker may answer with the app. */
async function mustHost(page: string): Promise<boolean> {
  if (new URL(page).origin !== location.origin || crossOriginIsolated) return true;
  const { serviceWorker } = navigator as Partial<Navigator>;
  if (serviceWorker?.controller && (await serviceWorker.getRegistration(page))) return true;
  const { headers } = await fetch(location.pathname, { method: 'HEAD', signal: AbortSignal.timeout(2000) });
  return /^(same-origin|noopener)/.test(headers.get('cross-origin-opener-policy') ?? '');
}

export async function openRunner(route: string): Promise<void> {
  const page = assetUrl('heal-runner.html');
  if (page && (await mustHost(page).catch(() => false))) hostRunner(route);
  else location.assign(`${page ?? 'heal-runner.html'}#${route}`);
}

/** True where a service worker or a catch-all route has answered the runner page's URL with the app. */
export const standsInForRunner = (): boolean =>
  window === top &&
  (assetUrl('heal-runner.html') === location.origin + location.pathname || location.pathname === '/__heal/');
