// Recorded flows against a changed app: what heals, and what must not.
import { assert } from '@open-wc/testing';
import { failureOf, statuses, withTimeout } from '../../test/support/flows.mjs';
import { APP_URL, appTest } from '../../test/support/frame-app.js';
import { approveHeal, rejectHeal } from '../flow/heal-review.js';

const button = (text, attributes = '', tag = 'button') =>
  `<${tag} ${attributes} onclick="log('${text}'); return false">${text}</${tag}>`;
const clickOn = (text) => (user) => user.click(text);
const buttonInRow = (text) => (page) =>
  [...page.querySelectorAll('tr')].find((row) => row.textContent.includes(text)).querySelector('button');
const openOnly = () => ({
  format: 1,
  id: 'open',
  name: 'Open',
  secrets: [],
  steps: [{ id: 'open', command: 'goto', args: { url: APP_URL } }],
});

const assertionOn = (command, target, args = {}) => ({
  id: command,
  command,
  timeout: 1200,
  args: { ...args, target },
});

const OPENING = `<button onclick="next.hidden = false; setTimeout(() => (next.className = 'open'), 900)">Open</button>
  <button id="next" hidden onclick="if (this.className) log((this.title = 'done'))">Next</button>`;

appTest("what an earlier step's timer changes is no reaction to a press that was ignored", OPENING, async (app) => {
  const click = (text) => ({
    id: text,
    command: 'click',
    args: { target: { name: text, locators: [`text=${text}`] } },
  });
  const flow = openOnly();
  const steps = [...flow.steps, click('Open'), { ...click('Next'), effect: 'changes-page', timeout: 1500 }];
  const { run, logged } = await app.replay({ ...flow, steps });
  // On a busy machine the press may come after the timer, and then it works.
  assert.equal(failureOf(run)?.code, logged.length ? undefined : 'no-effect');
});

const FADING = `<button style="opacity: 0" onclick="log(this.style.opacity)">Close</button>
  <script>
    const { style } = document.querySelector('button');
    (function fade() { if ((style.opacity = Math.min(1, +style.opacity + 1 / 32)) < 1) requestAnimationFrame(fade) })();
  </script>`;

appTest('a press waits while a script fades its element in', FADING, async (app) => {
  const flow = openOnly();
  const click = { id: 'close', command: 'click', args: { target: { name: 'Close', locators: ['text=Close'] } } };
  assert.deepEqual((await app.replayGreen({ ...flow, steps: [...flow.steps, click] })).logged, ['1']);
});

const trips = (...ids) => ids.map((id) => `<p>${button(`Trip ${id}`, 'id="trip"')}</p>`).join('');

appTest("a varied text never finds an earlier run's record", trips('Oslo'), async (app) => {
  const target = { ...(await app.target('button')), replace: { Oslo: '${unique}' } };
  const flow = openOnly();
  flow.steps.push({ id: 'trip', command: 'click', timeout: 600, args: { target } });
  const pressed = async (...ids) => (
    app.deploy(trips(...ids)),
    (await app.replay(flow, { variables: { unique: 'u7a2b9c4d1' } })).logged
  );
  assert.deepEqual([await pressed('u1a2b3c4d5'), await pressed('u1a2b3c4d5', 'u7a2b9c4d1')], [[], ['Trip u7a2b9c4d1']]);
});

const SAVE = button('Save', 'id="save"') + button('Save all', 'id="save-all"');
const SAVE_CHANGED = button('Save', 'id="store" href="#"', 'a') + button('Save all', 'id="save-all"');

appTest('Save heals to Save with another id and tag, and never to its neighbour', SAVE, async (app) => {
  const flow = await app.record(clickOn('Save'));
  app.deploy(SAVE_CHANGED);
  const { run, logged } = await app.replay(flow);
  assert.deepEqual([statuses(run), logged, run.aiCalls], [['passed', 'healed'], ['Save'], 0]);
  const [heal] = run.heals;
  assert.deepEqual(
    [heal.before.tag, heal.after.tag, heal.confidence >= 0.85, heal.picture.nodeId > 0],
    ['button', 'a', true, true],
  );

  app.deploy(button('Save all', 'id="save"'));
  const gone = await app.replay(withTimeout(flow));
  assert.deepEqual([failureOf(gone.run).code, gone.logged], ['target-missing', []]);
  assert.match(gone.run.steps[1].candidates[0].label, /Save all/);
});

appTest(
  'with Reset gone, its click and its check both fail, and Submit is not pressed',
  `<form>${button('Submit')}${button('Reset', 'type="reset"')}</form>`,
  async (app) => {
    const flow = await app.record(clickOn('Reset'));
    const check = assertionOn('assertVisible', await app.target('[type=reset]'));
    app.deploy(`<form>${button('Submit')}</form>`);
    for (const steps of [flow.steps, [flow.steps[0], check]]) {
      const { run, logged } = await app.replay(withTimeout({ ...flow, steps }));
      assert.deepEqual([failureOf(run).code, logged], ['target-missing', []]);
    }
  },
);

