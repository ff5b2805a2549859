import { loadPart } from '../sdk/runtime/assets.js';
import { installWith } from './install.js';

const { ui, testIdAttributes } = document.currentScript?.dataset ?? {};

// With the tag in a page twice, the first one counts.
if (!(Reflect.get(window, 'heal') as { record?: unknown } | undefined)?.record) {
  Object.assign(window, {
    heal: installWith(() => loadPart('healer'), {
      ui: ui !== 'off',
      testIdAttributes: testIdAttributes?.split(/[\s,]+/).filter(Boolean),
    }),
  });
}
