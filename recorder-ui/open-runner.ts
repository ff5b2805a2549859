import { assetUrl } from '../sdk/runtime/assets.js';

/** Tells the bookmarklet's script to show this screen instead of starting a recording. */
export const OPEN_ROUTE_GLOBAL = 'healOpenRoute';

/** The runner must be on the app's origin. If Heal is served from another, its screens are loaded into this page. */
export function openRunner(route: string): void {
  const page = assetUrl('heal-runner.html');
  if (!page || new URL(page).origin === location.origin)
    return location.assign(`${page ?? 'heal-runner.html'}#${route}`);
  Reflect.set(window, OPEN_ROUTE_GLOBAL, route);
  document.documentElement.append(
    Object.assign(document.createElement('script'), { src: assetUrl('heal-bookmarklet.js') }),
  );
}
