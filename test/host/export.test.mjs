import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from '@puppeteer/replay';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { approveHeal, exportFlow, importFile, literal } from '../../scripts/built/sdk.mjs';
import { project, start } from './support/cli.mjs';
import { at, failuresOf, flowOf, runWithRealInput, takeTargets } from './support/flows.mjs';
import { REFERENCE_PASSWORD, referenceFlow } from './support/reference-flow.mjs';
import { CONTROL_FLOW, sideProject, TOUR } from '../support/selenium.mjs';
import { ROOT, startSite } from './support/site.mjs';
import { CONFTEST, NEEDS_PYTEST, python } from './support/pytest.mjs';

const ODD = `a'b"c\`d\\e \${x} {y} */ <i>[z] ''' """ >> é😀 \\n #`;
const escaped = (text) => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const typed = `${ODD}\nnext line\u2028`;
const savePage = (id, words) =>
  `<h1>Note</h1><button id=${id} onclick="document.title = 'Saved'">${words}</button><button>Delete</button>`;
const SLIDER = `<div id=level style="width: 50vw; height: 20px" onclick="this.textContent = Math.round(event.offsetX / this.offsetWidth * 10)"></div>`;
const tab = (width, inside = '') =>
  `<div role=tab style="width: ${width}px; position: relative" onclick="document.title = event.target.role ?? 'closed'">Drafts${inside}</div>`;
const picker = (inside) =>
  `<div style="position: relative; width: 150px" onclick="document.title = 'Sizes'">${inside}</div>`;

const site = await startSite({
  '/odd': `<title>${escaped(ODD)}</title><textarea class="a:b[c] q'&quot;\\"></textarea><textarea></textarea>
    <button onclick="fetch('/typed?' + encodeURIComponent(document.querySelector('textarea').value)).then(() => this.after('Sent'))">${escaped(ODD)}</button>`,
  '/rows': `<table>${['Ada', 'Grace', 'Ada Two'].map((name) => `<tr><td>${name}<td><button onclick="document.title = '${name}'">Open</button>`).join('')}</table>`,
  '/cells': `<table>${['Ada Lovelace<td>Oslo', 'Grace Hopper<td>Rome'].map((cells, row) => `<tr><td>${cells}<td><button id="open-${'xy'[row]}">Open</button>`).join('')}</table>`,
  '/save': savePage('save', 'Save the note') + SLIDER + tab(400) + picker('<span class=size>Choose a size</span>'),
  '/draft': `<div contenteditable oninput="setTimeout(() => (window.draft = this.textContent), 250)">Hi</div>
    <button onclick="document.title = window.draft">Send</button>`,
  '/months': `<div onclick="document.title = event.target.textContent"><div><p>Team</p><p>lunch</p></div><div>Retro</div></div>`,
});

const odd = await takeTargets(`${site.origin}/odd`, { [ODD]: 'textarea >> nth=0', Button: 'button' });
const { Open } = await takeTargets(`${site.origin}/rows`, { Open: 'button >> nth=0' });
const { Save, Level, Drafts, Size } = await takeTargets(`${site.origin}/save`, {
  Save: '#save',
  Level: '#level',
  Drafts: '[role=tab]',
  Size: '.size',
});
const CLOSE = '<i style="position: absolute; inset: 0 0 0 70%"></i>';
site.pages['/save'] =
  `<main>${savePage('store', 'Save note')}${SLIDER.replace('50vw', '25vw')}${tab(100, CLOSE).replace('Drafts', 'My drafts')}${picker('<input readonly style="position: absolute; inset: 0; opacity: 0"><div style="pointer-events: none">Choose a size</div>')}</main>`;
const { Draft, Send } = await takeTargets(`${site.origin}/draft`, { Draft: 'div', Send: 'button' });
const { Lunch } = await takeTargets(`${site.origin}/months`, { Lunch: 'div div >> nth=0' });
// The entry that is wanted comes late, and another has its place until then.
site.pages['/months'] = `<div onclick="document.title = this.textContent"><div>Offsite</div></div>
  <script>setTimeout(() => (document.querySelector('div div').innerHTML = '<p>Team</p><p>lunch</p>'), 700)</script>`;

