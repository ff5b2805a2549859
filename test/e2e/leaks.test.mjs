// Plants a marker in each place that a secret can come from, and searches all that Heal stores and prints.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { openSession } from '../../scripts/built/host.mjs';
import { unpacked } from '../support/unpacked.mjs';
import { project } from '../host/support/cli.mjs';
import { flowOf } from '../host/support/flows.mjs';
import { appTest, withTimeout, storedText, wordsOf } from './support/app.mjs';
import { clickBookmarklet } from './support/bookmarklet.mjs';

/** Each secret has `Zq9` near its start, so that a beginning of it counts too. An IBAN and a code cannot. */
const MARKER = /.{0,80}(Zq9|WnE5|DE893704|(?<![\d.])91827).{0,40}/i;
const TYPED = {
  Word: 'Zq9-plum tree',
  Note: 'Zq9k2VxN9bLw4TfR8mHc3JdYp5Gs',
  Link: 'postgres://ada:Zq9pw@db.test/shop',
  Header: 'Bearer eyJZq9ciOiJIUzI1NiJ9.eyJzdWIiOiJhZGEifQ.c2lnbmVk',
  Account: 'DE89370400440532013000',
  Code: '918273',
};
const PLAIN = { Order: 'ORD-2024-000123', Commit: '9f86d081884c7d659a2feaa0c55ad015a3bf4f1b', Postcode: '110001' };
const PRIVATE_KEY = `-----BEGIN ${'PRIVATE'} KEY-----\nZq9-uploaded\n-----END PRIVATE KEY-----\n`;
const START = '/app/?token=Zq9-start&lang=en#access_token=Zq9-hash';
const VARIABLES = {
  token: 'Zq9-start',
  accessToken: 'Zq9-hash',
  password: TYPED.Word,
  apiKey: TYPED.Note,
  secretUrl: TYPED.Link,
  apiKey2: TYPED.Header,
  iban: TYPED.Account,
  oneTimeCode: TYPED.Code,
  privateKey: PRIVATE_KEY,
  secret: 'Zq9 north',
};

const field = (label) =>
  `<input aria-label="${label}" name="${label}" ${label === 'Word' ? 'type="password"' : ''}
    oninput="this.setAttribute('value', this.value); echo.textContent = 'Typed: ' + this.value">`;

/** What the form last sent. The next page prints it. */
let sent;
const PAGES = {
  '/app/': `<form onsubmit="send(this); return false">${Object.keys({ ...TYPED, ...PLAIN }).map(field)}<p id="echo"></p>
      <input type="file" aria-label="Key file" id="file"><input aria-label="Paused" id="paused">
      <div data-heal-private id="region" title="Zq9 title" data-owner="Zq9 owner" style="background: url(data:,Zq9)">
        <x-card></x-card><img alt="Zq9 alt" src="data:,Zq9"><iframe srcdoc="<p title=Zq9>Zq9 framed</p>"></iframe>
        <a href="#Zq9-patient" title="Zq9 tip" onclick="change(); return false">Zq9 Lovelace</a>
        <select aria-label="Ward" name="Ward"><option value="Zq9-s">Zq9 south<option value="Zq9-n">Zq9 north</select>
      </div><button>Send</button></form>
    <script>
      const card = document.querySelector('x-card').attachShadow({ mode: 'open' });
      card.innerHTML = '<b title="Zq9 inner">Zq9 shadow</b>';
      function change() {
        card.firstChild.firstChild.data = 'Zq9 changed';
        card.append('Zq9 added');
        region.title = 'Zq9 later';
      }
      async function send(form) {
        const values = { ...Object.fromEntries(new FormData(form)), file: await file.files[0]?.text() };
        await fetch('save?' + new URLSearchParams({ sig: 'Zq9-signed' }), { headers: { values: encodeURIComponent(JSON.stringify(values)) } });
        await fetch('keys/' + values.Word, { method: 'PUT', body: JSON.stringify({ ...values, [values.Word]: 'on' }) });
        console.log('sent', values.Word, btoa(values.Word), 'to /hook?api_key=Zq9-logged');
        location = 'done?session_id=Zq9-session';
      }
    </script>`,
  '/app/save'(_, { headers }) {
    sent = JSON.parse(decodeURIComponent(headers.values));
    return 'ok';
  },
  '/app/done': () => `<h1>Key ${sent.Note}</h1><button onclick="this.after('Copied')">Copy ${sent.Word}</button>
    <p>${sent.Link} ${sent.Header.slice(7)} ${sent.Account.replace(/.{4}/g, '$& ')} ${sent.Code}</p>
    <img src="https://ada:Zq9pw2@127.0.0.1:1/a.png" alt=""><a href="end?token=Zq9-link&x=Zq9Rt8Wq1ZnB6vKs3GdL9cFh">Finish up</a>`,
  '/app/keys/*': 'ok',
  '/app/end': '<h1>The end</h1>',
};
const ALL_SENT = { ...TYPED, ...PLAIN, Ward: 'Zq9-n', file: PRIVATE_KEY };

