import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { commandReference, REFERENCE } from './command-reference.mjs';

test('the command reference is that of the catalogue', async () => {
  const isCurrent = readFileSync(REFERENCE, 'utf8') === (await commandReference());
  assert.ok(isCurrent, 'docs/commands.md is out of date. Run "node scripts/docs/command-reference.mjs".');
});
