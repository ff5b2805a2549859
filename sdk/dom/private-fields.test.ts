import { expect, fixture } from '@open-wc/testing';
import { PrivateFields } from './private-fields.js';

describe('the secret that a field holds', () => {
  for (const [html, kind] of [
    ['<label>Bot token: <input></label>', 'secret'],
    ['<input name="webhook_secret">', 'secret'],
    ['<b id="key">API key</b><input aria-labelledby="key">', 'secret'],
    ['<label>Token name <input></label>', undefined],
    ['<label>Secretary <input></label>', undefined],
  ]) {
    it(`is ${kind ?? 'none'} for ${html}`, async () => {
      const field = (await fixture(`<div>${html}</div>`)).querySelector('input');
      expect(new PrivateFields().kindOf(field)).to.equal(kind);
    });
  }
});
