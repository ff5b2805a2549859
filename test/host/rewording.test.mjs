// An element with changed text stops a run, until a person approves it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project } from './support/cli.mjs';
import { failuresOf, flowOf, runWithRealInput, takeTargets } from './support/flows.mjs';
import { startSite } from './support/site.mjs';

const page = (decision, error = '') =>
  `<h1>Antrag</h1><p id="error">${error}</p><button id="decide" onclick="fetch('/pressed')">${decision}</button>`;
const site = await startSite({ '/': page('Genehmigen', 'Zahlung fehlgeschlagen'), '/pressed': '' });
const targets = await takeTargets(site.origin, { Genehmigen: '#decide', Error: '#error' });
const presses = () => site.requests.splice(0).filter((path) => path === '/pressed').length;
const flowWith = (command, target) =>
  flowOf([
    ['goto', { url: '/' }],
    [command, { target }, { timeout: 500 }],
  ]);

test('heal run presses nothing, --update accepts nothing, and heal approve does', async () => {
  site.pages['/'] = page('Freigeben');
  const here = project({ 'a.flow.json': flowWith('click', targets.Genehmigen) });
  const written = here.read('a.flow.json');
  const run = (...more) => here.heal(['run', 'a.flow.json', '--base-url', site.origin, ...more]);

  const { code, output } = await run('--update');
  assert.deepEqual([code, presses(), here.read('a.flow.json')], [1, 0, written]);
  assert.match(output, /it says "Freigeben", not "Genehmigen"/);

  const [, proposals] = /heal approve "(.*)"/.exec(output);
  assert.match((await here.heal(['approve', proposals])).output, /Approved step 2.*with changed text/);
  assert.deepEqual([(await run('--strict')).code, presses()], [0, 1]);
});

test('a strict run offers it too, and a step that does not heal offers nothing', async () => {
  site.pages['/'] = page('Ablehnen');
  const offeredWith = async (healing) => {
    const run = await runWithRealInput(flowWith('click', targets.Genehmigen), site, { settings: { healing } });
    return [run.status, run.steps[1].offers?.map(({ after }) => after.name)];
  };
  assert.deepEqual(await offeredWith('strict'), ['failed', ['Ablehnen']]);
  assert.deepEqual(await offeredWith('off'), ['failed', undefined]);
  assert.equal(presses(), 0);
});

test('a message that was only reworded has not gone', async () => {
  const failuresOn = async (body) => {
    site.pages['/'] = body;
    return failuresOf(await runWithRealInput(flowWith('assertHidden', targets.Error), site));
  };
  assert.match((await failuresOn(page('Genehmigen', 'Karte abgelehnt'))).join(), /still shown/);
  assert.deepEqual(await failuresOn(page('Genehmigen')), []);
});
