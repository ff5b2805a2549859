import { install } from './install.js';

const { ui, testIdAttributes } = document.currentScript?.dataset ?? {};

// With the tag in a page twice, the first one counts.
if (!(Reflect.get(window, 'heal') as { record?: unknown } | undefined)?.record) {
  Object.assign(window, {
    heal: install({ ui: ui !== 'off', testIdAttributes: testIdAttributes?.split(/[\s,]+/).filter(Boolean) }),
  });
}