const oddFlow = flowOf(
  [
    ['goto', { url: '/odd' }],
    ['assertTitle', { title: literal(ODD) }],
    ['assertTitle', { title: `\${class} \${page}`, match: 'contains' }],
    ['fill', { text: literal(typed), target: odd[ODD] }],
    ['click', { target: odd[ODD] }, { disabled: true }],
    ['click', { target: odd.Button }],
    ['assertPageText', { text: 'Sent' }],
  ],
  { name: `Odd ${ODD}\n`, tags: [ODD], variables: { class: '[z]', page: "'''" } },
);
const saveFlow = flowOf(
  [
    ['goto', { url: '/save' }],
    ['click', { target: Save }],
    ['assertTitle', { title: 'Saved' }],
  ],
  { name: 'Save' },
);
const pointFlow = flowOf(
  [
    ['goto', { url: '/save' }],
    ['click', { target: Level, position: { x: 0.8, y: 0.5 } }],
    ['assertText', { text: '8', target: at('#level') }],
    ['click', { target: Drafts, position: { x: 0.8, y: 0.5 } }],
    ['assertTitle', { title: 'tab' }],
    ['click', { target: Size }],
    ['assertTitle', { title: 'Sizes' }],
  ],
  { name: 'Points', id: 'points' },
);
const lateFlow = flowOf(
  [
    ['goto', { url: '/draft' }],
    ['fill', { text: 'Hello', target: Draft }],
    ['click', { target: Send }],
    ['assertTitle', { title: 'Hello' }],
    ['goto', { url: '/months' }],
    ['click', { target: Lunch }],
    ['assertTitle', { title: 'Teamlunch' }],
  ],
  { name: 'Late' },
);
const rowSteps = (target, title) => [
  ['goto', { url: '/rows' }],
  ['click', { target }],
  ['assertTitle', { title }],
];
const reference = await referenceFlow(site);
const { heals } = await runWithRealInput(saveFlow, site);
const healedFlow = { ...approveHeal(saveFlow, heals[0]), name: 'Approved' };

const flows = [
  reference,
  oddFlow,
  healedFlow,
  lateFlow,
  flowOf(rowSteps(Open, 'Ada'), { name: 'Row' }),
  flowOf(rowSteps({ ...Open, replace: { Ada: '${who}' } }, '${who}'), {
    name: 'Data',
    data: { rows: [{ who: 'Grace' }, { who: 'Ada' }] },
  }),
  flowOf(
    [
      ['goto', { url: '/rows' }],
      ['assertText', { text: 'Bob', target: at('td') }, { timeout: 100 }],
    ],
    { name: 'Wrong' },
  ),
  ...importFile(Buffer.from(JSON.stringify(sideProject({ Tour: TOUR, Control: CONTROL_FLOW }))), 'file').flows,
];

/** Inside the checkout, so that the test files find Playwright. */
async function exported(to) {
  const files = Object.fromEntries(flows.map((flow, index) => [`flows/${index}.flow.json`, flow]));
  const folder = project({ ...files, 'save.flow.json': saveFlow, 'points.flow.json': pointFlow }, join(ROOT, 'tmp'));
  for (const args of [['flows'], ['save.flow.json', 'points.flow.json', '--with-healer']]) {
    assert.equal(
      (
        await folder.heal(['export', ...args, '--to', to, '--out', 'tests'], {
          HEAL_SECRET_PASSWORD: REFERENCE_PASSWORD,
        })
      ).code,
      0,
    );
  }
  for (const file of folder.list('tests')) assert.ok(!folder.read(`tests/${file}`).includes(REFERENCE_PASSWORD));
  site.requests.length = 0;
  return folder;
}

