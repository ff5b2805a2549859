import { expect } from '@open-wc/testing';
import { markOf } from './heal-messages.js';

const print = (selector, more) => ({ tag: 'a', selectors: [{ kind: 'role', value: selector }], ...more });

describe('the mark of a healed element', () => {
  it('is its selector where that has changed', () => {
    expect(markOf(print('#new', { classes: 'a' }), print('#old', { classes: 'b' }))).to.equal('#new');
  });

  it('is what else has changed where the selector has not', () => {
    const under = (section) => print('link', { context: { section } });
    expect(markOf(under('Welcome'), under('Sign in'))).to.equal('under "Welcome"');
    expect(markOf(print('link', { classes: 'btn big' }), print('link'))).to.equal('a.btn.big');
    expect(markOf(print('link', { icon: 'box' }), print('link', { icon: 'bin' }))).to.equal('with the icon "box"');
    expect(markOf(print('link', { drawing: 'b' }), print('link', { drawing: 'a' }))).to.equal('with the drawing "b"');
    expect(markOf(print('link'), print('link'))).to.equal('link');
  });
});