const banner = (id, kind, text) => `<h1>Profile</h1><div id="${id}" class="banner ${kind}" role="alert">${text}</div>`;

appTest(
  'absence passes beside a similar banner, and fails when the banner has only changed its id',
  banner('error', 'bad', 'Could not save your profile'),
  async (app) => {
    const flow = openOnly();
    flow.steps.push(assertionOn('assertHidden', await app.target('#error')));
    app.deploy(banner('success', 'good', 'Your profile was saved'));
    assert.deepEqual((await app.replayGreen(flow)).run.heals, []);
    app.deploy(banner('problem', 'bad', 'Could not save your profile'));
    assert.match(failureOf((await app.replay(flow)).run).why, /It has changed, but it is still shown/);
  },
);

appTest(
  'a text check reports the new text, and does not wander to where the old one is',
  '<p>Total <b id="total">10</b><p>Saved <b id="saved">2</b>',
  async (app) => {
    const flow = openOnly();
    flow.steps.push(assertionOn('assertText', await app.target('#total'), { text: '10' }));
    app.deploy('<p>Total <b id="total">12</b><p>Saved <b id="saved">10</b>');
    assert.strictEqual(failureOf((await app.replay(flow)).run).why, 'It says "12".');
  },
);

appTest(
  'the real button is waited for while a look-alike is already there',
  `<main>${button('Continue', 'id="go"')}</main>`,
  async (app) => {
    const flow = await app.record(clickOn('Continue'));
    app.deploy(`<main><button onclick="log('look-alike')">Continue</button></main>
    <script>setTimeout(() => document.querySelector('main').insertAdjacentHTML('beforeend', ${JSON.stringify(button('Continue', 'id="go"'))}), 3000)</script>`);
    assert.deepEqual((await app.replayGreen(flow)).logged, ['Continue']);
  },
);

const orders = (numbers) =>
  `<table>${numbers.map((number) => `<tr><td>${number}<td><button onclick="log(${number})">Delete</button>`).join('')}</table>`;
const NUMBERS = Array.from({ length: 10 }, (_, index) => 1040 + index);

appTest(
  'the right row after a reorder, none when it is gone, and another by a variable',
  orders(NUMBERS),
  async (app) => {
    const flow = await app.record(clickOn(buttonInRow('1043')));
    app.deploy(orders(NUMBERS.toReversed()));
    assert.deepEqual((await app.replay(flow)).logged, ['1043']);
    app.deploy(orders(NUMBERS.filter((number) => number !== 1043)));
    const gone = await app.replay(withTimeout(flow));
    assert.deepEqual([gone.run.status, gone.logged], ['failed', []]);
    flow.steps[1].args.target.replace = { 1043: '${order}' };
    assert.deepEqual((await app.replay(flow, { variables: { order: '1047' } })).logged, ['1047']);
  },
);

const links = (texts) => `<nav>${texts.map((text) => button(text, 'href="#"', 'a')).join('')}</nav>`;

appTest('a link inserted above the recorded one is not taken for it', links(['Orders', 'Billing']), async (app) => {
  const flow = await app.record(clickOn('Billing'));
  app.deploy(links(['Orders', 'Returns', 'Billing']));
  assert.deepEqual((await app.replay(flow)).logged, ['Billing']);
});

appTest('a heal on a settled page does not wait for the timeout', SAVE, async (app) => {
  const flow = await app.record(clickOn('Save'));
  app.deploy(SAVE_CHANGED);
  // Waiting it out would take a day.
  assert.deepEqual(statuses((await app.replay(withTimeout(flow, 86_400_000))).run), ['passed', 'healed']);
});

appTest('an approved heal is not needed again, and the old page still passes', SAVE, async (app) => {
  const flow = await app.record(clickOn('Save'));
  app.deploy(SAVE_CHANGED);
  const [heal] = (await app.replay(flow)).run.heals;
  const approved = approveHeal(flow, heal);
  assert.deepEqual(approved.steps[1].args.target.fingerprint.selectors[0], { kind: 'id', value: '#store' });
  await app.replayGreen(approved);
  assert.strictEqual(failureOf((await app.replay(withTimeout(rejectHeal(flow, heal)))).run).code, 'target-missing');
  app.deploy(SAVE);
  await app.replayGreen(approved);
});

