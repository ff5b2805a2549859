// Records test-fixtures/demo/checkout.flow.json with real input. Run it after changing the demo or the fingerprints.
import { writeFile } from 'node:fs/promises';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS, serveDist } from './built/browser.mjs';
import { flowToJson } from './built/sdk.mjs';
import { inProject } from './project.mjs';

const server = await serveDist({ port: 24_625 });
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
const page = await browser.newPage({ viewport: { width: 1120, height: 760 } });
const button = (name, scope = page) => scope.getByRole('button', { name });
const type = async (label, text) => {
  await page.getByLabel(label).first().click();
  await page.keyboard.type(text);
};

await page.goto(server.demoUrl);
await page.evaluate(() => {
  sessionStorage.setItem('heal:toolbar', '0,9999,1');
  return heal.record.start({ name: 'Buy a teapot' });
});
await type('Email', 'ada@example.com');
await type('Password', 'any-password-1');
await button('Sign in').click();
await button('Add to cart', page.locator('li, article', { hasText: 'Harbour Teapot' })).click();
await page.getByRole('link', { name: 'Cart 1' }).click();
await page.getByRole('link', { name: 'Checkout' }).click();
await type('Full name', 'Ada Lovelace');
await type('Street', '12 Mill Lane');
await type('City', 'London');
await page.getByLabel('Country').pressSequentially('United K');
await page.getByLabel('Gift wrap').first().click();
await button('Review').click();
await button('Place').click();
await page.getByText('Thank you').waitFor();
const flow = await page.evaluate(() => heal.record.stop());
await Promise.all([browser.close(), server.close()]);

const steps = [...flow.steps, { id: 'check', command: 'assertPageText', args: { text: 'Harbour Teapot' } }];
const ids = new Map(steps.map(({ id }, index) => [id, `step-${index + 1}`]));
// Outcomes refer to steps by their ids.
const numbered = JSON.parse(JSON.stringify(steps), (_, value) => (value && ids.get(value)) || value);
const file = inProject('test-fixtures/demo/checkout.flow.json');
await writeFile(file, flowToJson({ ...flow, id: 'demo-checkout', start: 'fresh', steps: numbered }));
