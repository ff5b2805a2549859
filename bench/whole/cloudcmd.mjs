// Cloud Commander: two panels with the same files, function keys, a context menu, prompts of its own and the Ace editor.
import { readdirSync, statSync } from 'node:fs';

const release = (version) => ({ version, npm: [`cloudcmd@${version}`] });
const row = (name) => `[data-name=js-left] li:has(a[title="${name}"])`;
const PROMPT = '.smalltalk input';
const OK = '.smalltalk [data-name=js-ok]';

export default {
  releases: { old: release('16.17.6'), new: release('18.8.11') },
  path: '/',
  mainWrite: /^DELETE \/api\/v1\/fs/,
  start(server) {
    for (const name of ['draft.txt', 'march.txt', 'todo.txt']) server.write(`files/${name}`, `Text of ${name}`);
    const config = { ip: '127.0.0.1', port: server.port, root: `${server.data}/files`, editor: 'edward' };
    server.write('.cloudcmd.json', JSON.stringify({ ...config, open: false, online: false, console: false }));
    server.spawn('node', [`${server.home}/node_modules/cloudcmd/bin/cloudcmd.mjs`], { NO_UPDATE_NOTIFIER: '1' });
  },
  async job({ click, doubleClick, fill, press, type, see }) {
    await see(row('todo.txt'));
    await click('#f7');
    await fill(PROMPT, 'archive');
    await click(OK);
    await click(`${row('march.txt')} .size`);
    await press('F2');
    await press('F2');
    await fill(PROMPT, 'april.txt');
    await press('Enter');
    await click(`${row('todo.txt')} .size`);
    await click('#f4');
    await click('.ace_content');
    await press('ControlOrMeta+a');
    await type('Pay rent');
    await press('Enter');
    await type('Call Ada');
    await press('ControlOrMeta+s');
    await press('Escape');
    await click(`${row('draft.txt')} .size`);
    await click(`${row('draft.txt')} .name a`, { button: 'right' });
    await click('.menu label:text-is("Delete")');
    await click(OK);
    await doubleClick(`${row('archive')} .size`);
    await see('[data-name=js-left] [data-name=js-path]:has-text("archive")');
    await press('Shift+F7');
    await fill(PROMPT, 'index.txt');
    await click(OK);
    await see(row('index.txt'));
  },
  state(server) {
    const names = readdirSync(`${server.data}/files`, { recursive: true });
    const files = names.filter((name) => statSync(`${server.data}/files/${name}`).isFile());
    return Object.fromEntries(files.map((name) => [name, server.read(`files/${name}`)]));
  },
  expected: () => ({ 'april.txt': 'Text of march.txt', 'todo.txt': 'Pay rent\nCall Ada', 'archive/index.txt': '' }),
};
