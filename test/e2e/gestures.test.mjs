import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { seeded } from '../../test-fixtures/mutations/random.js';
import { appTest, wordsOf } from './support/app.mjs';

const PAGE = readFileSync(new URL('../../test-fixtures/cases/gestures.html', import.meta.url), 'utf8');
const ROWS = ['Ada', 'Grace', 'Alan'];

async function holding({ keyboard }, key, act) {
  if (key) await keyboard.down(key);
  await act();
  if (key) await keyboard.up(key);
}

const characterAt = (page, index) =>
  page.evaluate((index) => {
    const range = new Range();
    range.setStart(document.querySelector('#prose').firstChild, index);
    const { x, y, height } = range.getBoundingClientRect();
    return [x, y + height / 2];
  }, index);

/** Each takes the page and a source of random choices. */
const GESTURES = {
  heldKey: (page, { pick }) =>
    holding(page, pick(['Control', 'Shift', 'x']), () => page.locator('li', { hasText: pick(ROWS) }).click()),
  keyAroundClicks: (page, { shuffle }) =>
    holding(page, 'Alt', async () => {
      for (const name of shuffle(ROWS).slice(1)) await page.locator('li', { hasText: name }).click();
    }),
  longPress: (page, { below }) => page.locator('#item').click({ delay: 800 + below(200) }),
  async wheel(page, { pick, below }) {
    const delta = pick([-120, 40, 100]);
    await page.locator('#plan').hover();
    await holding(page, pick(['Control', undefined]), async () => {
      for (let turns = 1 + below(3); turns > 0; turns--) await page.mouse.wheel(0, delta).then(() => delay(60));
    });
  },
  async stroke(page, { pick, below }) {
    const { x, y } = await page.locator('#pad').boundingBox();
    const [button, left] = [pick(['left', 'middle']), Math.ceil(x / 10) * 10];
    await page.mouse.move(left + 20, y + 30);
    await holding(page, pick(['Shift', ' ', undefined]), async () => {
      await page.mouse.down({ button });
      await delay(700);
      await page.mouse.move(left + 80, y + 30 + 10 * (3 + below(4)), { steps: 3 });
      await page.mouse.move(left + 10 * (12 + below(9)), y + 30, { steps: 3 });
      await page.mouse.up({ button });
    });
  },
  async selection(page, { pick }) {
    const [from, to] = pick([[4, 15], [10, 19]]); // prettier-ignore
    await page.mouse.move(...(await characterAt(page, from)));
    await page.mouse.down();
    await page.mouse.move(...(await characterAt(page, to)), { steps: 4 });
    await page.mouse.up();
  },
  word: async (page) => page.mouse.dblclick(...(await characterAt(page, 22))),
  slider: (page, { pick }) => page.locator('#volume').click({ position: { x: pick([15, 110]), y: 8 } }),
  async correction(page, { pick }) {
    await page.getByLabel('Tags').click();
    await page.keyboard.type(`${pick(['red', 'blue'])},greem`);
    for (const key of pick([['Backspace', 'n'], ['ArrowLeft', 'Delete', 'n']])) await page.keyboard.press(key); // prettier-ignore
    await page.keyboard.type(pick(['', ',pink']));
    await page.keyboard.press('Enter');
  },
  async typingOn(page, { pick }) {
    await page.getByLabel('Note').click();
    await page.keyboard.press(pick(['Control+End', 'Control+Home']));
    await page.keyboard.type('see yoo');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('u ');
    await page.keyboard.press('Tab');
  },
  async repeatingKey(page, { below }) {
    await page.locator('#game').click();
    for (let downs = 3 + below(2); downs > 0; downs--) await page.keyboard.down('ArrowRight').then(() => delay(250));
    await page.keyboard.up('ArrowRight');
  },
};

for (const seed of (process.env.SEEDS ?? '1 2').split(' ').map(Number)) {
  appTest(`random gestures give the page the same on both stages (seed ${seed})`, PAGE, async (app) => {
    const random = seeded(seed);
    await app.roundTripOnBoth(async (page) => {
      for (const gesture of random.shuffle(Object.values(GESTURES))) await gesture(page, random);
    });
  });
}

