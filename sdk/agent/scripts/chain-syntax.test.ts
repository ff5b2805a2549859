import { expect } from '@open-wc/testing';
import { seeded } from '../../../test-fixtures/mutations/random.js';
import { assignmentsIn, MAX_CHAIN_LENGTH, splitChain, Words } from './chain-syntax.js';
import { differenceOf, faultInExpectation } from './expectation.js';

describe('a chain', () => {
  it('is split at semicolons and line ends, but not inside quotes or code', () => {
    const commands = [
      "type #name O'Brien",
      'type #note "a; b"',
      'type #mood sad :(',
      'click [title="x;y"]',
      "type #other it's fine :)",
      'evaluate (() => { a(); return b; })()',
    ];
    expect(splitChain(`${commands.join('; ')};\r\n\r\ntype #a x\\;y`)).to.deep.equal([...commands, 'type #a x;y']);
  });

  it('keeps any quoted text whole', () => {
    const random = seeded(7);
    const signs = [...`ab é;"'\\()[]{}=$\n\``];
    const some = () => Array.from({ length: 1 + random.below(12) }, () => random.pick(signs)).join('');
    const quoted = (text) => `"${text.replace(/["\\]/g, '\\$&')}"`;
    for (let round = 0; round < 2000; round++) {
      const [first, second] = [some(), some()];
      const [typing, assigning, ...others] = splitChain(
        `type #a ${quoted(first)}; fill target=${quoted(second)} text=x`,
      );
      const words = new Words(typing);
      expect([words.next(), words.next(), words.rest(), others]).to.deep.equal(['type', '#a', first, []]);
      expect(assignmentsIn(assigning.slice(5))).to.deep.equal({ target: second, text: 'x' });
    }
  });

  it('is refused past its limit', () => {
    expect(() => splitChain(' "('.repeat(MAX_CHAIN_LENGTH))).to.throw('too long');
  });
});

describe("a batch test's expect", () => {
  const actual = { results: [{ status: 'success', data: 'Saved v1.2' }], pageErrors: ['boom'] };
  const data = (wanted) => differenceOf(actual, { results: [{ data: wanted }] });

  it('compares only what it names', () => {
    expect([data('Saved v1.2'), data({ $contains: 'v1' }), data({ $regex: '^saved', $flags: 'i' })]).to.deep.equal([
      undefined,
      undefined,
      undefined,
    ]);
    expect(data('Saved')).to.equal('results[0].data is "Saved v1.2", and should be "Saved".');
    for (const wanted of [{ $contains: 'v2' }, { $regex: '^saved' }, null, { length: 10 }])
      expect(data(wanted)).to.be.a('string');
    expect(differenceOf(actual, { results: [{}, {}] })).to.include('results[1] is missing');
    expect(differenceOf(actual, { pageErrors: [] })).to.include('should be empty');
  });

  it('is refused with an operator that could check nothing', () => {
    for (const wrong of [{ $contain: 'x' }, { $regex: '(' }, { $flags: 'i' }, { $contains: 1 }])
      expect(faultInExpectation({ results: [{ data: wrong }] })).to.be.a('string');
  });
});
