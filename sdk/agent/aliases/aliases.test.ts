import { expect } from '@open-wc/testing';
import { commandNamed } from '../../commands/catalogue.js';
import { resolveName } from './aliases.js';

/** What reaches Heal's own command. */
function call(name, dialect, args = { ms: 500 }) {
  return resolveName(name, (one) => !!commandNamed(one), dialect)?.(args, { run: (...called) => called });
}

describe('a name that both Heal and WebCure have', () => {
  const [heals, webCures] = [
    ['wait', { ms: 500 }],
    ['wait', { seconds: 0.5 }],
  ];

  it('means what the entrance chose', () => {
    expect(call('wait')).to.deep.equal(heals);
    expect(call('wait', 'webcure')).to.deep.equal(webCures);
  });

  it('means what its prefix says, at any entrance', () => {
    expect(call('heal_wait', 'webcure')).to.deep.equal(heals);
    expect(call('explorer_wait')).to.deep.equal(webCures);
  });

  it("leaves either tool's other names alone", () => {
    expect(call('navigate', 'heal', { url: '/' })).to.deep.equal(['goto', { url: '/' }]);
    expect(call('go_back', 'webcure', {})).to.deep.equal(['goBack', {}]);
    expect(call('teleport')).to.equal(undefined);
  });
});
