// Browsers differ in what they tell a page about its loads.
import { expect, waitUntil } from '@open-wc/testing';
import { FrameStage } from '../frame-stage/frame-stage.js';

let stage, container, requests;

beforeEach(async () => {
  container = document.body.appendChild(document.createElement('div'));
  stage = new FrameStage({ container, mode: 'frame' });
  requests = [];
  stage.listen((event) => event.type === 'request' && event.failure !== 'aborted' && requests.push(event));
  await stage.goto(`${origin}/test-fixtures/reference/second.html`, 20_000);
});

afterEach(async () => {
  await stage.close();
  container.remove();
});

const reported = async () => {
  await waitUntil(() => requests.length, 'no request was reported', { timeout: 20_000 });
  return requests.map(({ url, status, resource }) => [new URL(url).pathname, status, resource]);
};

it("reports an error page's status", async () => {
  await stage.goto(`${origin}/missing.html`, 20_000);
  expect(await reported()).to.deep.equal([['/missing.html', 404, 'document']]);
});

it('does not take a missing script for one that got no answer', async () => {
  const { document } = stage.window;
  await new Promise((onerror) =>
    document.body.append(Object.assign(document.createElement('script'), { src: '/missing.js', onerror })),
  );
  expect(await reported()).to.deep.equal([['/missing.js', 404, 'code']]);
});
