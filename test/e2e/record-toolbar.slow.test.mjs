import assert from 'node:assert/strict';
import { until } from '../support/until.mjs';
import { appTest, dragBetween, failureOf, withTimeout, storedText, wordsOf } from './support/app.mjs';

const toolbar = (page) => page.getByRole('region', { name: 'Heal recorder' });
const press = (page, name) => toolbar(page).getByRole('button', { name, exact: true }).click();
const withToolbar = { toolbar: true };

/** Adds a check through the toolbar. With no element it is one of the page. */
async function check(page, element, kind, fields = {}) {
  await press(page, 'Assert');
  await element?.click({ force: true });
  await press(page, kind);
  for (const [label, value] of Object.entries(fields)) {
    const field = toolbar(page).getByRole(/Match|Attribute/.test(label) ? 'combobox' : 'textbox', { name: label });
    await (/Match|Attribute/.test(label) ? field.pressSequentially(value) : field.fill(value));
  }
  await press(page, 'Add');
}

const ORDER = `<h1>Order 7</h1><ul><li>Lamp<li>Desk<li>Rug</ul><input aria-label="Note" value="Fragile"><input aria-label="Copy">
  <label><input type="checkbox" checked> Gift</label><label><input type="checkbox"> Express</label>
  <button disabled>Pay</button><button>Cancel</button><a href="/help">Help</a><p id="toast">Loading done</p>
  <script>for (const type of ['pointerdown', 'mousedown', 'click', 'keydown', 'focusin']) document.addEventListener(type, () => log(type), true)</script>`;

appTest('every kind of check can be added by pointing, unseen by the app, and each can fail', ORDER, async (app) => {
  const flow = await app.record(async (page) => {
    const text = (words) => page.locator('body').getByText(words, { exact: true });
    await check(page, text('Order 7'), 'Text');
    await check(page, text('Help'), 'Visible');
    await check(page, page.getByLabel('Note'), 'Value');
    await check(page, page.getByLabel('Gift'), 'Checked');
    await check(page, page.getByLabel('Express'), 'Not checked');
    await check(page, text('Pay'), 'Disabled');
    await check(page, text('Cancel'), 'Enabled');
    await check(page, text('Help'), 'Attribute');
    await check(page, text('Desk'), 'Count');
    await check(page, undefined, 'Title');
    await check(page, undefined, 'URL', { Match: 'exact' });
    await check(page, undefined, 'Page text', { Text: 'Rug' });
    await check(page, undefined, 'Wait for text', { Text: 'Lamp' });
    await check(page, text('Help'), 'Wait for it');
    await check(page, undefined, 'Wait', { Seconds: '0.1' });
    await check(page, text('Order 7'), 'Save text', { Variable: 'title' });
    await check(page, text('Loading done'), 'Not visible');
    assert.deepEqual(await page.evaluate(() => window.logged), []);
  }, withToolbar);
  assert.deepEqual(wordsOf(flow), [
    "Check the text 'Order 7'",
    "Check that 'Help' is visible",
    "Check that Note holds 'Fragile'",
    'Check that Gift is ticked',
    'Check that Express is not ticked',
    "Check that 'Pay' is disabled",
    "Check that 'Cancel' is enabled",
    "Check that href of 'Help' is '/help'",
    'Check that the Order 7 list has 3 items',
    "Check that the title is 'App'",
    'Check that the URL is /app/',
    "Check that the page shows 'Rug'",
    "Wait for 'Lamp'",
    "Wait for 'Help'",
    'Wait 0.1 s',
    "Save the text of 'Order 7' as ${title}",
    "Check that 'Loading done' is not visible",
  ]);

  const page = await app.newPage();
  app.deploy(`${ORDER}<script>setTimeout(() => toast.remove(), 1500)</script>`);
  flow.steps.push({ id: 'use', command: 'assertPageText', args: { text: '${title} Lamp' } });
  await app.replayGreen(flow, { page });

  app.deploy(`${ORDER}<script>
    const $ = (selector) => document.querySelector(selector);
    $('h1').textContent = 'Order 8'; $('a').hidden = true; $('a').href = '/faq'; $('input').value = 'Sturdy'; $('li').remove(); $('li:last-child').textContent = 'Mat';
    for (const box of document.querySelectorAll('[type=checkbox]')) box.checked = !box.checked;
    for (const button of document.querySelectorAll('button')) button.disabled = !button.disabled;
    document.title = 'Other'; history.replaceState(0, '', '?x')</script>`);
  const checks = flow.steps.filter(({ command }) => /^assert|^waitFor/.test(command)).slice(0, -1);
  const soft = checks.map((step) => ({ ...step, soft: true }));
  const { run } = await app.replay(withTimeout({ ...flow, steps: [flow.steps[0], ...soft] }, 250), { page });
  assert.deepEqual(
    run.steps.slice(1).map(({ status }) => status),
    checks.map(() => 'failed'),
  );
});

