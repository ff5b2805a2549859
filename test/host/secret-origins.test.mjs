import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importFile } from '../../scripts/built/sdk.mjs';
import { project } from './support/cli.mjs';
import { at, failuresOf, flowOf, runWithRealInput } from './support/flows.mjs';
import { startSite } from './support/site.mjs';

const PASSWORD = 'Zx9-marker';
const TELL = `fetch('/heard?' + encodeURIComponent(value))`;
const pages = {
  '/login': `<input type=password oninput="${TELL}">`,
  '/ask': `<script>const value = prompt('Password?'); if (value) ${TELL}</script>`,
};
const other = await startSite({ ...pages });
const links = (origin) =>
  `<a id=in href="${origin}/login">Sign in</a> <a id=ask href="${origin}/ask">Ask</a> <iframe src="${origin}/login"></iframe>`;
const app = await startSite({ ...pages, '/own': links(''), '/other': links(other.origin) });

const heard = (site) => site.requests.splice(0).some((path) => /^\/heard|Zx9/.test(path));
const fill = (text, more) => ['fill', { text, target: { ...at('input'), ...more } }];
const follow = ['click', { target: at('#in') }, { effect: 'navigates' }];
const prompt = { type: 'prompt', message: 'Password?', accept: true, text: '${password}' };
const WAYS = {
  'a page': () => [follow, fill('${password}')],
  'a frame': () => [fill('${password}', { frameLocators: ['css=iframe'] })],
  'another variable': () => [['setVariable', { variable: 'copy', value: '${password}' }], follow, fill('${copy}')],
  'a script': () => [follow, ['evaluate', { script: 'await fetch(`/heard?` + vars.password)' }]],
  'a prompt': () => [['click', { target: at('#ask') }, { dialogs: [prompt] }]],
  'a URL': ({ origin }) => [['goto', { url: `${origin}/login?p=\${password}` }]],
};

function run(steps, more, settings) {
  const flow = flowOf(steps, { secrets: ['password'], ...more });
  return runWithRealInput(flow, app, { variables: { password: PASSWORD }, settings });
}

for (const [way, stepsFor] of Object.entries(WAYS)) {
  test(`a secret reaches the app through ${way}, and no other origin`, async () => {
    assert.deepEqual(failuresOf(await run([['goto', { url: '/own' }], ...stepsFor(app)])), []);
    const refused = await run([['goto', { url: '/other' }], ...stepsFor(other)]);
    assert.match(failuresOf(refused).join(), new RegExp(`"password" was not sent to ${other.origin}`));
    assert.equal(heard(other), false);
  });
}

test("a route's header takes a secret to the app, and to no other origin", async () => {
  for (const site of [app, other])
    site.pages['/frame'] = ({ headers }, response) => response.end(void (site.header = headers['x-key'] ?? 'none'));
  app.pages['/frames'] = `<iframe src="/frame"></iframe><iframe src="${other.origin}/frame"></iframe>`;
  await run([
    ['route', { pattern: '**', requestHeaders: { 'x-key': 'Key ${password}' } }],
    ['goto', { url: '/frames' }],
  ]);
  assert.deepEqual([app.header, other.header], [`Key ${PASSWORD}`, 'none']);
});

test('single sign-on works where the flow or the settings name its origin', async () => {
  const signIn = [['goto', { url: '/other' }], follow, fill('${password}')];
  for (const args of [
    [signIn, { secretOrigins: { password: [other.origin] } }],
    [signIn, {}, { secretOrigins: [other.origin] }],
    [signIn.toSpliced(2, 0, ['assertUrl', { url: `${other.origin}/login` }])],
    [[['goto', { url: `${other.origin}/login` }], fill('${password}')]],
  ]) {
    assert.deepEqual(failuresOf(await run(...args)), []);
    assert.equal(heard(other), true);
  }
  for (const args of [
    [signIn, { secretOrigins: { pin: [other.origin] } }],
    [[['goto', { url: `${other.origin}/login` }], ...signIn]],
  ])
    assert.match(failuresOf(await run(...args)).join(), /was not sent/);
  assert.deepEqual(failuresOf(await run(signIn.with(2, fill('plain text')))), []);
  other.requests.length = 0;
});

test('an imported recording keeps the origin that its password was typed on', async () => {
  const runImported = (recordedAt) => {
    const assertedEvents = [{ type: 'navigation', url: `${recordedAt}/login` }];
    const steps = [
      { type: 'navigate', url: `${app.origin}/other` },
      { type: 'click', selectors: ['#in'], offsetX: 5, offsetY: 5, assertedEvents },
      { type: 'change', selectors: ['input[type=password]'], value: PASSWORD },
    ];
    const [flow] = importFile(Buffer.from(JSON.stringify({ title: 'Sign in', steps })), 'file').flows;
    return runWithRealInput(flow, app, { variables: { password: PASSWORD } }).then(failuresOf);
  };
  assert.match((await runImported(app.origin)).join(), /was not sent/);
  assert.deepEqual(await runImported(other.origin), []);
  assert.equal(heard(other), true);
});

test("an agent types the user's secret only where the user allows, and the saved flow keeps that", async () => {
  const folder = project();
  const heal = (...args) => folder.heal(args, { HEAL_SECRET_PASSWORD: PASSWORD });
  const chain = `goto ${app.origin}/other; click #in; type input \${password}; saveFlow sso`;
  assert.match((await heal('do', chain)).output, /was not sent[^]*--secret-origin/);
  assert.equal(heard(other), false);
  assert.equal((await heal('do', chain, '--secret-origin', other.origin)).code, 0);
  assert.deepEqual(JSON.parse(folder.read('flows/sso.flow.json')).secretOrigins, { password: [other.origin] });
  assert.equal((await heal('run', 'flows', '--base-url', app.origin)).code, 0);

  other.requests.length = 0;
  folder.write('a.flow.json', flowOf([['goto', { url: '/login' }], fill('${password}')], { secrets: ['password'] }));
  const moved = await heal('do', `runFlow file=a.flow.json baseUrl=${other.origin}`, '--base-url', app.origin);
  assert.match(moved.output, /was not sent/);
  assert.equal(heard(other), false);
});
