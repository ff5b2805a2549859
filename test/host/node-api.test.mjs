import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv';
import {
  exportFlow,
  flowToJson,
  HealError,
  importFile,
  junitReport,
  loadFlow,
  markdownSummary,
  runFlows,
} from 'heal-sdk/node';
import { listFiles } from '../../scripts/project.mjs';
import { project } from './support/cli.mjs';
import { flowOf } from './support/flows.mjs';
import { ROOT, startSite } from './support/site.mjs';

const site = await startSite({ '/': '<title>Home</title>' });
const flow = flowOf(
  [
    ['goto', { url: '/' }],
    ['assertTitle', { title: '${title}' }, { timeout: 100 }],
  ],
  { name: 'Title' },
);

test('runFlows gives results and reports, and throws only for wrong input', async () => {
  const folder = project({ 'a.flow.json': flow });
  const options = { baseUrl: site.origin, out: folder.path('out') };
  const seen = [];
  const good = await runFlows(folder.folder, {
    ...options,
    variables: { title: 'Home' },
    onResult: ({ name }) => seen.push(name),
  });
  assert.deepEqual([good.summary.status, seen], ['passed', ['Title']]);
  const bad = await runFlows([folder.path('a.flow.json')], { ...options, variables: { title: 'Away' } });
  assert.equal(bad.results[0].run.steps[1].problem.code, 'assertion-failed');
  assert.match(junitReport(bad.results, bad.summary), /<failure/);
  assert.match(markdownSummary(bad.results, bad.summary), /Away/);
  assert.match(folder.read('out/report.html'), /Away/);
  await assert.rejects(runFlows(folder.path('none'), options), HealError);
});

test('a flow is exported and imported', async () => {
  const folder = project({ 'a.flow.json': flow });
  assert.match(
    JSON.stringify(await exportFlow(await loadFlow(folder.path('a.flow.json')), 'playwright')),
    /toHaveTitle/,
  );
  const recording = { title: 'Home', steps: [{ type: 'navigate', url: 'http://localhost:3000/' }] };
  const { flows } = await importFile(Buffer.from(JSON.stringify(recording)), 'home.json');
  assert.match(JSON.stringify(flows), /"goto"/);
});

const validator = (name) =>
  new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(readFileSync(new URL(import.meta.resolve(`heal-sdk/dist/heal-${name}.schema.json`)))),
  );

test("the flow schema takes each flow file of the project in both formats, and refuses a command's wrong argument", async () => {
  const isValid = validator('flow');
  const files = listFiles(['test-fixtures'], '.flow.json');
  assert.ok(files.length > 1);
  for (const file of files) {
    const read = await loadFlow(ROOT + file);
    for (const text of [JSON.stringify(read), flowToJson(read)])
      assert.ok(isValid(JSON.parse(text)), `${file}: ${JSON.stringify(isValid.errors)}`);
  }
  const withStep = (step) => isValid({ ...flow, steps: [{ id: 'a', ...step }] });
  const steps = [
    { command: 'goto', args: { url: '/' } },
    { command: 'goto', args: { uri: '/' } },
    { command: 'go', args: {} },
  ];
  assert.deepEqual(steps.map(withStep), [true, false, false]);
});

test('the settings schema refuses what Heal refuses', () => {
  const settings = [
    {},
    { $schema: 'x', checks: { visual: 'fail' } },
    { checks: { visuals: 'fail' } },
    { retries: 'two' },
  ];
  assert.deepEqual(
    settings.map((one) => validator('config')(one)),
    [true, true, false, false],
  );
});
