import type { Helper } from './dialect.js';
import { CARET_TO_END, SELECT_TEXT } from './page-scripts.js';

const typed = (source: string): string =>
  source
    .replace('(element,', '(element: any,')
    .replace('(offset)', '(offset: number): [Node, number]')
    .replace('const walker', 'const walker: any')
    .replace('getSelection()', 'getSelection()!')
    .replaceAll('\n', '\n  ');

export const TYPESCRIPT_HELPERS: Record<Helper, string> = {
  required: `function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(\`Set the environment variable \${name}.\`);
  return value;
}`,
  runScript: `function runScript(root: Locator, script: string, vars = {}): Promise<any> {
  const body = \`return (async () => {\${script}\\n})()\`;
  return root.evaluate((element, { body, vars }) => new Function('vars', 'element', body)(vars, element), { body, vars });
}`,
  callInPage: `const callInPage = (page: Page, source: string, value: object) => page.evaluate(\`(\${source})(\${JSON.stringify(value)})\`);`,
  asText: `const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value ?? null));`,
  escapePattern: `const escapePattern = (text: string) => text.replace(/[.*+?^\${}()|[\\]\\\\]/g, '\\\\$&');`,
  oneLine: `/** A line break would submit the form. */
const oneLine = (text: string) => text.replace(/[\\r\\n]/g, '');`,
  inApp: `/** Playwright would drop the base URL's folder before a path that starts with a slash. */
function inApp(baseURL: string | undefined, url: string) {
  if (!baseURL) return url;
  const { origin, pathname } = new URL(baseURL);
  const folder = pathname.replace(/\\/?$/, '/');
  const isBelow = /^\\/(?!\\/)/.test(url) && !url.replace(/[?#].*|$/, '/').startsWith(folder);
  return new URL(isBelow ? \`.\${url}\` : url, origin + folder).href;
}`,
  folderPattern: `/** For the base URL's folder, which a flow's paths may leave out. */
const folderPattern = (baseURL = 'http://localhost') => \`(\${new URL(baseURL).pathname.replace(/\\/$/, '').replace(/[^\\w/]/g, '\\\\$&')})?\`;`,
  pointIn: `/** A point by fractions of the element's size. After a heal there is none, and its middle is used. */
async function pointIn(element: Locator, x: number, y: number, asRecorded?: Locator) {
  await element.scrollIntoViewIfNeeded();
  if (asRecorded && !(await asRecorded.count())) return undefined;
  const { width, height } = (await element.boundingBox())!;
  return { x: x * width, y: y * height };
}`,
  selectText: `function selectText(field: Locator, start: number, end: number) {
  return field.evaluate(${typed(SELECT_TEXT)}, [start, end]);
}`,
  caretToEnd: `function caretToEnd(field: Locator, unlessFocused = false) {
  return field.evaluate(${typed(CARET_TO_END)}, unlessFocused);
}`,
  closeTab: `/** Gives the tab that comes to the front. The only one stays open. */
async function closeTab(page: Page) {
  if (page.context().pages().length > 1) await page.close();
  return page.context().pages().slice(-1)[0];
}`,
  sendOn: `function sendOn(route: Route, changed: Record<string, string>, removed: string[]) {
  const headers = { ...route.request().headers(), ...changed };
  for (const name of removed) delete headers[name];
  return route.continue({ headers });
}`,
  urlOrBase: `const urlOrBase = (page: Page, baseURL?: string) => (page.url().startsWith('http') ? page.url() : baseURL!);`,
  hostOf: `const hostOf = (url: string) => new URL(url).hostname;`,
  restoreState: `async function restoreState(page: Page, path: string) {
  const { url = page.url(), ...state } = JSON.parse(readFileSync(path, 'utf8'));
  // The open page could write its own state back as it unloads.
  await page.goto('about:blank');
  await page.context().setStorageState(state);
  await page.goto(url);
}`,
  emulateDevice: `/** Playwright fixes a device when it makes a context, so this asks Chromium. */
async function emulateDevice(page: Page, { viewport, userAgent = '', deviceScaleFactor, isMobile, hasTouch }: any) {
  await page.setViewportSize(viewport);
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setDeviceMetricsOverride', { ...viewport, screenWidth: viewport.width, screenHeight: viewport.height, deviceScaleFactor, mobile: isMobile });
  await session.send('Emulation.setTouchEmulationEnabled', { enabled: hasTouch });
  await session.send('Emulation.setUserAgentOverride', { userAgent });
}`,
};
