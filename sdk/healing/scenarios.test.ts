import { expect } from '@open-wc/testing';
import { openFrame } from '../../test-fixtures/mutations/frame.js';
import { REWORDED } from '../../test-fixtures/mutations/purposes.js';
import { CHANGED, GONE, play, UNCHANGED } from '../../test-fixtures/mutations/scenarios.js';
import { fingerprint } from '../fingerprint/fingerprint.js';
import { resolve } from './resolve.js';

describe('resolving', () => {
  let app;
  before(() => (app = openFrame()));
  after(() => app.close());

  function ended(before, after, options) {
    const { recorded, element } = play(app, before, after, fingerprint);
    const result = resolve(recorded, { root: app.page, ...options });
    const picked = result.element && (result.element === element ? 'the target' : result.element.outerHTML);
    return { status: result.status, picked };
  }

  describe('finds the element without a heal, given', () => {
    for (const [name, before, after, options] of UNCHANGED) {
      it(name, () => {
        expect(ended(before, after, { ...options, heal: false })).to.deep.equal({
          status: 'found',
          picked: 'the target',
        });
      });
    }
  });

  describe('recognises', () => {
    for (const [name, before, after, options] of CHANGED) {
      it(name, () => expect(ended(before, after, options).picked).to.equal('the target'));
    }
  });

  describe('picks nothing, and offers for review', () => {
    for (const [name, before, after] of REWORDED) {
      it(name, () => {
        const { recorded, element } = play(app, before, after, fingerprint);
        const { status, reworded } = resolve(recorded, { root: app.page });
        expect([status, reworded?.element === element]).to.deep.equal(['missing', true]);
      });
    }
  });

  describe('picks nothing after the loss of', () => {
    for (const [name, before, after, options] of GONE) {
      it(name, () => expect(ended(before, after, options).picked).to.equal(undefined));
    }
  });
});
