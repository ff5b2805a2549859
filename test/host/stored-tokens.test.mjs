import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unpacked } from '../support/unpacked.mjs';
import { project } from './support/cli.mjs';
import { at, flowOf } from './support/flows.mjs';
import { sendPage, startSite } from './support/site.mjs';

const PROJECT = '0b9d6c1e-5a44-4c1f-9a57-2f6f3f1d7e10';
const site = await startSite({
  '/': ({ headers }, response) =>
    sendPage(
      response,
      `<p>${headers.cookie}</p><script>
        const all = decodeURIComponent(document.querySelector('p').textContent) + ' ' + Object.values(localStorage).join(' ');
        document.querySelector('p').append(all);
        console.error('Open the dark menu: true', all);
        console.log(JSON.parse(localStorage.app).user.accessToken);
        fetch('/missing/' + localStorage.k);
      </script>`,
    ),
  '/own': `<script>
    document.cookie = 'sid=Zx9-own-cookie'; document.cookie = 'theme=dark';
    localStorage.app = JSON.stringify({ jwt: 'Zx9-own-item', lang: 'en' }); sessionStorage.k = 'Zx9f3Kq81LmPa7Rt55';
  </script>`,
});
const cookie = (name, value, httpOnly) => ({ name, value, domain: '127.0.0.1', path: '/', httpOnly });
const items = {
  k: 'Zx9f3Kq81LmPa7Rt20',
  app: JSON.stringify({ user: { accessToken: 'Zx9-inner', tokenType: 'bearer' }, projectId: PROJECT }),
  theme: 'dark',
  hasToken: 'true',
};
const state = JSON.stringify({
  cookies: [cookie('id', 's%3AZx9-cookie', true), cookie('session', 'Zx9-plain'), cookie('lang', 'en', true)],
  origins: [{ origin: site.origin, localStorage: Object.entries(items).map(([name, value]) => ({ name, value })) }],
});
const base = ['--base-url', site.origin];

test('the tokens of a saved state reach no output or report, and its settings garble nothing', async () => {
  const steps = [
    ['goto', { url: '/' }],
    ['assertText', { text: 'x', match: 'exact', target: at('p') }, { timeout: 300 }],
  ];
  const folder = project({ 'a.flow.json': flowOf(steps), 'state.txt': state });
  const reports = ['--json', 'out.json', '--junit', 'out.xml', '--html', 'out.html', '--verbose'];
  const { output } = await folder.heal(['run', 'a.flow.json', ...base, '--storage-state', 'state.txt', ...reports]);
  assert.match(output, /Open the dark menu: true/);
  const texts = folder.list().filter((name) => /\.(xml|jsonl?|html|md)$/.test(name));
  assert.match(
    folder.read(texts.find((name) => name.endsWith('failure.html'))),
    new RegExp(`lang=en[^]*bearer.*${PROJECT}`),
  );
  for (const text of [output, ...texts.map(folder.read)])
    assert.doesNotMatch(unpacked(text).replace(/base64,[^"]*/g, ''), /Zx9/);
});

test('nor do they reach an agent, from the flag or from restoreState', async () => {
  const folder = project({ 'states/default.json': state });
  const look = 'goto /; text p; consoleMessages; networkRequests';
  for (const args of [[look, '--storage-state', 'states/default.json'], [`restoreState; ${look}`]]) {
    const { code, output } = await folder.heal(['do', ...args, ...base]);
    assert.match(output, /Open the dark menu: true/);
    assert.doesNotMatch(output, /Zx9/);
    assert.equal(code, 0);
  }
});

test("an agent reads the app's cookies and storage with their tokens masked", async () => {
  const chain =
    'goto /own; getCookies; getStorage; getStorage area=session key=k; setStorage key=token value=mine-123; getStorage key=token';
  const { output } = await project().heal(['do', chain, ...base]);
  assert.doesNotMatch(output, /Zx9/);
  assert.match(output, /"dark"[^]*jwt\\":\\"•••\\",\\"lang\\":\\"en[^]*"•••"[^]*"mine-123"/);
});
