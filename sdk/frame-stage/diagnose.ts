import type { Problem } from '../model/problem.js';
import { maskUrls } from '../secrets/url-masking.js';

const USE_PLAYWRIGHT = 'Sign in first and start the flow after that, or run it on the Playwright stage: `heal run`.';

export const otherOrigin = (url: string): Problem => ({
  code: 'cross-origin',
  what: `The app went to another origin${URL.canParse(url) ? `, ${new URL(url).origin}` : ''}.`,
  why: `A script on ${location.origin} can neither see nor operate pages there.`,
  next: USE_PLAYWRIGHT,
});

export const framingRefused = (why: string): Problem => ({
  code: 'framing-refused',
  what: 'The app does not run in a frame.',
  why,
  next: "Run the flow in a window, or allow the app's own origin to frame it (X-Frame-Options: SAMEORIGIN).",
});

export const noHistory = (where: string): Problem => ({
  code: 'navigation-failed',
  what: `Could not go ${where}.`,
  why: "The tab's history has no page there.",
  next: 'Use a "goto" step for a page that was visited before the recording began.',
});

export const FRAME_BUSTING = 'It tried to take over the whole tab by setting top.location.';

const ask = (url: string, redirect: RequestRedirect): Promise<Response | undefined> =>
  fetch(url, { redirect, mode: 'same-origin', signal: AbortSignal.timeout(5000) }).catch(() => undefined);

const HOST_IN_APP =
  "Open Heal from a page of the app, with the bookmarklet or the launcher's Flows button. `heal start` and `heal run` work too.";

const separatesWindows = (response: Response | undefined): boolean =>
  /^(same-origin|noopener)/.test(response?.headers.get('cross-origin-opener-policy') ?? '');

/** A frame is isolated only if the page around it is. */
export async function lacksIsolation(url: string): Promise<Problem | undefined> {
  if (crossOriginIsolated) return undefined;
  const response = await fetch(maskUrls(url), { method: 'HEAD', signal: AbortSignal.timeout(2000) }).catch(
    () => undefined,
  );
  const embedding = response?.headers.get('cross-origin-embedder-policy') ?? '';
  if (!separatesWindows(response) || !/^(require-corp|credentialless)/.test(embedding)) return undefined;
  return {
    code: 'capability-missing',
    what: 'The app needs cross-origin isolation, which this page lacks.',
    why: 'It is served with Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy, and has no SharedArrayBuffer in a frame of a page without them.',
    next: HOST_IN_APP,
  };
}

/** Why a tab that was sent to `url` shows something that we cannot read. The browser does not say, so we ask the server. */
export async function diagnose(url: string, kind: 'frame' | 'window'): Promise<Problem> {
  if (new URL(url).origin !== location.origin) return otherOrigin(url);
  const page = maskUrls(new URL(url).pathname);
  const response = await ask(url, 'follow');
  if (!response && (await ask(url, 'manual'))?.type === 'opaqueredirect') {
    return { ...otherOrigin(''), what: `${page} redirects to another origin.` };
  }
  const rule = response?.headers.get('x-frame-options');
  const policy = /frame-ancestors[^;,]*/i.exec(response?.headers.get('content-security-policy') ?? '')?.[0];
  if (kind === 'frame' && (rule || policy))
    return framingRefused(`${page} is served with "${policy ?? `X-Frame-Options: ${rule}`}".`);
  if (!response?.ok) {
    return {
      code: 'navigation-failed',
      what: `Could not load ${page}.`,
      why: response ? `The server answered ${response.status}.` : 'The server did not answer.',
      next: 'Check that the app is running and that the URL is right.',
    };
  }
  if (kind === 'frame')
    return framingRefused(`The browser would not show ${page} in one, or the page sent it on to another origin.`);
  if (separatesWindows(response))
    return {
      code: 'cross-origin',
      what: "The app's window is cut off from this page.",
      why: `${page} is served with Cross-Origin-Opener-Policy${rule || policy ? ', and refuses frames too' : ''}. Only a page with the same policy keeps hold of it.`,
      next: HOST_IN_APP,
    };
  return {
    code: 'cross-origin',
    what: "The app's window is out of reach.",
    why: 'It was closed, or went to another origin.',
    next: USE_PLAYWRIGHT,
  };
}
