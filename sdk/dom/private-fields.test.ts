import { expect, fixture } from '@open-wc/testing';
import { PrivateFields } from './private-fields.js';

describe('the secret that a field holds', () => {
  for (const [html, kind] of [
    ['<label>Bot token: <input></label>', 'secret'],
    ['<input name="webhook_secret">', 'secret'],
    ['<b id="key">API key</b><input aria-labelledby="key">', 'secret'],
    ['<label>Code <input value="918273"></label>', 'oneTimeCode'],
    ['<form>We sent a code to your phone. <input value="9182"></form>', 'oneTimeCode'],
    [`<form>${'<input maxlength="1" value="7">'.repeat(6)}</form>`, 'oneTimeCode'],
    ['<form><label>Postal code <input value="110001"></label></form>', undefined],
    ['<form><label>Order number <input value="918273"></label></form>', undefined],
    ['<form><label>Code <input value="SAVE10"></label></form>', undefined],
    ['<label>Token name <input></label>', undefined],
    ['<label>Secretary <input></label>', undefined],
  ]) {
    it(`is ${kind ?? 'none'} for ${html}`, async () => {
      const field = (await fixture(`<div>${html}</div>`)).querySelector('input');
      expect(new PrivateFields().kindOf(field)).to.equal(kind);
    });
  }
});
