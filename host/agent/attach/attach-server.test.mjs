// A WebSocket client stands in for the tab. test/e2e/attach.test.mjs has the real one.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { listenForTab } from '../../../scripts/built/host.mjs';
import { LINK_PROTOCOL, MAX_MESSAGE_BYTES, readCode } from '../../../scripts/built/sdk.mjs';

const ORIGIN = 'http://localhost:5173';

async function start(t, options) {
  const link = await listenForTab({ port: 0, ...options });
  t.after(() => link.close());
  return link;
}

function connect(link, { token, ...options } = {}) {
  const code = readCode(link.invitation);
  const protocols = [LINK_PROTOCOL, `bearer.${token ?? code.token}`];
  return new WebSocket(`ws://127.0.0.1:${code.port}`, protocols, { origin: ORIGIN, ...options });
}

const statusOf = (socket) =>
  once(socket, 'open').then(
    () => (socket.close(), 101),
    ({ message }) => Number(/\d{3}$/.exec(message)),
  );

/** `answer` gets each call, and returns the text to send back, if any. */
async function attach(link, answer = () => undefined) {
  const socket = connect(link);
  socket.on('error', () => undefined);
  socket.on('message', (data) => {
    const call = JSON.parse(data);
    const text = call.type === 'call' && answer(call);
    if (text) socket.send(text);
  });
  await once(socket, 'open');
  socket.send('{"type":"ready"}');
  return { socket, ...(await link.stage(20_000)) };
}

test('lets in only the token of this start, from a page on this machine', async (t) => {
  const [link, earlier] = [await start(t), await start(t)];
  for (const [options, status] of [
    [{ token: readCode(earlier.invitation).token }, 401],
    [{ token: 'x' }, 401],
    [{ origin: 'https://example.com' }, 403],
    [{ origin: 'http://localhost.example.com' }, 403],
    [{ origin: 'null' }, 403],
    [{ origin: undefined }, 403],
    [{ headers: { host: 'example.com' } }, 403],
    [{}, 101],
  ])
    assert.equal(await statusOf(connect(link, options)), status, JSON.stringify(options));
});

test("with an app's URL, lets in that origin alone", async (t) => {
  const link = await start(t, { appUrl: 'https://app.example/tools/heal-runner.html' });
  assert.match(link.invitation, /https:\/\/app\.example\/tools\/heal-runner\.html#\/attach\?code=\d+-\w{32}$/);
  assert.equal(await statusOf(connect(link)), 403);
  assert.equal(await statusOf(connect(link, { origin: 'https://app.example' })), 101);
  await assert.rejects(listenForTab({ appUrl: 'my app' }), /--attach is not valid/);
});

test('gives the invitation while no tab is there, and takes one tab at a time', async (t) => {
  const link = await start(t);
  await assert.rejects(link.stage(10), ({ problem }) => problem.next === link.invitation);
  const first = await attach(link);
  assert.equal(first.baseUrl, ORIGIN);
  assert.equal((await once(connect(link), 'close'))[0], 4001);
  assert.equal((await link.stage(0)).stage, first.stage);
});

test('drops a tab that sends nonsense, a result of the wrong shape or too much', async (t) => {
  const link = await start(t);
  for (const answer of [
    () => 'not JSON',
    () => '{"type":"event","event":{"type":"console","text":7}}',
    () => '['.repeat(100_000) + ']'.repeat(100_000),
    ({ id }) => JSON.stringify({ type: 'answer', id, value: { status: 'healed', now: { fingerprint: 1 } } }),
    () => ' '.repeat(MAX_MESSAGE_BYTES + 1),
  ]) {
    const { stage } = await attach(link, answer);
    await assert.rejects(stage.find({}, {}), /no longer attached\. It sent something/);
  }
});

test('does not wait for ever on a tab that has fallen silent, and goes on when it wakes', async (t) => {
  const link = await start(t, { timeout: 500 });
  const { stage } = await attach(
    link,
    ({ id, path }) => path[0] === 'call' && `{"type":"answer","id":${id},"value":1}`,
  );
  await assert.rejects(stage.settle(), /did not answer.*bring the tab to the front/);
  assert.equal(await stage.call('title'), 1);
});
