import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serveDist } from '../../scripts/built/browser.mjs';

const outside = mkdtempSync(join(tmpdir(), 'heal-serve-'));
const folder = join(outside, 'dist');
mkdirSync(join(folder, 'demo'), { recursive: true });
for (const file of ['heal-runner.html', 'heal-player.js', 'demo/index.html', '../private.txt']) {
  writeFileSync(join(folder, file), file);
}

const server = await serveDist({ folder, port: 24_325 });
const get = (path, options) => fetch(new URL(path, server.runnerUrl), options);
after(async () => {
  await server.close();
  rmSync(outside, { recursive: true });
});

test('the root leads to the runner page, and /demo to the demo', async () => {
  const [root, demo] = [await get('/?a=1'), await get('/demo')];

  assert.deepEqual([root.url, await root.text()], [server.runnerUrl, 'heal-runner.html']);
  assert.deepEqual([demo.url, await demo.text()], [server.demoUrl, 'demo/index.html']);
});

test('other origins may load the heal-* files and nothing else', async () => {
  const preflight = await get('/heal-player.js', { method: 'OPTIONS' });

  assert.equal(preflight.status, 204);
  assert.equal(preflight.headers.get('access-control-allow-private-network'), 'true');
  assert.equal((await get('/heal-player.js?v=1')).headers.get('access-control-allow-origin'), '*');
  assert.equal((await get('/demo/')).headers.get('access-control-allow-origin'), null);
});

test('odd requests get no file from outside the folder and do not stop the server', async () => {
  for (const path of ['/..%2fprivate.txt', '/..%5cprivate.txt', '/%zz', '/%00']) {
    assert.equal((await get(path)).status, 404, path);
  }
  assert.equal(await (await get('/heal-player.js', { headers: { range: 'bytes=9-2' } })).text(), 'heal-player.js');
});

test('takes a later port when its own is taken, and serves the build by default', async (t) => {
  const second = await serveDist({ port: server.port });
  t.after(() => second.close());

  assert.ok(second.port > server.port);
  assert.equal((await fetch(new URL('heal-sdk.js', second.runnerUrl))).status, 200);
});
