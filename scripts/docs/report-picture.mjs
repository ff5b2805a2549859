// Takes the picture of docs/results.md: the report of `heal run` on the demo, after a restyle and with its orders broken.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_ARGS, serveDist } from '../built/browser.mjs';
import { HEAL, inProject, runNode } from '../project.mjs';

const folder = mkdtempSync(join(tmpdir(), 'heal-picture-'));
const write = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value));
const demo = JSON.parse(readFileSync(inProject('dist/demo/checkout.flow.json'), 'utf8'));
const signIn = demo.steps.slice(0, demo.steps.findIndex(({ command }) => command === 'click') + 1);
write('checkout.flow.json', demo);
write('sign-in.flow.json', { ...demo, id: 'sign-in', name: 'Sign in', description: undefined, steps: signIn });

const server = await serveDist({ port: 24_526 });
const { origin, hostname: domain } = new URL(server.demoUrl);
const cookies = Object.entries({ 'heal-demo-style': 'restyled', 'heal-demo-orders': 'broken' });
write('changed.json', { cookies: cookies.map(([name, value]) => ({ name, value, domain, path: '/' })), origins: [] });
const healRun = (...more) =>
  runNode([HEAL, 'run', '.', '--base-url', origin, ...more], {
    cwd: folder,
    env: { ...process.env, HEAL_SECRET_PASSWORD: 'any-password' },
  });

const browser = await chromium.launch({ executablePath: findBrowser(), args: [...QUIET_ARGS] });
try {
  await healRun();
  await healRun('--storage-state', 'changed.json');
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, locale: 'en-GB' });
  await page.goto(pathToFileURL(join(folder, 'heal-results/report.html')).href);
  await page.getByRole('link', { name: demo.name, exact: true }).click();
  await page.getByRole('slider').waitFor();
  await page.getByText('Loading the capture').first().waitFor({ state: 'detached' });
  await page.waitForTimeout(600);
  await page.screenshot({ path: inProject('docs/pictures/ci-report.png') });
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
