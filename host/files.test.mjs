import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import promises from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { relative } from 'node:path';
import { test } from 'node:test';
import { changeFlowFile, findFlowFiles, writeWhole } from '../scripts/built/host.mjs';
import { HEAL, project, start } from '../test/host/support/cli.mjs';

const flow = (more) => JSON.stringify({ format: 1, id: 'a', name: 'A', steps: [], ...more });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test('a file that Windows holds for a moment is written once it is free, and other failures are not tried again', async (t) => {
  const folder = project({ 'a.txt': 'old' });
  const { rename } = promises;
  const codes = ['EPERM', 'EBUSY'];
  t.mock.method(promises, 'rename', (...paths) =>
    codes.length ? Promise.reject(Object.assign(new Error('Refused'), { code: codes.shift() })) : rename(...paths),
  );
  syncBuiltinESMExports();
  t.after(() => (t.mock.restoreAll(), syncBuiltinESMExports()));

  await writeWhole(folder.path('a.txt'), 'new');
  assert.deepEqual([folder.read('a.txt'), codes], ['new', []]);
  codes.push('ENOSPC');
  await assert.rejects(writeWhole(folder.path('a.txt'), 'newer'), /Could not write/);
  assert.deepEqual([folder.read('a.txt'), folder.list()], ['new', ['a.txt']]);
});

test('flows are found folder by folder, whatever the folder is called, but not in hidden folders or packages', () => {
  const found = ['B.FLOW.JSON', 'a/z.flow.json', 'a-b.flow.json', 'a.flow.json'];
  const others = ['.old/c.flow.json', 'node_modules/x/d.flow.json', 'a/node_modules/e.flow.json', 'a.json'];
  const folder = project(Object.fromEntries([...found, ...others].map((name) => [`.ci/[id] (1)/${name}`, '{}'])));
  const root = folder.path('.ci/[id] (1)');
  symlinkSync(root, `${root}/a/loop`, 'junction');
  assert.deepEqual(
    findFlowFiles([root]).map((file) => relative(root, file).replaceAll('\\', '/')),
    found,
  );
});

test("a flow's $schema stays its first key when the file is written again", async () => {
  const folder = project({ 'a.flow.json': flow({ $schema: '../flow.schema.json' }) });
  await changeFlowFile(folder.path('a.flow.json'), (before) => ({ ...before, name: 'B' }));
  assert.match(folder.read('a.flow.json'), /^\{\n {2}"\$schema": "\.\.\/flow\.schema\.json",\n[^]*"name": "B"/);
});

test('a file with a mass of faults is refused in a few lines, with little memory', async () => {
  const step = (index) => ({ id: `${index}`, command: 'reload', args: {}, dialogs: many(400, () => 1) });
  const record = Object.fromEntries(many(60_000, (index) => [index, 1]));
  for (const [name, text, cause] of [
    ['a.flow.json', flow({ tags: many(2_000_000, () => 1) }), /more than 100,000 entries/],
    ['a.flow.json', flow({ steps: many(5000, step) }), /Step 1: dialogs\[0\] must be an object/],
    ['a.flow.json', flow(record), /unknown key "0", "1", "2", "3", "4"\./],
    ['heal.config.json', JSON.stringify({ testIdAttributes: many(200_000, () => 1) }), /more than 100,000 entries/],
    [
      'heal.config.json',
      JSON.stringify({ environments: many(4, () => ({ name: 'a', variables: record })) }),
      /must be text/,
    ],
    [
      'a.flow.json',
      flow({ secretOrigins: Object.fromEntries(many(4, (index) => [index, many(60_000, () => '')])) }),
      /secretOrigins|too many faults/,
    ],
  ]) {
    const { folder } = project({ 'a.flow.json': flow(), [name]: text });
    const args = ['--max-old-space-size=300', HEAL, 'run', 'a.flow.json', '--base-url', 'http://localhost:1'];
    const { code, output } = await start(process.execPath, args, { cwd: folder }).done;
    assert.match(output, cause);
    assert.deepEqual([code, output.length < 600], [2, true], output.slice(0, 600));
  }
});
