// Each contender makes a locator for an element on one page, and later says which elements it finds with it on another.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const finderSource = readFileSync(createRequire(import.meta.url).resolve('@medv/finder'), 'utf8').replace(
  /^export /gm,
  '',
);
const similoSource = readFileSync(new URL('similo.js', import.meta.url), 'utf8');

export const loadSimilo = (page) => page.evaluate(`if (!globalThis.SimiloBaseline) {${similoSource}}`);
const loadFinder = (page) => page.evaluate(`globalThis.finder ??= (() => {${finderSource}; return finder})(); 0`);
const elements = async (list) => [...(await (await list).getProperties()).values()];

export const CONTENDERS = {
  heal: {
    make: (locator) => locator.evaluate(async (element) => JSON.stringify(await heal.fingerprint(element))),
    find: (page, json) =>
      elements(
        page.evaluateHandle(async (json) => {
          const { element } = await heal.resolve(JSON.parse(json), { root: document });
          return element ? [element] : [];
        }, json),
      ),
  },

  playwright: {
    make: (locator) => locator.normalize().then((best) => best._selector),
    find: (page, selector) => page.locator(selector).elementHandles(),
  },

  // finder does not cross shadow roots, so it is given one selector per root.
  finder: {
    async make(locator) {
      await loadFinder(locator.page());
      return locator.evaluate((element) => {
        const chain = [];
        for (let node = element; node; node = node.getRootNode().host) {
          chain.unshift(
            finder(node, { timeoutMs: 10_000, ...(node.getRootNode().host && { root: node.getRootNode() }) }),
          );
        }
        return chain;
      });
    },
    find: (page, chain) =>
      elements(
        page.evaluateHandle((chain) => {
          const step = (hosts, css) =>
            hosts.flatMap((host) => [...((host === document ? host : host.shadowRoot)?.querySelectorAll(css) ?? [])]);
          return chain.reduce(step, [document]);
        }, chain),
      ),
  },

  // With the tuned weights. It never abstains, and does not enter shadow roots.
  similo: {
    async make(locator) {
      await loadSimilo(locator.page());
      return locator.evaluate((element) => SimiloBaseline.fingerprint(element));
    },
    async find(page, fingerprint) {
      await loadSimilo(page);
      return elements(
        page.evaluateHandle(
          (print) => [SimiloBaseline.locate(print, { model: 'optimized' }).element].filter(Boolean),
          fingerprint,
        ),
      );
    },
  },
};