appTest('each gesture is the shortest step that means the same', PAGE, async (app) => {
  const flow = await app.record(async (page) => {
    await holding(page, 'Control', () => page.getByText('Grace').click());
    await page.getByLabel('Tags').pressSequentially('Adda');
    for (const key of ['Backspace', 'Backspace', 'a']) await page.keyboard.press(key);
    await page.getByLabel('Note').press('Control+End');
    await page.keyboard.type('Hi');
    await page.locator('#plan').hover();
    await page.mouse.wheel(0, -100);
  });
  assert.deepEqual(wordsOf(flow), [
    "Ctrl/Cmd-click 'Grace'",
    "Type 'Ada' into Tags",
    "Type 'Hi' at the end of Note",
    "Wheel up over 'Floor plan'",
  ]);
});

appTest(
  'a key during a drag is marked at once, and a wheel that only scrolls is no step',
  `${PAGE}<div style="height: 3000px"></div>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.locator('#pad').hover();
      await page.mouse.down();
      await page.mouse.move(60, 180, { steps: 3 });
      await page.keyboard.press('Escape');
      await page.mouse.up();
      await page.mouse.wheel(0, 300);
      await page.waitForFunction(() => scrollY > 0);
    });
    assert.deepEqual(wordsOf(flow), ['Missing: A key during a drag is not recorded.', 'Press Escape']);
  },
);

appTest(
  'a press on a list fills it, and a selection in a field reaches the button that uses it',
  `<label>Size <select onmousedown="this.length > 1 || this.add(new Option('Large'))" onchange="log(this.value)"><option>Any</select></label>
   <label>Text <textarea id="text">make this bold</textarea></label>
   <button onclick="log(text.value.slice(text.selectionStart, text.selectionEnd))">Bold</button>`,
  async (app) => {
    const { logged } = await app.roundTripOnBoth(async (page) => {
      await page.getByLabel('Size').click();
      await page.getByLabel('Size').selectOption('Large');
      await page.keyboard.press('Escape');
      await page.getByLabel('Text').dblclick({ position: { x: 55, y: 8 } });
      await page.getByText('Bold', { exact: true }).click();
    });
    assert.deepEqual(logged, ['Large', 'this']);
  },
);

appTest(
  'a step targets the control at rest, under the name that a person gives it',
  `<div style="position: relative; width: 24px; height: 24px"><input type="checkbox" aria-label="Public" onchange="log(this.checked)" style="opacity: 0">
     <div id="ripple" style="position: absolute; inset: 0" onclick="this.previousElementSibling.click()"></div></div>
   <a id="help" href="#" title="Help" onmouseover="this.title = ''" onclick="log('help'); return false"><svg width="20" height="20"></svg></a>
   <span aria-label="Refresh"><button id="refresh" onclick="log('refresh')"><svg width="20" height="20"></svg></button></span>
   <button role="tab" aria-checked="false" onclick="this.ariaChecked = true; log('page')">Page two</button>
   <svg width="300" height="60"><g onclick="log('node')"><rect id="box" width="120" height="40" fill="tan" /><text x="5" y="20">Inject</text></g></svg>
   <div class="code" style="font-family: monospace; position: relative" onmousedown="event.preventDefault(); keys.focus()">
     <div style="width: 3px; height: 0; overflow: hidden"><textarea id="keys" aria-label="Query" oninput="line.textContent += this.value; this.value = ''; log(line.textContent)"></textarea></div>
     <div><pre id="line">select </pre></div></div>
   <table><tr><th>Item<th>Stock<tr><td>Lamp<td>4<tr><td>Desk<td>7</table>
   <script>document.querySelector('table').ondblclick = ({ target }) => {
     target.innerHTML = '<input>';
     target.firstChild.focus();
     target.firstChild.onchange = () => log(target.parentNode.cells[0].textContent, target.firstChild.value);
   }</script>`,
  async (app) => {
    const { words, flow, logged } = await app.roundTripOnBoth(async (page) => {
      for (const id of ['ripple', 'help', 'refresh']) await page.locator(`#${id}`).click();
      await page.getByText('Page two').click();
      await page.locator('#box').click({ position: { x: 100, y: 30 } });
      await page.locator('#line').click();
      await page.keyboard.type('1');
      await page.getByText('7').dblclick();
      await page.keyboard.type('9\n');
    });
    assert.deepEqual(words.slice(0, 8), [
      'Tick Public',
      "Click 'Help'",
      "Click 'Refresh'",
      "Click 'Page two'",
      "Click 'Inject'",
      'Click Query',
      "Type '1' in Query",
      "Double-click the Stock cell in the 'Desk' row",
    ]);
    app.deploy(app.pages['/app/'].replace('<td>7', '<td>9'));
    assert.deepEqual((await app.replayGreen(flow)).logged, logged);
  },
);
