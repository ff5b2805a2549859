import { expect } from '@open-wc/testing';
import { seeded } from '../../test-fixtures/mutations/random.js';
import { pairsToText, textToPairs } from './form-values.js';

describe('lines of "name = value"', () => {
  it('give back any names and values', () => {
    const random = seeded(1);
    const pieces = ['=', ' ', '"', '\\', '\n', '\u2028', 'a', '${b}'];
    const text = (least) => Array.from({ length: least + random.below(5) }, () => random.pick(pieces)).join('');
    for (let round = 0; round < 500; round++) {
      const pairs = { [text(1)]: text(0), [text(1)]: text(0) };
      expect(textToPairs(pairsToText(pairs))).to.deep.equal(pairs);
    }
  });

  it('name the line that lacks a name or an equals sign', () => {
    for (const line of ['b', ' = c']) expect(() => textToPairs(`a=1\n${line}`)).to.throw('Line 2');
  });
});
