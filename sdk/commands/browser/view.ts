import * as z from 'zod/mini';
import { fromBase64 } from '../../util/base64.js';
import { refusal } from '../../model/problem.js';
import { targetSchema } from '../../model/target.js';
import { maskUrls } from '../../secrets/url-masking.js';
import { MAX_SCREENSHOT_SIDE, type ScreenshotOptions } from '../../stage/tools/stage-tools.js';
import { pageUrl } from '../page-url.js';
import { flag, help } from '../schemas.js';
import { defineBrowserCommand, optionalText } from './browser-command.js';

/** Models' APIs refuse a larger image, and with it every later message of the conversation. */
const MAX_INLINE_SIDE = 8000;
const MAX_INLINE_LENGTH = 5_000_000;
const SMALLER = { type: 'jpeg', quality: 50 } as const;

const typeOf = (filename = ''): ScreenshotOptions['type'] =>
  /\.jpe?g$/i.test(filename) ? 'jpeg' : /\.webp$/i.test(filename) ? 'webp' : 'png';

export const screenshot = defineBrowserCommand({
  name: 'screenshot',
  summary: 'Take a screenshot of the viewport, the whole page or an element, with secrets covered.',
  access: 'read',
  agent: { query: ['partial'], returns: 'image', unmasked: ['image'] },
  degraded: {
    without: 'screenshots',
    reason:
      'Drawn by snapdom from a copy of the page. The layout can be some pixels off, and content from other origins can be missing.',
  },
  input: z.strictObject({
    target: z.optional(targetSchema),
    fullPage: flag('The whole page, not only what is in view.'),
    filename: optionalText('Save it to this file, and return only its path.'),
    type: help(z.optional(z.enum(['png', 'jpeg', 'webp'])), "By default what the file's name says, else png."),
    quality: help(z.optional(z.int().check(z.gte(1), z.lte(100))), 'For jpeg and webp, from 1 to 100.'),
    scale: help(z._default(z.enum(['css', 'device']), 'css'), 'One pixel for each CSS pixel, or each device pixel.'),
  }),
  describe: ({ target, fullPage }) =>
    `Take a screenshot of ${target?.name ?? (fullPage ? 'the whole page' : 'the page')}`,

  async run({ target, filename, type = typeOf(filename), ...rest }, { stage, files, withElement, note }) {
    if (target && rest.fullPage)
      throw refusal(
        'invalid-step',
        'Could not take the screenshot.',
        'It has a target and fullPage.',
        'Give only one.',
      );
    if (type === 'png' && rest.quality) note('A PNG has no quality, so that is left out.');
    const maxSide = filename ? MAX_SCREENSHOT_SIDE : MAX_INLINE_SIDE;
    const options = { ...rest, type, maxSide, quality: type === 'png' ? undefined : rest.quality };
    const element =
      target &&
      (await withElement(target, async (element) => {
        if (await element.call('isShown')) return { done: element };
        const [what, next] = [`Could not take a screenshot of ${target.name}.`, 'Bring it into view first.'];
        return { notYet: { code: 'target-not-actionable', what, why: 'It is hidden.', next } };
      }));
    const take = (wanted: ScreenshotOptions) =>
      element ? stage.tools.screenshot(wanted, element) : stage.tools.screenshot(wanted);
    const { base64, cut } = await take(options);
    if (cut)
      note(`The screenshot ends after ${maxSide} pixels.${filename ? '' : ' Give a filename for more, or a target.'}`);
    if (filename) return { path: await files.write(filename, fromBase64(base64)) };
    if (base64.length <= MAX_INLINE_LENGTH) return { image: { mimeType: `image/${type}`, base64 } };
    const smaller = await take({ ...options, ...SMALLER });
    if (smaller.base64.length > MAX_INLINE_LENGTH)
      throw refusal(
        'invalid-step',
        'Could not return the screenshot.',
        'It is larger than 5 MB.',
        'Give a filename, or a target.',
      );
    note('It was larger than 5 MB, so this is a JPEG of lower quality. Give a filename for the original.');
    return { image: { mimeType: 'image/jpeg', base64: smaller.base64 } };
  },
});

export const highlight = defineBrowserCommand({
  name: 'highlight',
  summary: 'Outline an element for a person to see, until the outline is cleared. The markup stays as it is.',
  access: 'read',
  agent: { query: ['partial'] },
  input: z.strictObject({
    target: z.optional(targetSchema),
    color: help(z._default(z.string(), '#e0434a'), 'A CSS colour.'),
    clear: flag("Take the target's outline away, or with no target all of them."),
  }),
  describe: ({ target, clear }) => `${clear ? 'Stop highlighting' : 'Highlight'} ${target?.name ?? 'everything'}`,

  async run({ target, color, clear }, { stage, locate }) {
    if (target) await (await locate(target)).call('highlight', clear ? null : color);
    else if (clear) await stage.call('clearHighlights');
    else throw refusal('invalid-step', 'There is nothing to highlight.', 'The step has no target.', 'Give it one.');
  },
});

export const scrollBy = defineBrowserCommand({
  name: 'scrollBy',
  summary: 'Scroll the page or an element by a distance. A page that does not scroll has its largest pane scrolled.',
  access: 'input',
  input: z.strictObject({
    x: help(z._default(z.number(), 0), 'Pixels to the right; negative is to the left.'),
    y: help(z._default(z.number(), 0), 'Pixels down; negative is up.'),
    target: z.optional(targetSchema),
  }),
  describe: ({ target, x, y }) => `Scroll ${target?.name ?? 'the page'} by ${x ? `${x}, ` : ''}${y} px`,

  /** `{ x, y, moved }`: where it is now. */
  async run({ target, x, y }, { stage, locate }) {
    const reached = await (target ? (await locate(target)).call('scrollBy', x, y) : stage.call('scrollBy', x, y));
    // The scroll event comes with one frame, and what the app draws for it with the next.
    await stage.nextFrame();
    await stage.nextFrame();
    return reached;
  },
});

export const listTabs = defineBrowserCommand({
  name: 'listTabs',
  summary: 'List the open tabs, each with the number that switchTab takes.',
  access: 'read',
  agent: { returns: 'page-text' },
  needs: ['tabs'],
  input: z.strictObject({}),
  describe: () => 'List the tabs',

  run: async (_, { stage }) => ({
    tabs: (await stage.tabs.list()).map((tab) => ({ ...tab, url: maskUrls(tab.url) })),
  }),
});

export const newTab = defineBrowserCommand({
  name: 'newTab',
  summary: 'Open a tab and go on in it.',
  access: 'input',
  needs: ['tabs'],
  input: z.strictObject({
    url: help(z._default(z.string(), 'about:blank'), 'A path, relative to the base URL, or a full URL.'),
    isolatedContext: optionalText(
      'Tabs with the same name here share cookies and storage with each other only. Needs the Playwright stage.',
    ),
  }),
  describe: ({ url }) => (url === 'about:blank' ? 'Open a new tab' : `Open ${url} in a new tab`),

  async run({ url, isolatedContext: name }, { stage, baseUrl, settings }) {
    const isolatedContext = name && name !== 'default' ? name : undefined;
    if (isolatedContext && !stage.capabilities.has('isolated-tabs')) {
      const why = `All tabs of the ${stage.name} stage share their cookies and storage.`;
      throw refusal('capability-missing', 'Could not open an isolated tab.', why, 'Use the Playwright stage.');
    }
    await stage.tools.openTab({ url: pageUrl(url, baseUrl), timeout: settings.navigationTimeout, isolatedContext });
    return { tab: (await stage.tabs.list()).find(({ current }) => current)?.tab };
  },
});