appTest('only the broken step gets a proposal, and a failed run keeps none', SAVE, async (app) => {
  const flow = await app.record(async (user) => {
    await user.click('Save');
    await user.click('Save all');
  });
  app.deploy(SAVE_CHANGED);
  assert.deepEqual(
    (await app.replay(flow)).run.heals.map(({ stepId }) => stepId),
    [flow.steps[1].id],
  );
  flow.steps.push({ id: 'check', command: 'assertTitle', timeout: 200, args: { title: 'Saved' } });
  const { run } = await app.replay(flow);
  assert.deepEqual([statuses(run), run.heals], [['passed', 'healed', 'passed', 'failed'], []]);
});

appTest('healing can be off for a step, a flow or a run, and a strict run fails on it', SAVE, async (app) => {
  const flow = withTimeout(await app.record(clickOn('Save')), 600);
  app.deploy(SAVE_CHANGED);
  for (const [changed, settings, code] of [
    [{ ...flow, steps: flow.steps.map((step) => ({ ...step, heal: false })) }, {}, 'target-missing'],
    [{ ...flow, heal: false }, {}, 'target-missing'],
    [flow, { healing: 'off' }, 'target-missing'],
    [flow, { healing: 'strict' }, 'heal-forbidden'],
  ]) {
    const { run, logged } = await app.replay(changed, { settings });
    assert.deepEqual([failureOf(run).code, logged], [code, []]);
  }
});

const editable = (names) =>
  names
    .map(
      (name) =>
        `<div class="line"><input aria-label="Name" value="${name}"><button onclick="log('${name}')">Remove</button></div>`,
    )
    .join('');

appTest(
  'rows that differ only in what their fields hold are told apart by that',
  editable(['Ada', 'Grace', 'Ken']),
  async (app) => {
    const { flow } = await app.roundTrip(clickOn((page) => page.querySelectorAll('button')[1]));
    assert.notMatch(JSON.stringify(flow), /Ada|Ken/);
    for (const [names, expected] of [
      [['Grace', 'Ken', 'Ada'], ['Grace']],
      [['Ada', 'Linus', 'Ken'], []],
      [['Ada', 'Ken'], []],
    ]) {
      app.deploy(editable(names));
      assert.deepEqual((await app.replay(withTimeout(flow, 600))).logged, expected);
    }
  },
);

const shipments = (text, tag) =>
  `<table>${[1042, 1043].map((order) => `<tr><td>Order ${order}<td>${button(text, 'href="#"', tag)}`).join('')}</table>`;

appTest('a heal that was rejected in one row is not made in another', shipments('Ship', 'button'), async (app) => {
  const flow = await app.record(clickOn(buttonInRow('1043')));
  flow.steps[1].args.target.replace = { 1043: '${order}' };
  app.deploy(shipments('Ship now', 'a'));
  const { run } = await app.replay({ ...flow, variables: { order: '1043' } });
  const refused = withTimeout(rejectHeal({ ...flow, variables: { order: '1042' } }, run.heals[0]));
  const again = await app.replay(refused);
  assert.deepEqual([failureOf(again.run).code, again.logged], ['target-missing', []]);
});

appTest('a changed sum is not paid, until it is approved', button('Pay €10', 'id="pay"'), async (app) => {
  const flow = await app.record(clickOn('Pay €10'));
  app.deploy(button('Pay €12', 'id="pay"'));
  const { run, logged } = await app.replay(withTimeout(flow));
  assert.deepEqual([failureOf(run).code, logged], ['target-missing', []]);
  assert.deepEqual((await app.replayGreen(approveHeal(flow, run.steps[1].offers[0]))).logged, ['Pay €12']);
});

const toast = (kind, text) => `<div role=status class=${kind}>${text}</div>`;
const toastPage = (shown, after) => `<h1>Notes</h1><button>Save</button><main></main><script>
  const main = document.querySelector('main');
  document.querySelector('button').onclick = () => {
    main.innerHTML = '${shown}';
    ${after === undefined ? '' : `setTimeout(() => (main.innerHTML = '${after}'), 2500);`}
  };</script>`;

appTest(
  'a check heals onto a toast that its own timer removes, but not if the recorded one follows it',
  toastPage(toast('toast', 'Note saved')),
  async (app) => {
    const flow = await app.record(clickOn('Save'));
    app.deploy(toastPage('').replace('<main>', `<main>${toast('toast', 'Note saved')}`));
    flow.steps.push({
      ...assertionOn('assertText', await app.target('.toast'), { text: 'Note saved' }),
      timeout: 4000,
    });
    app.deploy(toastPage(toast('snack', 'Note saved'), ''));
    assert.deepEqual(statuses((await app.replay(flow)).run), ['passed', 'passed', 'healed']);
    app.deploy(toastPage(toast('snack', 'Note saved'), toast('toast', 'Note lost')));
    assert.strictEqual(failureOf((await app.replay(flow)).run).why, 'It says "Note lost".');
  },
);
