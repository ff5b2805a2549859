import { expect } from '@open-wc/testing';
import { markOf } from './heal-messages.js';

const fingerprint = (selector, more) => ({ tag: 'a', selectors: [{ kind: 'role', value: selector }], ...more });

describe('the mark of a healed element', () => {
  it('is its selector where that has changed', () => {
    expect(markOf(fingerprint('#new', { classes: 'a' }), fingerprint('#old', { classes: 'b' }))).to.equal('#new');
  });

  it('is what else has changed where the selector has not', () => {
    const under = (section) => fingerprint('link', { context: { section } });
    expect(markOf(under('Welcome'), under('Sign in'))).to.equal('under "Welcome"');
    expect(markOf(fingerprint('link', { classes: 'btn big' }), fingerprint('link'))).to.equal('a.btn.big');
    expect(markOf(fingerprint('link', { icon: 'box' }), fingerprint('link', { icon: 'bin' }))).to.equal(
      'with the icon "box"',
    );
    expect(markOf(fingerprint('link', { drawing: 'b' }), fingerprint('link', { drawing: 'a' }))).to.equal(
      'with the drawing "b"',
    );
    expect(markOf(fingerprint('link'), fingerprint('link'))).to.equal('link');
  });
});
