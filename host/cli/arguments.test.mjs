import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { browserUrl, expandWildcards, locale } from '../../scripts/built/host.mjs';

test('a wildcard that the shell has left is expanded, and one that matches nothing stays', (t) => {
  const disk = mkdtempSync(join(tmpdir(), 'heal-wildcards-'));
  t.after(() => rmSync(disk, { recursive: true }));
  const files = [
    'a.side',
    'b (1).side',
    'sub/c.side',
    '.hidden.side',
    'notes.txt',
    '[id]/(shop)/d.txt',
    'node_modules/e.side',
  ].map((name) => join(disk, name));
  for (const file of files) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '');
  }
  const expand = (pattern) => expandWildcards([join(disk, pattern)]);

  assert.deepEqual(expand('*.side'), files.slice(0, 2));
  assert.deepEqual(expand('*/c.side'), [files[2]]);
  assert.deepEqual(expand('**/*.side'), files.slice(0, 3));
  assert.deepEqual(expand('[id]/(shop)/*.txt'), [files[5]]);
  assert.deepEqual(expand('b (*).side'), [files[1]]);
  assert.deepEqual(expandWildcards([relative('.', join(disk, 's*/*'))]), [relative('.', files[2])]);
  assert.deepEqual(expand('*.json'), [join(disk, '*.json')]);
});

test("a locale and a browser's address are taken as people write them", () => {
  assert.equal(locale('de_DE'), 'de-DE');
  assert.throws(() => locale('de DE'), /language tag/);
  assert.equal(browserUrl('localhost:9222'), 'http://localhost:9222');
  assert.equal(browserUrl('ws://localhost:9222/a'), 'ws://localhost:9222/a');
});
