import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { appTest, dragBetween } from './support/app.mjs';

const pagesWith = (name) => async () => {
  const entry = fileURLToPath(new URL(`../../test-fixtures/libraries/${name}.js`, import.meta.url));
  const define = { 'process.env.NODE_ENV': '"production"' };
  const options = { write: false, minify: false, lib: { entry, formats: ['iife'], name: 'app' } };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', define, build: options });
  return {
    '/app/': '<div id="root" style="white-space: pre-wrap"></div><button>Save</button><script src="app.js"></script>',
    '/app/app.js': output[0].code,
  };
};

appTest(
  "React's controlled fields and Radix's menu, select, slider, dialog and checkbox",
  pagesWith('react-radix'),
  async (app) => {
    const { logged, words } = await app.roundTrip(async (page) => {
      await page.getByLabel('Name').pressSequentially('Ada');
      await page.getByLabel('Volume').press('End');
      await page.getByLabel('Size').press('ArrowDown');
      await page.getByText('Options').click();
      await page.locator('[role=menu]:focus').waitFor();
      await page.getByText('Share').hover();
      await page.getByText('By link').hover();
      await page.getByText('By link').click();
      await page.getByRole('combobox', { name: 'Fruit' }).click();
      await page.getByRole('option', { name: 'Orange' }).click();
      await dragBetween(page, page.getByLabel('Zoom'), page.locator('[data-orientation]').first());
      await page.getByText('Review').click();
      await page.getByRole('checkbox').click();
      await page.getByText('Send').click();
    });
    assert.deepEqual(JSON.parse(logged[0]), {
      name: 'Ada',
      volume: '100',
      size: 'M',
      zoom: 50,
      action: 'By link',
      fruit: 'Orange',
      agreed: true,
    });
    assert.ok(words.includes("Select 'By link' from the Share menu"), words.join('\n'));
  },
);

for (const editor of ['prosemirror', 'lexical']) {
  appTest(`${editor} gets paragraphs, corrections, a selection and formatting`, pagesWith(editor), async (app) => {
    const { logged } = await app.roundTrip(async (page) => {
      await page.locator('[contenteditable=true]').click();
      await page.keyboard.type('Hello wx', { delay: 10 });
      await page.keyboard.press('Backspace');
      await page.keyboard.type('orld\nSecond line', { delay: 10 });
      await page.getByText('Hello').dblclick({ position: { x: 10, y: 8 } });
      await page.waitForFunction(() => window.selectedText() === 'Hello');
      await page.keyboard.press('ControlOrMeta+b');
      await page.keyboard.press('End');
      await page.waitForFunction(() => window.selectedText() === '');
      await page.keyboard.type('!');
      await page.getByText('Save').click();
    });
    assert.deepEqual(logged, ['doc(paragraph(strong("Hello"), " world!"), paragraph("Second line"))']);
  });
}

appTest(
  "Vue's models, jQuery's events, IMask, and Sortable in both its modes",
  pagesWith('vue-jquery'),
  async (app) => {
    const { logged } = await app.roundTrip(async (page) => {
      await page.getByLabel('City').pressSequentially('Oslo');
      await page.getByLabel('Note').pressSequentially('Ring twice');
      await page.getByLabel('Gift').click();
      await page.getByLabel('Phone').click();
      // IMask moves the caret to the first empty place.
      await page.waitForFunction(() => document.activeElement.selectionStart === 1);
      await page.keyboard.type('5551234567', { delay: 20 });
      for (const [from, to] of [
        ['One', 'Three'],
        ['Red', 'Blue'],
      ]) {
        await dragBetween(page, page.getByText(from, { exact: true }), page.getByText(to), { y: 0.9, hold: 200 });
        await page.waitForFunction(
          () => !document.querySelector('.sortable-chosen') && !document.getAnimations().length,
        );
      }
      await page.getByText('Save').click();
    });
    assert.deepEqual(logged, ['{"city":"Oslo","note":"Ring twice","gift":true} 5551234567 TwoThreeOne GreenBlueRed']);
  },
);