appTest(
  'over a modal dialog the toolbar can be used, and a check added by the shortcut',
  '<button onclick="document.querySelector(\'dialog\').showModal()">Open</button><dialog style="transform: scale(1); overflow: hidden"><p>Are you sure?</p></dialog>',
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.getByText('Open', { exact: true }).click();
      await page.keyboard.press('ControlOrMeta+Shift+A');
      await page.getByText('Are you sure?').click();
      await press(page, 'Add');
      await check(page, page.locator('dialog > p'), 'Visible');
    }, withToolbar);
    assert.deepEqual(wordsOf(flow), [
      "Click 'Open'",
      "Check the text 'Are you sure?'",
      "Check that 'Are you sure?' is visible",
    ]);
    await app.replayGreen(flow);
  },
);

appTest(
  "the toolbar closes none of the app's menus, and its fields work in a focus trap",
  `<button popovertarget="native" onclick="menu.hidden = false; menu.focus()">Menu</button><div id="native" popover>Native</div>
   <div id="menu" tabindex="-1" hidden><span>Profile</span></div><script>
     document.addEventListener('pointerdown', ({ target }) => menu.hidden || menu.contains(target) || log('outside'), true);
     menu.addEventListener('focusout', () => log('focus lost'));
     document.addEventListener('focusin', ({ target }) => menu.hidden || menu.contains(target) || menu.focus());
     document.addEventListener('keydown', () => log('hotkey'));</script>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.getByText('Menu', { exact: true }).click();
      await press(page, 'Assert');
      await page.locator('#native').click();
      await toolbar(page).getByLabel('Expected text').click({ clickCount: 3 });
      await page.keyboard.type('Nat');
      await page.keyboard.press('Enter');
      assert.deepEqual(await page.evaluate(() => [window.logged, window.native.matches(':popover-open')]), [[], true]);
    }, withToolbar);
    assert.deepEqual(wordsOf(flow), ["Click 'Menu'", "Check that 'Native' says 'Nat'"]);
  },
);

appTest(
  'private text can be checked and saved, and stays out of the flow',
  '<p>Your key</p><code data-heal-private>quokka-wombat</code><button>Copy</button>',
  async (app) => {
    const flow = await app.record(async (page) => {
      await check(page, page.locator('code'), 'Visible');
      await check(page, page.locator('code'), 'Save text', { Variable: 'key' });
      await page.getByText('Copy').click();
    }, withToolbar);
    assert.equal(flow.steps.length, 4);
    assert.doesNotMatch(JSON.stringify(flow) + (await storedText(app.page)), /quokka/);
    await app.replayGreen(flow);
  },
);

appTest(
  'a message is offered as a check, and later as one that it is gone',
  `<button onclick="const toast = document.body.appendChild(document.createElement('div')); toast.role = 'status'; toast.textContent = 'Changes saved'; toast.onclick = () => toast.remove()">Save</button>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.getByText('Save', { exact: true }).click();
      await press(page, 'Check this');
      await page.locator('body > div').click();
      await check(page, undefined, "'Changes saved' is gone");
    }, withToolbar);
    assert.deepEqual(
      flow.steps.map(({ command }) => command),
      ['goto', 'click', 'assertText', 'click', 'assertHidden'],
    );
    await app.replayGreen(flow);
    app.deploy(app.pages['/app/'].replace('Changes saved', 'Could not save'));
    assert.ok(failureOf((await app.replay(withTimeout(flow))).run));
  },
);