const env = { HEAL_SECRET_PASSWORD: REFERENCE_PASSWORD, BASE_URL: site.origin, CHROME_PATH: findBrowser() };
const assertTyped = () =>
  assert.deepEqual(site.requests.filter((path) => path.startsWith('/typed')).map(decodeURIComponent), [
    `/typed?${typed}`,
  ]);

test('the Playwright exports compile, pass where their flows do, and type the same text', async () => {
  const folder = await exported('playwright');
  const use = { baseURL: site.origin, launchOptions: { executablePath: findBrowser(), args: QUIET_ARGS } };
  folder.write(
    'playwright.config.mjs',
    `export default ${JSON.stringify({ use, timeout: 120_000, workers: 1, outputDir: 'results' })}`,
  );
  const node = (...args) => start(process.execPath, args, { cwd: folder.folder, env }).done;
  const specs = folder.list('tests').flatMap((file) => (file.endsWith('.ts') ? `tests/${file}` : []));
  const options =
    '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2022 --types node'.split(' ');
  assert.deepEqual(await node(join(ROOT, 'node_modules/typescript-native/bin/tsc'), ...options, ...specs), {
    code: 0,
    output: '',
  });
  const { output } = await node(join(ROOT, 'node_modules/@playwright/test/cli.js'), 'test', '--reporter=line');
  assert.match(output, /1 failed\s+tests.wrong\.spec\.ts.*\s+11 passed/, output);
  assertTyped();
});

test('the pytest exports do the same', NEEDS_PYTEST, async () => {
  const folder = await exported('pytest');
  folder.write('conftest.py', CONFTEST);
  const { output } = await start(python, ['-m', 'pytest', '-q', '-W', 'error::SyntaxWarning', 'tests'], {
    cwd: folder.folder,
    env,
  }).done;
  // Where CI is set, pytest prints the whole message between these two lines.
  assert.match(output, /^FAILED tests.test_wrong\.py/m, output);
  assert.match(output, /^1 failed, 11 passed/m, output);
  assertTyped();
});

test('after an approved heal the export has the new locator', () => {
  const code = (flow) => exportFlow(flow, 'playwright').files[0].text;
  assert.match(code(saveFlow), /getByRole\('button', \{ name: 'Save the note', exact: true \}\)\.click/);
  assert.match(code(healedFlow), /getByRole\('button', \{ name: 'Save note', exact: true \}\)\.click/);
});

test("Chrome's parser takes each recording, and one that is imported again passes", async () => {
  const recordingOf = (flow) => exportFlow(flow, 'chrome-recorder', { baseUrl: site.origin });
  for (const flow of flows) assert.ok(parse(JSON.parse(recordingOf(flow).files[0].text)).steps.length > 2);

  const cannot = recordingOf(reference).notes.flatMap(
    (note) => /^Step (\d+) .*could not be exported/.exec(note)?.[1] ?? [],
  );
  const commands = cannot.map((number) => reference.steps[number - 1].command);
  assert.deepEqual(commands, [
    'save',
    'click',
    'drag',
    'click',
    'upload',
    'assertRequest',
    'wheel',
    'assertDownload',
    'switchTab',
    'switchTab',
  ]);
  // All that the Recorder can hold, without what depends on the rest.
  const dependent = ({ args }) =>
    /a\.txt|New tab|^Second$/.test(args.text ?? args.title ?? args.target?.fingerprint.name ?? '');
  const steps = reference.steps.filter((step, index) => !cannot.includes(String(index + 1)) && !dependent(step));
  const held = { ...reference, secrets: [], variables: { first: 'Ada', order: 'A', password: 'x' }, steps };
  site.requests.length = 0;
  for (const flow of [held, oddFlow]) {
    const [again] = importFile(Buffer.from(recordingOf(flow).files[0].text), 'file').flows;
    assert.deepEqual(failuresOf(await runWithRealInput(again, site, { variables: { password: 'x' } })), []);
  }
  assertTyped();
});

