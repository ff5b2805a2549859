import { expect } from '@open-wc/testing';
import { isCheck } from '../flow/checked-locator.js';
import { commands } from './catalogue.js';

describe('the catalogue', () => {
  const namesOf = (fits) => commands.filter(fits).map(({ name }) => name);

  it('gives each command the kind that its name promises', () => {
    expect(namesOf(({ kind }) => kind === 'assertion')).to.deep.equal(namesOf(({ name }) => name.startsWith('assert')));
    expect(namesOf(({ kind }) => kind === 'wait')).to.deep.equal(namesOf(({ name }) => name.startsWith('waitFor')));
    const readsTarget = ({ kind, input }) => kind === 'variable' && 'target' in input.shape;
    expect(namesOf(readsTarget).filter((command) => !isCheck({ command }))).to.deep.equal([]);
  });

  it('has traits that fit their command', () => {
    expect(namesOf(({ valueArgument, input }) => valueArgument && !(valueArgument in input.shape))).to.deep.equal([]);
    expect(namesOf(({ agent, access }) => agent?.query?.includes('first') && access !== 'read')).to.deep.equal([]);
  });
});
