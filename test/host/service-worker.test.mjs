import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { project, start } from './support/cli.mjs';
import { flowOf } from './support/flows.mjs';
import { ROOT, sendPage, startSite } from './support/site.mjs';

const WORKER = `oninstall = (event) => event.waitUntil(caches.open('shell').then((cache) => cache.add('./')));
  onfetch = (event) => event.respondWith(caches.match(event.request).then((hit) => hit ?? fetch(event.request)));`;
const WORKS = `<body><script>navigator.serviceWorker.register('sw.js');
  navigator.serviceWorker.ready.then(() => fetch('deploy')).then(() => document.body.append('Works'))</script>`;

/** The first flow installs the worker, and then a broken version is deployed. */
async function startApp() {
  let page = WORKS;
  return startSite({
    '/app/': (_, response) => sendPage(response, page),
    '/app/sw.js': (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(WORKER),
    '/app/deploy': (_, response) => response.end((page = 'Broken')),
  });
}

const flow = (name, timeout) =>
  flowOf(
    [
      ['goto', { url: '/app/' }],
      ['assertPageText', { text: 'Works' }, { timeout }],
    ],
    { name, start: 'fresh' },
  );
const flows = { 'flows/a.flow.json': flow('Before', 20_000), 'flows/b.flow.json': flow('After', 1000) };

test("heal run fails after a broken deploy, although the last flow's service worker had cached the app", async () => {
  const { origin } = await startApp();
  const { output } = await project(flows).heal(['run', 'flows', '--base-url', origin, '--workers', '1']);
  assert.match(output, /After[^]*Expected the page to show "Works"[^]*1 passed, 1 failed/, output);
});

test('so does web-test-runner, whose flows share a browser', async () => {
  const { origin } = await startApp();
  const plugin = import.meta.resolve('heal-sdk/web-test-runner');
  const launchOptions = { executablePath: findBrowser(), args: [...QUIET_ARGS, '--no-sandbox'] };
  const config = `import { chromeLauncher } from '@web/test-runner';
    import { flowTests } from ${JSON.stringify(plugin)};
    export default { ...flowTests({ app: '${origin}', flows: 'flows' }), browserStartTimeout: 120000,
      testsStartTimeout: 120000, browsers: [chromeLauncher(${JSON.stringify({ launchOptions })})] };`;
  const { folder } = project({ ...flows, 'a.mjs': config }, join(ROOT, 'tmp'));
  const runner = join(ROOT, 'node_modules/@web/test-runner/dist/bin.js');
  const { output } = await start(process.execPath, [runner, '--config', 'a.mjs'], { cwd: folder }).done;
  assert.match(output, /After[^]*Expected the page to show "Works"[^]*1 passed, 1 failed/, output);
});
