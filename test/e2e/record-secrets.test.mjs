import assert from 'node:assert/strict';
import { appTest, failureOf, withTimeout, storedText, wordsOf } from './support/app.mjs';

const MARKER = 'Zq7-marker&Secret';
const CARD = '4242424242424242';

/** Any five characters of it in a row would be a leak. */
function assertAbsent(text, secret) {
  for (let start = 0; start + 5 <= secret.length; start++) {
    const piece = secret.slice(start, start + 5);
    const at = text.indexOf(piece);
    if (!/^(arker|marke|ecret|Secre)$/.test(piece))
      assert.equal(at, -1, `"${piece}" is in: ${text.slice(Math.max(0, at - 120), at + 40)}`);
  }
}

/** Like React, it mirrors the value into the attribute. It also logs it, sends it and shows it. */
const SIGN_IN = `<form onsubmit="console.log('signing in with', word.value); fetch('session?p=' + encodeURIComponent(word.value)); log(word.value.length); return false">
  <input aria-label="Word" id="word" type="password" oninput="this.setAttribute('value', this.value); echo.textContent = copy.value = this.value"><input type="hidden" id="copy">
  <button type="button" onclick="word.type = 'text'">Show</button><span id="echo"></span><button>Sign in</button></form>`;

for (const [when, before] of Object.entries({
  'never shown': MARKER.length,
  'shown halfway': 8,
  'shown from the start': 0,
})) {
  appTest(
    `a password that is ${when} is in no step, store, capture or run`,
    { '/app/': SIGN_IN, '/app/session': 'ok' },
    async (app) => {
      const flow = await app.record(async (page) => {
        await page.getByLabel('Word').pressSequentially(MARKER.slice(0, before));
        if (before < MARKER.length) await page.getByText('Show').click();
        await page.getByLabel('Word').press('End');
        await page.keyboard.type(MARKER.slice(before));
        await page.getByText('Sign in').click();
      });
      assert.deepEqual(flow.secrets, ['password']);
      assert.ok(wordsOf(flow).includes('Type ${password} into Word'));

      const { run, logged, runner } = await app.replayGreen(flow, { variables: { password: MARKER }, page: app.page });
      assert.deepEqual(logged, [String(MARKER.length)]);
      await runner.reload();
      const stored = await storedText(runner);
      assert.match(stored, /"tagName":"input"/, 'the captures are among what was searched');
      assert.match(stored, /signing in with •••/);
      assertAbsent(stored + JSON.stringify([flow, run]), MARKER);
    },
  );
}

appTest(
  'card numbers, codes, private fields and prompts become secrets too',
  `<input aria-label="Number"><input aria-label="Code" autocomplete="one-time-code"><div data-heal-private><textarea aria-label="Diagnosis"></textarea></div>
   <input type="password" aria-label="New"><input type="password" aria-label="Again"><input aria-label="Nickname">
   <button onclick="log([...document.querySelectorAll('input, textarea')].map((field) => field.value.length), prompt('Your password?').length)">Send</button>`,
  async (app) => {
    const typed = {
      Number: CARD,
      Code: '918273',
      Diagnosis: 'xylophobia-9',
      New: MARKER,
      Again: MARKER,
      Nickname: 'Ada',
    };
    const variables = {
      cardNumber: CARD,
      oneTimeCode: typed.Code,
      secret: typed.Diagnosis,
      password: MARKER,
      secret2: 'qwzx-prompted',
    };
    const act = async (page) => {
      page.on('dialog', (dialog) => dialog.accept(variables.secret2));
      for (const [label, text] of Object.entries(typed))
        await page.getByLabel(label).pressSequentially(text, { delay: 10 });
      await page.getByText('Send').click();
    };
    const { flow, run } = await app.roundTrip(act, { variables });
    assert.deepEqual(flow.secrets, Object.keys(variables));
    const everything = (await storedText(app.page)) + JSON.stringify([flow, run]);
    for (const secret of Object.values(variables)) assert.equal(everything.includes(secret), false, secret);
    assert.match(everything, /Ada/);
  },
);

appTest(
  'a password that a form puts in the URL stays out of the next page',
  {
    '/app/': '<form action="in"><input type="password" name="pw_x" aria-label="Word"><button>Go</button></form>',
    '/app/in': '<a href="#top">Top</a>',
  },
  async (app) => {
    await app.record(async (page) => {
      await page.getByLabel('Word').fill(MARKER);
      await page.getByText('Go').click();
      await page.getByText('Top').click();
      await page.reload();
    });
    assertAbsent(await storedText(app.page), MARKER);
  },
);

appTest(
  'an everyday word as the password leaves the rest of the flow whole',
  '<label>Password <input type="password" name="password"></label><a href="#password" onclick="log(1)">Forgot your password?</a>',
  async (app) => {
    const act = async (page) => {
      await page.getByLabel('Password').fill('password');
      await page.getByText('Forgot').click();
    };
    const { words } = await app.roundTrip(act, { variables: { password: 'password' } });
    assert.deepEqual(words, ['Type ${password} into Password', "Click 'Forgot your password?'"]);
  },
);

appTest(
  'a missing secret stops the run before it starts, and a refused one is not quoted',
  '<input type="password" aria-label="Word">',
  async (app) => {
    const flow = await app.record((page) => page.getByLabel('Word').fill(MARKER));
    assert.equal(failureOf((await app.replay(flow)).run).code, 'variable-missing');
    assert.deepEqual(app.requests, []);
    app.deploy('<input type="password" aria-label="Word" maxlength="9">');
    const { run } = await app.replay(withTimeout(flow), { variables: { password: MARKER } });
    assert.equal(failureOf(run).why, 'It holds something else.');
  },
);

appTest(
  'keys that a private element takes without a field are not spelt out in steps',
  `<pin-pad data-heal-private></pin-pad>
   <script>document.querySelector('pin-pad').attachShadow({ mode: 'closed' }).innerHTML = '<input type="password">'</script>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.locator('pin-pad').click();
      await page.keyboard.type('9182');
    });
    assert.deepEqual(
      flow.steps.map(({ command }) => command),
      ['goto', 'click', 'unsupported'],
    );
  },
);
