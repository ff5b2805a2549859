import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { bookmarkletUrl } from './bookmarklet-url.mjs';

test('a bookmarklet survives URL parsing, leaks no variable and evaluates to undefined', () => {
  const text = '100%25 #a ?b &amp; "c" <d>\n\té… 🙂';
  const url = bookmarkletUrl(`var own = 1; seen = \`${text}\` // the end`);
  const page = {};

  const result = runInNewContext(decodeURIComponent(new URL(url).href.slice('javascript:'.length)), page);

  assert.equal(result, undefined);
  assert.deepEqual(page, { seen: text });
});

test('a bookmarklet escapes only what it must', () => {
  assert.equal(bookmarkletUrl('f({ a: [1 % 2] })'), 'javascript:void function(){f({ a: [1 %25 2] })%0A}()');
});
