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
  return {
    code: 'cross-origin',
    what: "The app's window is out of reach.",
    why: 'It was closed, went to another origin, or was cut off by Cross-Origin-Opener-Policy.',
    next: USE_PLAYWRIGHT,
  };
}