test('a recording gives an editor time to hand its text on', async () => {
  site.pages['/editor'] =
    `<div contenteditable oninput="setTimeout(() => (window.taken = this.textContent), 250)"></div>
    <button onclick="document.title = window.taken">Send</button>`;
  const flow = flowOf([
    ['goto', { url: '/editor' }],
    ['type', { text: 'Hello', target: at('div') }],
    ['click', { target: at('button') }],
    ['assertTitle', { title: 'Hello' }],
  ]);
  const [recording] = exportFlow(flow, 'chrome-recorder', { baseUrl: site.origin }).files;
  const [again] = importFile(Buffer.from(recording.text), 'file').flows;
  assert.deepEqual(failuresOf(await runWithRealInput(again, site)), []);
});

test('no export acts on the recorded row where a variable names another', async () => {
  const recording = exportFlow(
    flows.find(({ name }) => name === 'Data'),
    'chrome-recorder',
  ).files[0].text;
  const { selectors } = JSON.parse(recording).steps.find(({ type }) => type === 'click');
  assert.ok(selectors.length > 0 && selectors.every(([selector]) => selector.includes('Grace')), selectors.join(' '));

  const { Open } = await takeTargets(`${site.origin}/cells`, { Open: 'button >> nth=0' });
  const target = { ...Open, replace: { Oslo: '${city}' } };
  const flow = flowOf([['click', { target }]], { variables: { city: 'Rome' } });
  for (const format of ['playwright', 'pytest', 'chrome-recorder'])
    assert.match(exportFlow(flow, format).notes.join(), /Step 1 .* could not be exported.*text that varies/, format);
});

test('a place is not tied to its words where the step reads them, or checks that it has gone', () => {
  const code = (...step) => exportFlow(flowOf([step]), 'playwright').files[0].text;
  assert.match(code('click', { target: Lunch }), /hasText/);
  assert.doesNotMatch(code('assertHidden', { target: Lunch }), /hasText/);
  assert.doesNotMatch(code('assertText', { target: Lunch, text: 'Dinner' }), /hasText/);
});

test('a variable after a dollar sign stays a variable in a locator', () => {
  const name = 'Pay $42';
  const selectors = [{ kind: 'role', value: `button[name="${name}"]` }];
  const target = { name, replace: { 42: '${sum}' }, fingerprint: { ...Save.fingerprint, name, text: name, selectors } };
  const flow = flowOf([['click', { target }]], { variables: { sum: '7' } });
  assert.ok(exportFlow(flow, 'playwright').files[0].text.includes('name: `Pay $${sum}`'));
});

test('a value that was given to a secret by hand is in no export', () => {
  const flow = {
    ...reference,
    variables: { password: 'by-hand-1' },
    data: { rows: [{ first: 'A', password: 'by-hand-2' }] },
  };
  for (const format of ['playwright', 'pytest', 'markdown', 'chrome-recorder'])
    assert.doesNotMatch(exportFlow(flow, format).files[0].text, /by-hand/);
});

test('the Markdown keeps text as text, and has a screenshot for each step of a run', async () => {
  const folder = project({ 'odd.flow.json': { ...oddFlow, name: '<b>[x](y)' } });
  assert.equal(
    (await folder.heal(['run', '.', '--base-url', site.origin, '--pictures', '--json', 'run.json'])).code,
    0,
  );
  assert.equal(
    (await folder.heal(['export', 'odd.flow.json', '--to', 'markdown', '--run', 'run.json', '--out', 'doc'])).code,
    0,
  );
  const text = folder.read('doc/b-x-y.md');
  assert.match(text, /^# &lt;b&gt;\\\[x\\\]\(y\)\n/);
  assert.doesNotMatch(text.replace(/```text[^]*?\n {3}```/g, ''), /<i>|[^\\]\*\//);
  const pictures = text.match(/(?<=\]\()b-x-y\/\d\.png/g);
  assert.equal(pictures.length, 6);
  for (const picture of pictures) assert.match(folder.read(`doc/${picture}`), /^.PNG/);
});
