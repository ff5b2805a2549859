import { expect } from '@open-wc/testing';
import { mutatedPages, PLANS, showTargets } from '../../test-fixtures/mutations/cases.js';
import { openFrame } from '../../test-fixtures/mutations/frame.js';
import { PAGES } from '../../test-fixtures/mutations/pages.js';
import { seeded } from '../../test-fixtures/mutations/random.js';
import { fingerprint } from '../fingerprint/fingerprint.js';
import { resolve } from './resolve.js';

const SEED = 7;

describe('the healer on mutated pages', function () {
  this.timeout(180_000);
  let app;
  before(() => (app = openFrame()));
  after(() => app.close());

  function run(plan) {
    const outcomes = { right: [], offered: [], refused: [], wrong: [] };
    for (const { name, recorded, element } of mutatedPages(app, plan, SEED, fingerprint)) {
      const { element: picked, reworded } = resolve(recorded, { root: app.page });
      if (element && reworded?.element === element && name.includes('text reworded')) outcomes.offered.push(name);
      else if (!picked) outcomes.refused.push(name);
      else if (picked === element) outcomes.right.push(name);
      else outcomes.wrong.push(`${name} -> ${picked.outerHTML.slice(0, 90)}`);
    }
    return outcomes;
  }

  /** Other words are left to a person, so those that were offered count on neither side. */
  const share = ({ right, refused }) => right.length / (right.length + refused.length);

  it('survives at least 95% of single changes, and never picks another element', () => {
    const outcomes = run(PLANS.single);
    expect(outcomes.wrong).to.deep.equal([]);
    expect(outcomes.right.length + outcomes.offered.length).to.be.above(400);
    expect(outcomes.offered.length, outcomes.offered.join('\n')).to.be.below(20);
    expect(share(outcomes), outcomes.refused.join('\n')).to.be.at.least(0.95);
  });

  it('survives at least 85% of combined changes, and never picks another element', () => {
    const outcomes = run(PLANS.combined);
    expect(outcomes.wrong).to.deep.equal([]);
    expect(share(outcomes), outcomes.refused.join('\n')).to.be.at.least(0.85);
  });

  it('picks nothing for an element that was removed, replaced or given the opposite verb', () => {
    const outcomes = run(PLANS.lost);
    expect(outcomes.wrong).to.deep.equal([]);
    expect(outcomes.refused.length).to.be.above(100);
  });

  it('picks nothing for an element that was lost amid other changes', () => {
    const outcomes = run(PLANS.changedAndLost);
    expect(outcomes.wrong).to.deep.equal([]);
    expect(outcomes.refused.length).to.be.above(30);
  });

  for (const [name, html] of Object.entries(PAGES)) {
    const show = () => {
      showTargets(app, html);
      return [...app.page.body.querySelectorAll('*')];
    };

    it(`finds every element of the unchanged ${name} page as itself, with and without its text`, () => {
      const fingerprints = show().map((element) => JSON.stringify(fingerprint(element)));
      const misses = show().flatMap((element, index) =>
        [false, true].flatMap((ignoreText) => {
          const result = resolve(JSON.parse(fingerprints[index]), { root: app.page, ignoreText });
          return result.status === 'found' && result.element === element
            ? []
            : `${result.status}: ${fingerprints[index]}`;
        }),
      );
      expect(misses).to.deep.equal([]);
    });

    it(`finds nothing for any control or text taken out of the ${name} page`, () => {
      const isLeaf = (element) =>
        !element.children.length && element.textContent.trim() && !element.closest('label, select');
      const elements = show().filter(
        (element) => element.matches('a, button, input, select, textarea') || isLeaf(element),
      );
      const ghosts = seeded(SEED)
        .shuffle(elements)
        .flatMap((element) => {
          const recorded = fingerprint(element);
          let outer = element;
          while (outer.parentElement.childNodes.length === 1) outer = outer.parentElement;
          const gap = app.page.createComment('');
          outer.replaceWith(gap);
          const picked = resolve(recorded, { root: app.page }).element;
          gap.replaceWith(outer);
          // A second link with the same text and address does the same.
          const isTwin = picked?.href && picked.href === element.href && picked.textContent === element.textContent;
          return picked && !isTwin ? `${element.outerHTML} -> ${picked.outerHTML.slice(0, 90)}` : [];
        });
      expect(ghosts).to.deep.equal([]);
    });
  }
});
