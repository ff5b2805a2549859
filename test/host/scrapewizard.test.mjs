// The way that ScrapeWizard plans for a test: record, run, break the page, heal with no model, approve, export.
import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { project } from './support/cli.mjs';
import { sendPage, startSite } from './support/site.mjs';

const saved = (id) => `onclick="fetch('/saved?by=${id}'); out.textContent = 'Saved'"`;
let page = `<button id=keep class=primary ${saved('old')}>Save draft</button><p id=out></p>`;
const posted = [];
const site = await startSite({
  '/': (_, response) => sendPage(response, page),
  '/saved': '',
  '/hook': async (request, response) => response.end(String(posted.push(await json(request)))),
});

test('a recorded test heals with no call to a model, and its heal is approved and exported', async () => {
  const work = project({
    'heal.config.json': JSON.stringify({ environments: [{ name: 'stage', baseUrl: site.origin }] }),
  });
  const heal = async (...args) => {
    const { code, output } = await work.heal(args);
    assert.equal(code, 0, output);
  };
  await heal('do', 'goto /; click #keep; assertText target=#out text=Saved; saveFlow Draft', '--env', 'stage');

  page = `<footer><a href=# class=x91 ${saved('new')}>Save draft</a></footer><p id=out></p>`;
  await heal('run', 'flows', '--env', 'stage', '--update', '--json', 'run.json', '--webhook', `${site.origin}/hook`);
  const [{ heals, aiCalls, aiCost }] = JSON.parse(work.read('run.json')).runs;
  assert.deepEqual([heals.length, aiCalls, aiCost, posted.map(({ status }) => status)], [1, 0, 0, ['passed']]);
  assert.ok(site.requests.includes('/saved?by=new'));

  await heal('export', 'flows', '--to', 'pytest', '--out', 'out');
  assert.match(work.read('out/test_draft.py'), /get_by_role\("link", name="Save draft"/);
});
