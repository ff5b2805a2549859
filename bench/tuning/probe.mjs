// Runs in the page, in place of heal-sdk.js: the healer with its verdicts laid open, and the benchmarks' rules.
import { fingerprint } from '../../sdk/fingerprint/fingerprint.js';
import { Reader } from '../../sdk/fingerprint/reader.js';
import { areInterchangeable, judge } from '../../sdk/healing/judge.js';
import { resolve } from '../../sdk/healing/resolve.js';
import { searchFor } from '../../sdk/healing/search.js';
import { mutatedPages, PLANS } from '../../test-fixtures/mutations/cases.js';
import { openFrame } from '../../test-fixtures/mutations/frame.js';
import { CHANGED, GONE, play, UNCHANGED } from '../../test-fixtures/mutations/scenarios.js';

/** `grade(element)` gives 'right', 'twin' or 'wrong'. */
function observe(print, grade, root = document, { ignoreText } = {}) {
  const unchanged = resolve(print, { root, heal: false, ignoreText });
  const verdicts = judge(searchFor(print, new Reader(root, {}), ignoreText)).sort((a, b) => b.score - a.score);
  const leaders = [];
  const candidates = verdicts.slice(0, 15).map(({ candidate, signals, veto }) => {
    let group = leaders.findIndex((leader) => areInterchangeable(leader, candidate));
    if (group < 0) group = leaders.push(candidate) - 1;
    const markup = candidate.element
      .cloneNode()
      .outerHTML.replace(/ style="[^"]*"/, '')
      .slice(0, 170);
    return { signals, veto, group, grade: grade(candidate.element), about: `${candidate.describe()} ${markup}` };
  });
  return { found: unchanged.element && grade(unchanged.element), candidates };
}

globalThis.heal = { fingerprint, resolve, observe };

/** The mutation suite's cases, with other seeds than the tests use. */
globalThis.heal.observeMutations = () => {
  const app = openFrame();
  return Object.values(PLANS).flatMap((plan, index) =>
    Array.from(mutatedPages(app, plan, 1000 + index, fingerprint), ({ name, recorded, element }) => {
      const isRight = (found) =>
        element &&
        (element.contains(found) ||
          (found.contains(element) &&
            found.childElementCount === 1 &&
            found.textContent.trim() === element.textContent.trim()) ||
          found.control === element);
      const grade = (found) => (isRight(found) ? 'right' : 'wrong');
      return { id: name, present: !!element, print: recorded, ...observe(recorded, grade, app.page) };
    }),
  );
};

globalThis.heal.observeScenarios = () => {
  const app = openFrame();
  return Object.entries({ UNCHANGED, CHANGED, GONE }).flatMap(([group, list]) =>
    list.map(([name, before, after, options]) => {
      const { recorded, element } = play(app, before, after, fingerprint);
      const grade = (found) => (found === element ? 'right' : 'wrong');
      return {
        id: `${group} ${name}`,
        present: !!element,
        print: recorded,
        ...observe(recorded, grade, app.page, options),
      };
    }),
  );
};
