import { relativeUrl } from '../../../sdk/model/url.js';
import { writeCode, type AttachCode } from '../../../sdk/frame-stage/attach/wire.js';
import { RUNNER_PATH } from '../../dev-server/heal-routes.js';

const RUNNER_FILE = 'heal-runner.html';
/** Where the Vite plugin and the proxy, the docs' script tag and `npm start` have the runner page. */
const USUAL_PATHS = [RUNNER_PATH, `/heal/${RUNNER_FILE}`, `/${RUNNER_FILE}`];
const LOOKING_MS = 2000;

/** Many apps answer any path with their own first page, so the status says little. */
async function runnerPageAt(url: URL): Promise<URL> {
  const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(LOOKING_MS) });
  if (response.ok && (await response.text()).includes('src="heal-runner.js"')) return url;
  throw new Error('That is not the runner page.');
}

/** A link, where the app's origin serves the runner page; else the code, and where to paste it. */
export async function invitationFor(code: AttachCode, app: URL | undefined): Promise<string> {
  const isRunner = app?.pathname.endsWith(`/${RUNNER_FILE}`);
  const candidates = app && !isRunner ? USUAL_PATHS.map((path) => runnerPageAt(new URL(path, app))) : [];
  const runner = isRunner ? app : await Promise.any(candidates).catch(() => undefined);
  if (app && runner) {
    const query = new URLSearchParams({ code: writeCode(code), ...(!isRunner && { at: relativeUrl(app.href) }) });
    return `Open this URL in your own browser, and press Attach: ${runner.origin}${runner.pathname}#/attach?${String(query)}`;
  }
  const where = app ? `on ${app.origin}` : 'on your app at localhost';
  return (
    `In your own browser, open Heal's runner page ${where} (with the bookmarklet: press it, then discard the recording with ×). ` +
    `Choose Agent, paste this code and press Attach: ${writeCode(code)}`
  );
}
