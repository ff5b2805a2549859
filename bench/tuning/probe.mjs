// Runs in the page, in place of heal-sdk.js: the healer with its verdicts laid open.
import { fingerprint } from '../../sdk/fingerprint/fingerprint.js';
import { Reader } from '../../sdk/fingerprint/reader.js';
import { areInterchangeable, judge } from '../../sdk/healing/judge.js';
import { resolve } from '../../sdk/healing/resolve.js';
import { searchFor } from '../../sdk/healing/search.js';
import { mutatedPages, PLANS } from '../../test-fixtures/mutations/cases.js';
import { openFrame } from '../../test-fixtures/mutations/frame.js';
import { CHANGED, GONE, play, UNCHANGED } from '../../test-fixtures/mutations/scenarios.js';

const CANDIDATE_LIMIT = 15;
/** Not the seed of the tests. */
const FIRST_SEED = 1000;

/** `grade(element)` gives 'right', 'twin' or 'wrong'. Candidates of one `group` do not compete. */
function observe(print, grade, root = document, { ignoreText } = {}) {
  const unchanged = resolve(print, { root, heal: false, ignoreText });
  const verdicts = judge(searchFor(print, new Reader(root, {}), ignoreText)).sort((a, b) => b.score - a.score);
  const leaders = [];
  const candidates = verdicts.slice(0, CANDIDATE_LIMIT).map(({ candidate, signals, veto, refusals, score }) => {
    let group = leaders.findIndex((leader) => areInterchangeable(leader, candidate));
    if (group < 0) group = leaders.push(candidate) - 1;
    const markup = candidate.element
      .cloneNode()
      .outerHTML.replace(/ style="[^"]*"/, '')
      .slice(0, 170);
    const { identity, context, element } = candidate;
    return {
      signals,
      veto,
      refusals,
      score,
      group,
      identity,
      context,
      grade: grade(element),
      about: `${candidate.describe()} ${markup}`,
    };
  });
  const { element: chosen, status, doubt } = resolve(print, { root, ignoreText });
  return {
    print,
    status,
    doubt,
    picked: chosen && grade(chosen),
    found: unchanged.element && grade(unchanged.element),
    candidates,
  };
}

/** The cases of the mutation suite and the scenarios. */
function observeFixtures() {
  const app = openFrame();
  const observed = (set, id, { recorded, element }, options) => ({
    set,
    id,
    present: !!element,
    ...observe(recorded, (found) => (found === element ? 'right' : 'wrong'), app.page, options),
  });
  const mutations = Object.values(PLANS).flatMap((plan, index) =>
    Array.from(mutatedPages(app, plan, FIRST_SEED + index, fingerprint), (one) => observed('mutations', one.name, one)),
  );
  const scenarios = [...UNCHANGED, ...CHANGED, ...GONE].map(([name, before, after, options]) =>
    observed('scenarios', name, play(app, before, after, fingerprint), options),
  );
  return [...mutations, ...scenarios];
}

globalThis.heal = { fingerprint, observe, observeFixtures };
