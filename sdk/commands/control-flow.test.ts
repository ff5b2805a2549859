// Branches, loops and variables, in Selenium IDE's short notation.
import { assert } from '@open-wc/testing';
import { failuresOf, statuses } from '../../test/support/flows.mjs';
import { APP_URL, appTest } from '../../test/support/frame-app.js';
import { sideProject } from '../../test/support/selenium.mjs';
import { importFile } from '../formats/import/import-file.js';

async function runRows(app, rows) {
  const [flow] = importFile(new TextEncoder().encode(JSON.stringify(sideProject({ Test: rows }))), 'file').flows;
  return (await app.replay(flow, { settings: { timeout: 300 } })).run;
}

appTest('a verify that fails lets the test go on and fails it, also in a loop', '', async (app) => {
  const run = await runRows(app, [
    ['store', 'a', 'x'],
    ['times', '2'],
    ['verify', 'x', 'b'],
    ['store', 'b', 'x'],
    ['end'],
    ['assert', 'x', 'c'],
    ['echo'],
  ]);
  assert.deepEqual(statuses(run), ['passed', 'passed', 'failed', 'passed', 'passed', 'failed', 'skipped']);
  assert.strictEqual((await runRows(app, [['store', 'a', 'x'], ['verify', 'x', 'b'], ['echo']])).status, 'failed');
});

appTest('a dollar sign before a variable is a dollar sign', '', async (app) => {
  const rows = [
    ['store', '5', 'sum'],
    ['store', '$5', 'price'],
    ['assert', 'price', '$${sum}'],
  ];
  assert.deepEqual(failuresOf(await runRows(app, rows)), []);
});

appTest(
  'a condition fails on a variable that was never set, unless it asks for that or does not get there',
  '',
  async (app) => {
    const verdictOf = async (condition) => {
      const run = await runRows(app, [['open', APP_URL], ['if', condition], ['echo'], ['end']]);
      return run.steps[1].problem?.code ?? run.status;
    };
    assert.strictEqual(await verdictOf('${totl} > 0'), 'variable-missing');
    for (const condition of ['typeof ${total} === "number"', '${total} === undefined', 'false && ${total} > 0'])
      assert.strictEqual(await verdictOf(condition), 'passed', condition);
  },
);
