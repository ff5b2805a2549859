// Tier 6 with real input, against a model that picks the first candidate unless it is told otherwise.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { aiSettingsSchema, Assistant } from '../../scripts/built/sdk.mjs';
import { project } from './support/cli.mjs';
import { failuresOf, flowOf, runWithRealInput, takeTargets } from './support/flows.mjs';
import { FIRST, KEY, startModel } from './support/model-server.mjs';
import { startSite } from './support/site.mjs';

const model = await startModel();
const site = await startSite();
const elsewhere = await startSite();

const button = (text) => `<button onclick="fetch('/pressed/${text}'); out.value = 'Done'">${text}</button>`;
const page = ({ town = 'Town', street = 'Street', save = button('Save'), script = '' } = {}) =>
  `<h1>Address</h1><label>Pin <input type="password" oninput="document.querySelector('h1').append(value.at(-1))"></label>
  <p><label>${town} <input></label> <label>${street} <input></label></p><p>Ready? ${save} ${button('Help')}</p><output id="out"></output>${script}`;
const REWORDED = page({ save: button('Keep it') });

site.pages['/'] = page();
const t = await takeTargets(site.origin, {
  Pin: '[type=password]',
  Town: 'text=Town >> input',
  Street: 'text=Street >> input',
  Save: 'text=Save',
});
const OPEN = ['goto', { url: '/' }];
const SAVE = ['click', { target: t.Save }, { timeout: 300 }];
const DONE = ['assertPageText', { text: 'Done' }];
const fill = (target, text) => ['fill', { text, target }, { timeout: 300 }];
const pressed = (at = site) => at.requests.flatMap((url) => /^\/pressed\/(.*)/.exec(decodeURI(url))?.[1] ?? []);

function deploy(html, reply) {
  site.pages['/'] = html;
  site.requests.length = 0;
  model.reset(reply);
}

function run(steps, { more, ...options } = {}) {
  const assistant = new Assistant(aiSettingsSchema.parse({ mode: 'full', baseUrl: model.baseUrl, model: 'm' }), KEY);
  return runWithRealInput(flowOf([OPEN, ...steps], more), site, { assistant, ...options });
}

test('one call finds an element for all its steps, and tells the model no secret, value or markup', async () => {
  deploy(REWORDED);
  const steps = [fill(t.Town, 'Lisbon'), fill(t.Pin, '${pin}'), SAVE, SAVE, DONE];
  const result = await run(steps, { more: { secrets: ['pin'] }, variables: { pin: 'opensesame' } });
  assert.deepEqual(
    [failuresOf(result), pressed(), result.aiCalls, result.aiCost],
    [[], ['Keep it', 'Keep it'], 1, null],
  );
  assert.deepEqual(
    result.heals.map(({ tier, after }) => [tier, after.name]),
    [
      [6, 'Keep it'],
      [6, 'Keep it'],
    ],
  );
  assert.deepEqual(model.requests[0].question, {
    action: 'click',
    target: { role: 'button', name: 'Save', section: 'Address' },
    candidates: [{ number: 1, role: 'button', name: 'Keep it', section: 'Address•••' }],
  });
});

test('no call is made for what a lower tier finds, for a check, without healing, or with nothing to offer', async () => {
  const check = (command, args) => [command, { ...args, target: t.Save }, { timeout: 300, soft: true }];
  for (const [html, steps, options, status] of [
    [page({ save: button('Save now') }), [['click', { target: t.Save }]], {}, 'passed'],
    [REWORDED, [check('assertVisible'), check('assertEnabled'), check('waitForElement')], {}, 'failed'],
    [REWORDED, [SAVE], { settings: { healing: 'strict' } }, 'failed'],
    [REWORDED, [SAVE], { more: { heal: false } }, 'failed'],
    [page({ save: button('Cancel') }), [SAVE], {}, 'failed'],
  ]) {
    deploy(html);
    const result = await run(steps, options);
    assert.deepEqual(
      [result.steps.slice(1).every((step) => step.status === 'failed'), result.aiCalls],
      [status === 'failed', 0],
    );
    assert.deepEqual([model.requests, pressed().length], [[], Number(status === 'passed')]);
  }
});

test("a refusal or a failed call leaves the step's own failure, with the reason", async () => {
  for (const [reply, reason] of [
    ['{"pick": null, "reason": "It has gone."}', /AI picked none.*It has gone/],
    [{ status: 429 }, /AI could not help: .*rate limit/],
  ]) {
    deploy(REWORDED, reply);
    const result = await run([SAVE]);
    assert.deepEqual([result.steps[1].problem.code, result.aiCalls, pressed()], ['target-missing', 1, []]);
    assert.match(failuresOf(result)[0], /Could not find Save\. No element matches closely/);
    assert.match(failuresOf(result)[0], reason);
  }
});

