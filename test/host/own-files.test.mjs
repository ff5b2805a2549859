import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { project } from './support/cli.mjs';
import { flowOf } from './support/flows.mjs';
import { startSite } from './support/site.mjs';

let visits = 0;
const site = await startSite({
  '/': (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(`<h1>Visit ${++visits}</h1>`),
});
const base = ['--base-url', site.origin];
const opening = (name, url = '/') => flowOf([['goto', { url }]], { name });
const failing = flowOf([
  ['goto', { url: '/' }],
  ['assertTitle', { title: 'Away' }, { timeout: 100 }],
]);

function seenByGit({ folder }) {
  const git = (...args) => execFileSync('git', args, { cwd: folder, encoding: 'utf8' });
  git('init', '--quiet');
  return git('ls-files', '--others', '--exclude-standard').trim().split('\n');
}

test("a report or a state replaces no file of the user's, and nothing runs", async () => {
  const folder = project({ 'a.flow.json': opening('A'), 'b.flow.json': opening('B'), 'index.html': '<!doctype html>' });
  const before = [folder.read('a.flow.json'), folder.read('index.html')];
  site.requests.length = 0;
  for (const flags of [
    ['--json', 'a.flow.json'],
    ['--junit', 'a.flow.json'],
    ['--html', 'index.html'],
    ['--save-storage-state', 'a.flow.json'],
  ]) {
    const { code, output } = await folder.heal(['run', ...flags, 'b.flow.json', ...base]);
    assert.match(output, /was not replaced[^]*--force/);
    assert.equal(code, 2);
  }
  assert.deepEqual([folder.read('a.flow.json'), folder.read('index.html'), site.requests], [...before, []]);
});

test('a second run replaces what the first one wrote, and git sees no result or state', async () => {
  const folder = project({ 'a.flow.json': opening('A'), 'b.flow.json': failing, 'out.html': 'Mine', 'out.xml': '' });
  const flags = [
    '--json',
    'out.json',
    '--junit',
    'out.xml',
    '--html',
    'out.html',
    '--save-storage-state',
    'states/a.json',
  ];
  assert.equal((await folder.heal(['run', '.', ...base, ...flags, '--force'])).code, 1);
  const [files, report] = [folder.list(), folder.read('out.json')];
  assert.equal((await folder.heal(['run', '.', ...base, ...flags])).code, 1);
  assert.notEqual(folder.read('out.json'), report);
  assert.deepEqual(folder.list(), files);
  assert.ok(files.some((name) => /^heal-results.*failure\.png$/.test(name)));
  assert.deepEqual(seenByGit(folder), ['a.flow.json', 'b.flow.json', 'out.html', 'out.json', 'out.xml']);
});

test('an export replaces an earlier one, also in another checkout, but none that was written or edited by hand', async () => {
  for (const [to, file] of [
    ['playwright', 'tests/b.spec.ts'],
    ['chrome-recorder', 'tests/b.recording.json'],
  ]) {
    const folder = project({ 'a.flow.json': opening('A'), 'b.flow.json': opening('B'), [file]: 'Mine' });
    const exported = async (...more) =>
      (await folder.heal(['export', '.', '--to', to, '--out', 'tests', ...more])).code;
    assert.deepEqual([await exported(), folder.list('tests').length, folder.read(file)], [2, 1, 'Mine']);
    assert.equal(await exported('--force'), 0);
    folder.write('b.flow.json', opening('B', '/next'));
    assert.equal(await exported(), 0);
    const text = folder.read(file);
    assert.match(text, /\/next/);
    folder.write(file, text.replace('/next', '/edited'));
    assert.equal(await exported(), 2);
    assert.match(folder.read(file), /\/edited/);

    if (to !== 'playwright') continue;
    const clone = project({ 'b.flow.json': opening('B', '/later'), [file]: text.replaceAll('\n', '\r\n') });
    assert.equal((await clone.heal(['export', '.', '--to', to, '--out', 'tests'])).code, 0);
  }
});

test("an agent replaces its own files and no source, and hides none of the user's from git", async () => {
  const folder = project({ 'src/app.js': 'Mine', 'src/agent_error.html': 'Mine' });
  const chain = 'goto /; screenshot filename=a.png; saveState; saveState filename=src/state.json';
  assert.equal((await folder.heal(['do', chain, ...base])).code, 0);
  const { output } = await folder.heal(['do', `${chain}; screenshot filename=src/app.js`, ...base, '--out', 'src']);
  assert.deepEqual(
    JSON.parse(output).results.map(({ status }) => status),
    [...Array(4).fill('success'), 'error'],
  );
  assert.match(output, /src\/app\.js was not replaced[^]*src\/agent_error-2\.html/);
  assert.deepEqual([folder.read('src/app.js'), folder.read('src/agent_error.html')], ['Mine', 'Mine']);
  assert.deepEqual(seenByGit(folder), ['a.png', 'src/.gitignore', 'src/agent_error.html', 'src/app.js']);
});

test("the file bridge does not clear a user's files of the same names", async () => {
  const folder = project({ 'data/output.json': '[1, 2]' });
  assert.equal((await folder.heal(['serve', '--bridge', 'data'])).code, 2);
  assert.equal(folder.read('data/output.json'), '[1, 2]');
});

test("a saved state beside the user's own .gitignore is hidden from git, and that file stays as it is", async () => {
  const folder = project({ 'a.flow.json': opening('A'), 'e2e/.gitignore': 'tmp\n', 'session.json': 'Mine' });
  const before = seenByGit(folder);
  const { code } = await folder.heal(['run', 'a.flow.json', ...base, '--save-storage-state', 'e2e/session.json']);
  assert.equal(code, 0);
  assert.match(folder.read('e2e/session.json'), /cookies/);
  assert.deepEqual([seenByGit(folder), folder.read('e2e/.gitignore')], [before, 'tmp\n']);
});