function assertClean(where, written) {
  const text = unpacked(written);
  // Pictures are searched by no pattern, and their Base64 may hold anything.
  assert.equal(MARKER.exec(text.replace(/base64,[^"]*/g, ''))?.[0], undefined, where);
}

function assertFolderClean(folder, given = []) {
  const names = folder.list().filter((name) => statSync(folder.path(name)).isFile() && !name.endsWith('.png'));
  for (const name of names) if (!given.includes(name)) assertClean(name, name + folder.read(name));
  return names;
}

/** A person's work. `meanwhile` runs when every field has been typed into. */
async function work(app, meanwhile) {
  for (const [label, text] of Object.entries({ ...TYPED, ...PLAIN })) {
    const input = app.getByLabel(label, { exact: true });
    if (label !== 'Note') await input.pressSequentially(text);
    else {
      // Half of it, which no rule can know, and the rest after another step and a capture's usual wait.
      await input.pressSequentially(text.slice(0, 12), { delay: 50 });
      await app.getByText('Zq9 Lovelace').click();
      await input.press('End');
      await input.pressSequentially(text.slice(12));
    }
  }
  await meanwhile?.();
  await app
    .getByLabel('Key file')
    .setInputFiles({ name: 'id.pem', mimeType: 'text/plain', buffer: Buffer.from(PRIVATE_KEY) });
  await app.getByLabel('Ward').selectOption('Zq9-n');
  await app.getByRole('button', { name: 'Send' }).click();
  await app.getByRole('button', { name: 'Copy' }).click();
  await app.getByText('Finish up').click();
  await app.getByText('The end').waitFor();
}

async function typeInPause(page, app) {
  await page.getByRole('button', { name: 'Pause' }).click();
  await app.getByLabel('Paused').pressSequentially('Zq9 plain');
  await app.getByLabel('Paused').fill('');
  // The page goes on showing this one, which is known by its field alone.
  await app.getByLabel('Paused').evaluate((input) => {
    input.type = 'password';
    input.oninput = () => (document.querySelector('#echo').textContent = input.value);
  });
  await app.getByLabel('Paused').pressSequentially('Zq9-in-pause');
  await page.getByRole('button', { name: 'Resume' }).click();
}

function assertRecorded(flow) {
  assertClean('the flow', JSON.stringify(flow));
  const [write] = flow.steps.flatMap(({ outcome }) => outcome?.writes ?? []);
  assert.deepEqual([write.request, write.sends.length > 3], ['PUT /app/keys/*', true]);
  assert.deepEqual(flow.secrets, Object.keys(VARIABLES));
  assert.equal(flow.steps[0].args.url, '/app/?token=${token}&lang=en#access_token=${accessToken}');
  for (const text of Object.values(PLAIN)) assert.ok(wordsOf(flow).join().includes(text), text);
}

appTest('no marker is left by the script tag, a replay on either stage, a report or an export', PAGES, async (app) => {
  const flow = await app.record(
    async (page) => {
      await work(page, () => typeInPause(page, page));
      assertClean('the stores while recording', await storedText(page));
    },
    { path: START, toolbar: true },
  );
  assertRecorded(flow);

  sent = undefined;
  const { run, runner } = await app.replayGreen(flow, { variables: VARIABLES, page: app.page });
  assert.deepEqual(sent, ALL_SENT);
  await runner.reload();
  const stored = await storedText(runner);
  assert.match(stored, /Typed: ORD-2024/, 'the captures are among what was searched');
  assertClean('the stores', stored + JSON.stringify(run));

  // A failure on each page gives the saved pages, and messages that quote the page and its URL.
  const failAfter = (id, word) => {
    const steps = flow.steps.slice(0, flow.steps.findIndex(({ args }) => args.target?.name.includes(word)) + 1);
    const last = { id: 'last', command: 'assertUrl', args: { url: '/elsewhere' } };
    return { ...flow, id, steps: [...steps, ...withTimeout({ steps: [last] }, 100).steps] };
  };
  const files = { 'a.flow.json': flow, 'b.flow.json': failAfter('b', 'Ward'), 'c.flow.json': failAfter('c', 'Copy') };
  const state = {
    cookies: [],
    origins: [{ origin: app.origin, localStorage: [{ name: 'token', value: 'Zq9-stored-7Hk2' }] }],
  };
  const folder = project({ ...files, 'state.txt': JSON.stringify(state) });
  app.deploy(`${PAGES['/app/']}<script>console.log('stored', localStorage.token)</script>`);
  const env = Object.fromEntries(Object.entries(VARIABLES).map(([name, value]) => [`HEAL_SECRET_${name}`, value]));
  const reports = ['--json', 'out.json', '--junit', 'out.xml', '--html', 'out.html', '--verbose'];
  sent = undefined;
  const [{ output }, ...exports] = await Promise.all([
    folder.heal(
      ['run', ...Object.keys(files), '--base-url', app.origin, '--storage-state', 'state.txt', ...reports],
      env,
    ),
    ...['playwright', 'pytest', 'markdown', 'chrome-recorder'].map((format) =>
      folder.heal(['export', 'a.flow.json', '--to', format, '--base-url', app.origin, '--out', format]),
    ),
  ]);
  const { runs } = JSON.parse(folder.read('out.json'));
  assert.deepEqual(
    runs.map(({ status }) => status),
    ['passed', 'failed', 'failed'],
    output,
  );
  assert.deepEqual(sent, ALL_SENT);
  assert.match(output, /stored •••/);
  assertClean('the terminal', [output, ...exports.map((one) => one.output)].join('\n'));
  const names = assertFolderClean(folder, ['state.txt']);
  assert.equal(names.filter((name) => name.endsWith('failure.html')).length, 2);
  assert.match(folder.read(names.find((name) => name.endsWith('.spec.ts'))), /Buffer\.from\(privateKey, 'utf8'\)/);
});

appTest('nor by the bookmarklet', PAGES, async (app) => {
  const page = await app.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(app.origin + START);
  await clickBookmarklet(page);
  const frame = page.frameLocator('iframe[title="The app under test"]');
  await work(frame, () => typeInPause(page, frame));
  await page.getByRole('button', { name: 'Finish', exact: true }).click();
  sent = undefined;
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByText('Passed', { exact: true }).waitFor();
  assert.deepEqual(sent, ALL_SENT);
  assertClean('the stores', await storedText(page));
});

appTest("nor by an agent's recorder, or in the flow that an agent saves", PAGES, async (app) => {
  const folder = project();
  const { session, browser, close } = await openSession({ baseUrl: app.origin, out: folder.path('results') });
  const replies = [];
  const call = async (name, args) => {
    replies.push(await session.call(name, args));
    assert.equal(replies.at(-1).problem, undefined);
    return replies.at(-1).value;
  };
  try {
    await call('goto', { url: START });
    for (const [label, text] of Object.entries({ ...TYPED, ...PLAIN }))
      await call('fill', { target: `[name=${label}]`, text });
    const file = { name: 'id.pem', type: 'text/plain', base64: btoa(PRIVATE_KEY) };
    await call('upload', { target: '#file', files: [file] });
    await call('click', { target: '#region a' });
    await call('select', { target: 'select', options: ['Zq9 north'] });
    await call('snapshot');
    await call('getHtml', { target: 'form' });
    for (const target of ['Send', 'button', 'Finish up']) await call('click', { target });
    await call('consoleMessages');
    await call('networkRequests');
    assertClean('the saved flow', JSON.stringify(session.live.flow({ name: 'Saved' })));

    await call('startStepRecorder', { url: app.origin + START });
    await work(browser.stage.page);
    await call('stopStepRecorder');
    assertClean('the replies', JSON.stringify(replies));
    assertFolderClean(folder);
  } finally {
    await close();
  }
});

const LINK = (id) => `<h1>Mail</h1><a ${id} href="/app/end?token=Zq9-link">Confirm</a>`;

appTest(
  'nor by what is made of an older flow that holds tokens',
  { '/app/': LINK('id="new"'), '/app/end': 'End' },
  async (app) => {
    const href = '/app/end?token=Zq9-link';
    const selectors = [
      { kind: 'id', value: '#old' },
      { kind: 'css', value: `a[href="${href}"]` },
    ];
    const fingerprint = {
      selectors,
      tag: 'a',
      kind: 'press',
      role: 'link',
      name: 'Confirm',
      text: 'Confirm',
      attributes: { id: 'old', href },
    };
    const flow = flowOf([
      ['goto', { url: START }],
      ['click', { target: { name: 'Confirm', fingerprint } }],
    ]);
    const folder = project({ 'a.flow.json': flow });
    const base = ['a.flow.json', '--base-url', app.origin];
    const results = await Promise.all([
      folder.heal(['run', ...base, '--json', 'out.json', '--junit', 'out.xml', '--html', 'out.html']),
      ...[['playwright'], ['playwright', '--with-healer'], ['pytest'], ['markdown'], ['chrome-recorder']].map((how) =>
        folder.heal(['export', ...base, '--to', ...how, '--out', how.join('')]),
      ),
    ]);
    for (const { code, output } of results) assert.equal(code, 0, output);
    assert.equal(JSON.parse(folder.read('out.json')).runs[0].heals.length, 1);
    assertClean('the terminal', results.map(({ output }) => output).join());
    const names = assertFolderClean(folder, ['a.flow.json']);
    assert.match(
      folder.read(names.find((name) => name.endsWith('.spec.ts'))),
      /lang=en[^]*HEAL_SECRET_TOKEN|HEAL_SECRET_TOKEN[^]*lang=en/,
    );

    await folder.heal(['run', ...base, '--update']);
    assert.equal(folder.readFlow('a.flow.json').steps[1].args.target.fingerprint.attributes.id, 'new');
  },
);