test('a pick that changes while the model thinks is not pressed', async () => {
  const script = `<script>const poll = setInterval(async () => {
    if (!(await fetch('/asked')).ok) return;
    clearInterval(poll);
    document.querySelector('button').textContent = 'Buy more';
    fetch('/changed');
  }, 900)</script>`;
  const changed = new Promise((resolve) => (site.pages['/changed'] = (_, response) => resolve(response.end())));
  deploy(page({ save: button('Keep it'), script }), async () => ((site.pages['/asked'] = ''), await changed, FIRST));
  const result = await run([SAVE]);
  assert.match(failuresOf(result)[0], /What AI picked is no longer on the page/);
  assert.deepEqual(pressed(), []);
});

test('two lost fields never get the same element, and a run that fails proposes nothing', async () => {
  deploy(page({ town: 'Wohnort', street: 'Gasse' }).replace('<label>Gasse <input></label>', ''));
  const result = await run([fill(t.Town, 'Lisbon'), fill(t.Street, 'Main')]);
  assert.deepEqual([result.steps.map(({ status }) => status), result.heals], [['passed', 'healed', 'failed'], []]);
  assert.equal(result.aiCalls, 1);
});

test('a pick is found in a frame of another origin', async () => {
  elsewhere.pages['/'] = page();
  deploy(`<iframe title="Form" width="600" height="300" src="${elsewhere.origin}/"></iframe>`);
  const { Frame } = await takeTargets(site.origin, { Frame: 'iframe' });
  elsewhere.pages['/'] = REWORDED;
  const result = await run([['click', { target: { ...t.Save, frames: [Frame.fingerprint] } }, { timeout: 1000 }]]);
  assert.deepEqual([failuresOf(result), result.heals[0].tier, result.heals[0].after.name], [[], 6, 'Keep it']);
});

const ENV = { HEAL_AI_BASE_URL: model.baseUrl, HEAL_AI_MODEL: 'm', HEAL_AI_KEY: KEY };
const RUN = ['run', 'a.flow.json', '--base-url', site.origin];

test('heal run reports each call, --update leaves a pick alone, and heal approve takes it', async () => {
  deploy(REWORDED);
  const here = project({ 'a.flow.json': flowOf([OPEN, SAVE, DONE]) });
  const written = here.read('a.flow.json');
  const reports = ['--json', 'r.json', '--junit', 'r.xml', '--html', 'r.html'];
  const { code, output } = await here.heal([...RUN, '--ai', 'full', '--update', ...reports], ENV);
  assert.equal(code, 0, output);
  assert.match(output, /picked by AI[^]*300 tokens in, 20 out[^]*1 AI call, cost unknown/);
  assert.equal(here.read('a.flow.json'), written);
  const { summary, runs } = JSON.parse(here.read('r.json'));
  assert.deepEqual([summary.aiCalls, summary.aiCost, runs[0].aiCalls, runs[0].aiLog[0].model], [1, null, 1, 'm']);
  assert.match(here.read('r.xml'), /name="aiCalls" value="1"[^]*name="aiCost" value="unknown"/);
  assert.match(here.read('r.html'), /1 AI call, cost unknown[^]*300 tokens in/);
  for (const file of ['r.json', 'r.xml', 'r.html', runs[0].files.proposals])
    assert.ok(!(here.read(file) + output).includes(KEY));

  const approve = ['approve', runs[0].files.proposals];
  assert.equal((await here.heal([...approve, '--reject'])).code, 0);
  assert.equal(here.readFlow('a.flow.json').steps[1].args.target.rejected[0].name, 'Keep it');
  here.write('a.flow.json', written);
  assert.match((await here.heal(approve)).output, /Approved step 2/);
  assert.equal(here.readFlow('a.flow.json').steps[1].args.target.fingerprint.name, 'Keep it');
  assert.deepEqual([(await here.heal(approve)).code, model.requests.length], [2, 1]);
});

test('a retry asks no second time, and its report keeps the cost of the first try', async () => {
  deploy(REWORDED, '{"pick": null}');
  const here = project({ 'a.flow.json': flowOf([OPEN, SAVE]) });
  const env = { ...ENV, HEAL_AI_PROVIDER: 'anthropic', HEAL_AI_INPUT_PRICE: '2', HEAL_AI_OUTPUT_PRICE: '10' };
  const { code, output } = await here.heal([...RUN, '--ai', 'full', '--retries', '1'], env);
  assert.deepEqual([code, model.requests.length, 'system' in model.requests[0].body], [1, 1, true]);
  assert.match(output, /1 AI call, \$0.0008/);
});

test('only --ai full calls, and it refuses a set-up that is not whole', async () => {
  deploy(REWORDED);
  const here = project({ 'a.flow.json': flowOf([OPEN, SAVE]) });
  for (const flags of [[], ['--ai', 'creation']]) assert.equal((await here.heal([...RUN, ...flags], ENV)).code, 1);
  for (const [env, cause] of [
    [{ HEAL_AI_MODEL: '' }, /HEAL_AI_MODEL is not set/],
    [{ HEAL_AI_INPUT_PRICE: '2' }, /must both be numbers/],
  ]) {
    const { code, output } = await here.heal([...RUN, '--ai', 'full'], { ...ENV, ...env });
    assert.deepEqual([code, cause.test(output)], [2, true], output);
  }
  assert.deepEqual(model.requests, []);
});
