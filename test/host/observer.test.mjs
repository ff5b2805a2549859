// The recorder and both stages report the same traffic for the same page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'vite';
import { WebSocketServer } from 'ws';
import { PlaywrightStage } from '../../scripts/built/host.mjs';
import { readBody, runFlow } from '../../scripts/built/sdk.mjs';
import { at, browser, failuresOf, flowOf } from './support/flows.mjs';
import { ROOT, startSite } from './support/site.mjs';

const APP = `<button id="send">Send</button><script>
  const once = (target, type) => new Promise((done) => target.addEventListener(type, done, { once: true }));
  send.onclick = async () => {
    await (await fetch(new Request('/api/fetch', { method: 'PUT', body: 'one', headers: { 'X-Shop': 'north' } }))).text();
    await fetch('/api/reset').catch(() => {});
    const xhr = new XMLHttpRequest();
    xhr.open('post', '/api/xhr');
    xhr.setRequestHeader('X-Shop', 'south');
    xhr.send(new URLSearchParams({ password: 'two-secret' }));
    await once(xhr, 'loadend');
    navigator.sendBeacon('/api/beacon', 'three');
    const socket = new (class extends WebSocket {})('/api/socket');
    await once(socket, 'open');
    socket.send('four');
    await once(socket, 'message');
    send.insertAdjacentHTML('afterend', '<form method="post" action="/api/form"><button id="post" name="n" value="five">Post</button></form>');
    throw new Error('Six');
  };
</script>`;

const text = (status, body) => (_, response) => response.writeHead(status, { 'content-type': 'text/plain' }).end(body);
const lib = { entry: `${ROOT}test/host/support/observer-page.mjs`, formats: ['iife'], name: 'parts' };
const [{ output }] = await build({ root: ROOT, build: { write: false, lib } });
const site = await startSite({
  '/': '<div id="stage" style="height: 500px"></div>',
  '/app/': APP,
  '/api/fetch': text(201, 'Made'),
  '/api/reset': (request) => request.socket.destroy(),
  '/api/xhr': text(409, 'Taken'),
  '/api/beacon': text(200, ''),
  '/api/form': '<form method="post" action="/api/moved"><button id="again">Again</button></form>',
  '/api/moved': (_, response) => response.writeHead(303, { location: '/api/done' }).end(),
  '/api/done': '<h1>Done</h1>',
});
new WebSocketServer({ server: site.server }).on('connection', (socket) =>
  socket.on('message', (data) => socket.send(`Got ${data}`)),
);

const BUTTONS = ['#send', '#post', '#again'];
const [SEND, ...POSTS] = BUTTONS.map((css) => ['click', { target: at(css) }]);
const flow = flowOf([['goto', { url: '/app/' }], SEND, ['waitForText', { text: 'Post' }], ...POSTS]);

/** Runs in Node and in the page. Returns the function that lists each request's events, and the uncaught errors. */
function listenTo(observer, readBody) {
  const [requests, errors] = [new Map(), []];
  const textOf = async (content) => (await readBody(content, 1000)).text;
  observer.listen((heard) => {
    if (heard.type === 'console' && heard.event.uncaught) errors.push(heard.event.text);
    if (!heard.entry?.request.url.includes('/api/')) return;
    const { id, stepId, resourceType, request, response, failure } = heard.entry;
    const path = (url) => new URL(url).pathname;
    const add = (...parts) => requests.get(id).push(Promise.all(parts).then((all) => all.filter(Boolean).join(' ')));
    if (heard.type === 'request-started') {
      requests.set(id, [stepId]);
      // A page has a form's fields, but not their encoding.
      const body =
        request.method !== 'GET' &&
        readBody(heard, 1000).then(({ text }) => (resourceType === 'document' ? text?.match(/five/)?.[0] : text));
      add(resourceType, request.method, path(request.url), request.headers?.['x-shop'], body);
    } else if (heard.type === 'socket-message') add(heard.sent ? 'sent' : 'received', textOf(heard));
    else if (response?.redirectURL) add('on to', path(response.redirectURL));
    else if (failure) add('failed');
    else
      add(
        response.status,
        ...(/fetch|xhr/.test(resourceType) ? [response.headers['content-type'], textOf(heard)] : []),
      );
  });
  return async () => ({
    errors,
    requests: await Promise.all([...requests.values()].map((parts) => Promise.all(parts))),
  });
}

const expected = (send, post, again) => ({
  errors: ['Six'],
  requests: [
    [send, 'fetch PUT /api/fetch north one', '201 text/plain Made'],
    [send, 'fetch GET /api/reset', 'failed'],
    [send, 'xhr POST /api/xhr south password=two-secret', '409 text/plain Taken'],
    [send, 'ping POST /api/beacon three', '200'],
    [send, 'websocket GET /api/socket', '101', 'sent four', 'received Got four'],
    [post, 'document POST /api/form five', '200'],
    [again, 'document POST /api/moved', 'on to /api/done'],
    [again, 'document GET /api/done', '200'],
  ],
});

/** A run keeps the finished requests, without their headers and bodies. */
function checkRun(run, events, heard) {
  assert.deepEqual(failuresOf(run), []);
  assert.deepEqual(heard, expected('s2', 's4', 's5'));
  const requests = events.filter(({ type }) => type === 'request');
  assert.deepEqual(
    requests.map(({ stepId, method, url }) => `${stepId} ${method} ${new URL(url).pathname.slice(5)}`),
    ['s2 PUT fetch', 's2 GET reset', 's2 POST xhr', 's2 GET socket', 's4 POST form', 's5 POST moved'],
  );
  assert.doesNotMatch(JSON.stringify(events), /two-secret|north|Taken/);
}

async function openParts() {
  const page = await browser.newPage();
  await page.goto(site.origin);
  await page.addScriptTag({ content: `${output[0].code}; window.listenTo = ${listenTo}` });
  return page;
}

test('the Playwright stage', async () => {
  const stage = await PlaywrightStage.open(await browser.newPage());
  const heard = listenTo(stage.observer, readBody);
  const events = [];
  const run = await runFlow(flow, stage, { baseUrl: site.origin, onEvent: (event) => events.push(event) });
  checkRun(run, events, await heard());
});

test('the frame stage', async () => {
  const page = await openParts();
  const results = await page.evaluate(async (flow) => {
    const stage = new window.parts.FrameStage({ container: document.querySelector('#stage') });
    const heard = window.listenTo(stage.observer, window.parts.readBody);
    const events = [];
    const run = await window.parts.runFlow(flow, stage, { baseUrl: origin, onEvent: (event) => events.push(event) });
    return [run, events, await heard()];
  }, flow);
  checkRun(...results);
});

test('the recorder', async () => {
  const page = await openParts();
  await page.evaluate(async () => {
    const { Recorder, newRecording, readBody } = window.parts;
    const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: '/app/' }));
    await new Promise((loaded) => (frame.onload = loaded));
    const state = newRecording('Traffic', frame.src, { width: 300, height: 150 });
    window.recorder = new Recorder(state, {
      window: frame.contentWindow,
      stored: false,
      outcomes: Promise.reject(new Error('Not loaded')),
    });
    window.heard = window.listenTo(window.recorder.observer, readBody);
  });
  const app = page.frameLocator('iframe');
  for (const css of BUTTONS) await app.locator(css).click();
  await app.getByText('Done').waitFor();
  const [{ steps }, heard] = await page.evaluate(async () => [await window.recorder.finish(), await window.heard()]);
  assert.deepEqual(heard, expected(...steps.filter(({ command }) => command === 'click').map(({ id }) => id)));
});
