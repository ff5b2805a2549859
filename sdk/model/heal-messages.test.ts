import { expect } from '@open-wc/testing';
import { healSentence } from './heal-messages.js';

const button = { tag: 'button', role: 'button', kind: 'press', text: 'Save', selectors: [] };
const said = (change, before = button, opener = undefined) =>
  healSentence({ targetName: "'Save'", before, after: { ...before, ...change }, opener });

describe('a heal in words', () => {
  it('puts changed wording first', () => {
    expect(said({ role: 'link', text: 'Save draft' })).to.equal(
      `'Save' now says "Save draft", not "Save" and is now a link, not a button`,
    );
  });

  it('names what else has changed, and never the same text twice', () => {
    expect(said({ text: 'SAVE' })).to.equal("'Save' has new markup");
    expect(said({ context: { section: 'Billing' } })).to.equal(`'Save' is now under "Billing"`);
    expect(said({ icon: 'disk' }, { ...button, text: undefined })).to.equal("'Save' has a new icon");
    expect(said({ selectors: [] }, { ...button, selectors: [{ kind: 'id', value: '#save' }] })).to.equal(
      "'Save' no longer has its id #save",
    );
    expect(said({}, button, { name: "'More'" })).to.equal("'Save' is now behind 'More', which takes one more click");
  });
});
