import { pathToFileURL } from 'node:url';
import { browser } from './flows.mjs';

/** Opens a report's file, or a review's URL. `page.problems` lists its errors and its requests to the network. */
export async function openReport(place, options) {
  const isServed = place.startsWith('http');
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: !isServed, ...options });
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on(
    'requestfinished',
    (request) => !isServed && /^http/.test(request.url()) && page.problems.push(request.url()),
  );
  page.press = (name, role = 'button') =>
    page
      .getByRole(role, { name, exact: typeof name === 'string' })
      .first()
      .click();
  page.sees = (text) => page.getByText(text).first().waitFor();
  await page.goto(isServed ? place : pathToFileURL(place).href);
  return page;
}
