import type { CDPSession, Frame, Page } from 'playwright-core';
import { isChromium } from './tools/emulation.js';

const sessions = new WeakMap<Page, Promise<CDPSession | undefined>>();

function sessionOf(page: Page): Promise<CDPSession | undefined> {
  const session =
    sessions.get(page) ??
    page
      .context()
      .newCDPSession(page)
      .catch(() => undefined);
  sessions.set(page, session);
  return session;
}

/** The text that an expression gives or promises. Chromium's top frame is asked directly, for half of Playwright's work. */
export async function evaluateText(frame: Frame, expression: string): Promise<string | undefined> {
  const session = !frame.parentFrame() && isChromium(frame.page()) && (await sessionOf(frame.page()));
  if (!session) return frame.evaluate<string | undefined>(expression);
  const asked = { expression, awaitPromise: true, userGesture: true };
  const { result, exceptionDetails } = await session.send('Runtime.evaluate', asked);
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value as string | undefined;
}
