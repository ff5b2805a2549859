// The demo by itself, so that a failed replay of it points at Heal and not at the shop.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS, serveDist } from '../../scripts/built/browser.mjs';

const server = await serveDist({ port: 24_425 });
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
after(() => Promise.all([browser.close(), server.close()]));

for (const { style, firstProduct } of [
  { style: 'original', firstProduct: 'Stoneware Mug' },
  { style: 'restyled', firstProduct: 'Dome Lamp' },
]) {
  test(`the ${style} demo shop takes an order`, async () => {
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));
    const button = (name, scope = page) => scope.getByRole('button', { name });
    const row = (hasText) => page.locator('li, tr, article', { hasText });

    await page.goto(server.demoUrl);
    if (style === 'restyled')
      await Promise.all([page.waitForEvent('load'), page.getByRole('switch', { name: 'Restyle' }).click()]);
    await page.getByLabel('Email').fill('ada@example.com');
    await page.getByLabel('Password').fill('anything');
    await button('Sign in').click();
    assert.equal(await page.locator('main h2').first().textContent(), firstProduct);

    await button('Add to cart', row('Fig Candle')).click();
    await page.getByRole('searchbox').fill('teapot');
    await button('Add to cart').click();
    await page.getByRole('link', { name: 'Cart 2' }).click();
    await row('Harbour Teapot').getByLabel('Quantity').selectOption('2');
    await button('Remove', row('Fig Candle')).click();
    await page.getByRole('link', { name: 'Checkout' }).click();

    await page.getByLabel('Full name').fill('Ada <b>L</b>');
    await page.getByLabel('Street').fill('12 Mill Lane');
    await page.getByLabel('City').fill('London');
    await page.getByLabel('Country').selectOption('United Kingdom');
    await page.getByLabel('Express').check();
    await page.getByLabel(/Gift.wrap/).check();
    await button('Review').click();
    await button('Place').click();
    await page.waitForURL(/order=\d{6}$/);

    const receipt = await page.getByRole('main').textContent();
    assert.match(receipt, /KK-\d{6}.*2 × Harbour Teapot.*Ada <b>L<\/b>, London.*Express, gift wrapped.*\$93\.00/);
    assert.deepEqual(faults, []);
  });
}
