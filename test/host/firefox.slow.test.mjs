// heal run in an installed Firefox, over WebDriver BiDi, with the last Playwright that drives it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ensureFirefox } from '../../scripts/setup/browsers.mjs';
import { project, start } from './support/cli.mjs';
import { at, flowOf } from './support/flows.mjs';
import { ROOT, sendPage, startSite } from './support/site.mjs';

// As React does, it ignores an input event after a value that was set by script.
const form = `<input id=name><p id=word>Word</p><p id=card draggable=true>Card</p><p id=done style="padding: 40px">Done</p>
<output></output><img src="http://127.0.0.1:9/blocked.png"><script>
  const [field, log] = [document.querySelector('input'), document.querySelector('output')];
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
  let known = '';
  Object.defineProperty(field, 'value', { get, set(value) { set.call(this, (known = value)) } });
  field.oninput = () => field.value !== known && (log.textContent = 'Hello ' + (known = field.value));
  word.ondblclick = () => log.append(', twice');
  card.ondragstart = (event) => (log.append(', took'), event.dataTransfer.setData('text/plain', 'card'));
  done.ondragover = (event) => event.preventDefault();
  done.ondrop = (event) => (event.preventDefault(), log.append(', dropped the ' + event.dataTransfer.getData('text/plain')));
  onclick = (event) => event.target !== word && event.target !== field && log.append(', clicked');
</script>`;
const site = await startSite({
  '/form': (_, response) => sendPage(response, form, { 'content-security-policy': "img-src 'self'" }),
  '/throws': '<script>throw "Broken: no cart"</script>',
});

test('text, a double click and a native drag reach the app, and only what the app throws fails a flow', async () => {
  const strict = { errorsRecorded: true };
  const steps = [
    ['goto', { url: '/form' }],
    ['fill', { target: at('#name'), text: 'Zoë' }],
    ['doubleClick', { target: at('#word') }],
    ['drag', { target: at('#card'), to: at('#done') }],
    ['assertText', { target: at('output'), text: 'Hello Zoë, twice, took, dropped the card' }],
  ];
  const user = project({
    'package.json': '{}',
    'flows/a.flow.json': flowOf(steps, { name: 'Form', ...strict }),
    'flows/b.flow.json': flowOf([['goto', { url: '/throws' }]], { name: 'Throws', ...strict }),
  });
  const env = { FIREFOX_PATH: await ensureFirefox() };
  const shell = async (command) => (await start(command, [], { cwd: user.folder, env, shell: true }).done).output;
  const tarball = (await shell(`npm pack --silent --ignore-scripts "${ROOT.slice(0, -1)}"`)).trim();
  await shell(`npm install --no-audit --no-fund ./${tarball} playwright-core@1.64`);

  assert.match(await shell('npx --no heal doctor --browser firefox'), /over WebDriver BiDi/);
  const output = await shell(`npx --no heal run flows --browser firefox --pace fast --base-url ${site.origin}`);
  assert.match(output, /✓ Form[^]*✗ Throws[^]*no cart[^]*1 passed, 1 failed/);
});
