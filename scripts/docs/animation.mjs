// Films the README's animation from the built product: record, run, restyle, heal. Only the caption and the ring are added.
import { writeFile } from 'node:fs/promises';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { findBrowser, QUIET_ARGS, serveDist } from '../built/browser.mjs';
import { inProject } from '../project.mjs';
import { gifOf } from './gif.mjs';

const SCREEN = { width: 1080, height: 640 };
const CAPTION = { width: SCREEN.width, height: 48 };
const RING = { inner: 13, outer: 17, colour: [236, 72, 153] };

const server = await serveDist({ port: 24_825 });
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
const captions = await browser.newPage({ viewport: CAPTION });
const page = await browser.newPage({ viewport: SCREEN, locale: 'en-GB', reducedMotion: 'reduce' });
const shop = page.frameLocator('iframe[title="The app under test"]');
const button = (name, scope = page) => scope.getByRole('button', { name, exact: true });
const pixelsOf = async (tab) => PNG.sync.read(await tab.screenshot({ timeout: 60_000 })).data;

const frames = [];
let caption;

async function say(text) {
  const style =
    'margin: 0; background: #1e1b4b; color: white; font: 600 20px/48px Inter, system-ui; text-align: center';
  await captions.setContent(`<body style="${style}">${text}`);
  caption = await pixelsOf(captions);
}

function drawRing(pixels, centre) {
  for (let at = 0; at < pixels.length / 4; at++) {
    const distance = Math.hypot((at % SCREEN.width) - centre.x, Math.floor(at / SCREEN.width) - centre.y);
    if (distance >= RING.inner && distance <= RING.outer) pixels.set(RING.colour, at * 4);
  }
}

async function video(delay, pointer) {
  await page.waitForTimeout(500);
  const pixels = await pixelsOf(page);
  if (pointer) drawRing(pixels, pointer);
  frames.push({ pixels: Buffer.concat([caption, pixels]), delay });
}

async function press(element, delay = 700) {
  await element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await element.boundingBox();
  const centre = { x: x + width / 2, y: y + height / 2 };
  await page.mouse.move(centre.x, centre.y);
  await video(delay, centre);
  await page.mouse.click(centre.x, centre.y);
}

try {
  page.setDefaultTimeout(90_000);
  await page.goto(`${server.runnerUrl}#/record`);
  await page.getByLabel('Name', { exact: true }).fill('Put a teapot in the cart');
  await page.getByLabel('Start at').fill('/demo/');
  await button('Start recording').click();

  await say('1. Record: use the app as always');
  await press(shop.getByLabel('Email'), 1200);
  await page.keyboard.type('ada@example.com');
  await press(shop.getByLabel('Password'));
  await page.keyboard.type('any-password-1');
  await press(button('Sign in', shop));
  await press(shop.locator('li, article', { hasText: 'Harbour Teapot' }).getByRole('button'), 1100);
  await press(shop.getByRole('link', { name: 'Cart 1' }), 900);
  await shop.getByRole('link', { name: 'Checkout' }).waitFor();
  await press(button('Finish'), 1100);

  await say('2. Run it, in the same tab');
  await press(button('Run'), 1500);
  await page.getByText('Passed', { exact: true }).waitFor();
  await video(1800);

  await say('3. Restyle the app: new markup, ids, classes and order');
  await press(button('Restyle the app'), 1800);
  await page.getByText(/^Passed with/).waitFor();
  await button('Got it').click();
  await say('4. The same flow heals, without AI');
  await video(3000);
  await press(page.getByRole('link', { name: 'Review' }));
  await say('5. You review each heal');
  await page.getByRole('heading', { name: 'Heals', exact: true }).waitFor();
  await page.getByText('Loading the capture').first().waitFor({ state: 'detached' });
  await page.waitForTimeout(3000);
  await video(4000);
} finally {
  await Promise.all([browser.close(), server.close()]);
}

const size = { width: SCREEN.width, height: SCREEN.height + CAPTION.height };
await writeFile(inProject('docs/pictures/record-restyle-heal.gif'), gifOf(frames, size));