appTest(
  'undo, pause and moving the toolbar, which stays put across a page load',
  { '/app/': '<button>One</button><button>Two</button><a href="next">Next</a>', '/app/next': '<button>Three</button>' },
  async (app) => {
    const flow = await app.record(async (page) => {
      const button = (name) => page.locator('body').getByText(name, { exact: true });
      await button('One').click();
      await button('Two').click();
      await toolbar(page).getByText('3 steps').waitFor();
      await toolbar(page).getByText("Click 'Two'").waitFor();
      await press(page, 'Undo');
      const before = await toolbar(page).boundingBox();
      await dragBetween(page, toolbar(page).getByText('Recording'), page.locator('body'));
      const moved = await toolbar(page).boundingBox();
      assert.ok(moved.x < before.x - 100 && moved.y < before.y - 100);
      await press(page, 'Pause');
      await button('Next').click();
      await button('Three').waitFor();
      await press(page, 'Resume');
      assert.equal(Math.round((await toolbar(page).boundingBox()).x), Math.round(moved.x));
      await button('Three').click();
    }, withToolbar);
    assert.deepEqual(wordsOf(flow), ["Click 'One'", 'Open /app/next', "Click 'Three'"]);
  },
);

function patchable() {
  const owners = [
    window,
    console,
    Document.prototype,
    Element.prototype,
    HTMLElement.prototype,
    EventTarget.prototype,
    HTMLAnchorElement.prototype,
    HTMLInputElement.prototype,
    HTMLSelectElement.prototype,
    CSSStyleSheet.prototype,
    CSSStyleDeclaration.prototype,
    IDBFactory.prototype,
    CustomElementRegistry.prototype,
    customElements,
  ];
  const now = owners.flatMap((owner) =>
    Object.entries(Object.getOwnPropertyDescriptors(owner)).flatMap(([name, { value, set }]) =>
      typeof (value ?? set) === 'function' ? [[name, value ?? set]] : [],
    ),
  );
  window.untouched ??= new Set(now.map(([, method]) => method));
  return now
    .filter(([, method]) => !window.untouched.has(method))
    .map(([name]) => name)
    .filter((name) => name !== 'log');
}

appTest(
  'the script changes nothing until it records, and undoes its patches when it stops',
  '<select aria-label="Size"><option>S<option>M</select>',
  async (app) => {
    const page = await app.newPage();
    await page.goto(`${app.origin}/app/`);
    await page.evaluate(patchable);
    await page.addScriptTag({ url: '/heal/heal-sdk.js' });
    assert.deepEqual([await page.evaluate(patchable), await storedText(page)], [[], '[{},{},""]']);

    await page.getByRole('button', { name: 'Record' }).click();
    await page.waitForFunction(() =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('heal-capture')),
    );
    assert.ok((await page.evaluate(patchable)).includes('confirm'));
    await page.evaluate(() => heal.record.stop());
    await until(async () => (await page.evaluate(patchable)).length === 0);

    await page.addScriptTag({ url: '/heal/heal-sdk.js' });
    await page.evaluate(() => Promise.all([heal.record.start(), heal.record.start()]));
    await page.addScriptTag({ url: '/heal/heal-bookmarklet.js' });
    await page.getByLabel('Size').press('ArrowDown');
    assert.equal(await toolbar(page).count(), 1);
    await press(page, 'Finish');
    await page.waitForURL(/heal-runner\.html#\/flows\/\w+/);
    await page.getByText("Select 'M' in Size").waitFor();
  },
);

appTest(
  'the toolbar adds a check of the last request, which fails when the app no longer sends it',
  {
    '/app/': `<button onclick="fetch('/api/report/17').then(() => this.after('Done'))">Report</button>`,
    '/api/report/*': '',
  },
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.getByText('Report').click();
      await page.getByText('Done').waitFor();
      await check(page, undefined, 'Request');
    }, withToolbar);
    assert.deepEqual(flow.steps.at(-1).args, { method: 'GET', url: '/api/report/*' });
    assert.deepEqual(await app.problemsOnBoth(flow), [undefined, undefined]);
    app.deploy(`<button onclick="this.after('Done')">Report</button>`);
    for (const { what } of await app.problemsOnBoth(withTimeout(flow, 500)))
      assert.equal(what, 'Expected GET /api/report/*.');
  },
);

appTest('a value that was saved from the toolbar is bound where it is typed later', ORDER, async (app) => {
  const flow = await app.record(async (page) => {
    await check(page, page.getByRole('heading'), 'Save text', { Variable: 'title' });
    await page.getByLabel('Copy').pressSequentially('For Order 7');
  }, withToolbar);
  assert.equal(wordsOf(flow).at(-1), "Type 'For ${title}' into Copy");
});
