import { CHANGES, LOSSES } from './mutations.js';
import { PAGES } from './pages.js';
import { seeded } from './random.js';

/** Shows a page without its marks, and gives its targets. */
export function showTargets(app, html) {
  const page = app.show(html);
  const lists = [...page.querySelectorAll('[rows]')];
  for (const list of lists) list.removeAttribute('rows');
  return [...page.querySelectorAll('[t]')].map((element) => {
    const [reworded, opposite] = element.getAttribute('t').split('|');
    element.removeAttribute('t');
    return { element, reworded, opposite, lists };
  });
}

/** The mutations to apply together, for each case of one target. */
export const PLANS = {
  single: () => Object.keys(CHANGES).map((name) => [name]),
  combined: (random) => [2, 2, 3].map((count) => random.shuffle(Object.keys(CHANGES)).slice(0, count)),
  lost: () => Object.keys(LOSSES).map((name) => [name]),
  changedAndLost: (random) =>
    [1, 2].map((count) => [...random.shuffle(Object.keys(CHANGES)).slice(0, count), random.pick(Object.keys(LOSSES))]),
};

/**
 * For every target of every page: calls `record` on it, mutates the page, and yields what was recorded with the element
 * that should be found now (undefined if it is gone).
 */
export function* mutatedPages(app, plan, seed, record) {
  const random = seeded(seed);
  for (const [pageName, html] of Object.entries(PAGES)) {
    const recordings = showTargets(app, html).map(({ element }) => record(element));
    for (const [index, recorded] of recordings.entries()) {
      for (const names of plan(random)) {
        const target = showTargets(app, html)[index];
        const about = target.element.outerHTML.slice(0, 90);
        const applied = names.filter((name) => (CHANGES[name] ?? LOSSES[name])(target, random));
        if (!applied.includes(names.at(-1))) continue;
        const isGone = names.at(-1) in LOSSES;
        yield {
          name: `${pageName}, ${applied.join(' + ')}: ${about}`,
          recorded,
          element: isGone ? undefined : target.element,
        };
      }
    }
  }
}
