import assert from 'node:assert/strict';
import { appTest, dragBetween, failureOf, holdBackTimers, withTimeout, wordsOf } from './support/app.mjs';

appTest(
  'double, right, middle and modified clicks keep their kind',
  `<p style="user-select: none">Report</p><script>
    for (const type of ['click', 'dblclick', 'contextmenu', 'auxclick']) {
      addEventListener(type, (event) => (event.preventDefault(), log(type, event.button, event.shiftKey, event.ctrlKey)));
    }</script>`,
  async (app) => {
    const { words } = await app.roundTrip(async (page) => {
      const report = page.getByText('Report');
      await report.dblclick();
      await report.click({ button: 'right' });
      await report.click({ button: 'middle' });
      await report.click({ modifiers: ['Shift', 'Control'] });
    });
    assert.deepEqual(words, [
      "Double-click 'Report'",
      "Right-click 'Report'",
      "Middle-click 'Report'",
      "Ctrl/Cmd-Shift-click 'Report'",
    ]);
  },
);

appTest(
  'single and multiple lists are one step each',
  `<label>Size <select onchange="this.dataset.seen = this.value"><option>Small<option>Medium<option value="l">Large</select></label>
   <label>Extras <select multiple size="4" onchange="this.dataset.seen = [...this.selectedOptions].map((o) => o.value)"><option>Milk<option>Sugar<option>Ice</select></label>
   <button onclick="log([...document.querySelectorAll('select')].map((list) => list.dataset.seen))">Order</button>`,
  async (app) => {
    const { words, flow } = await app.roundTrip(async (page) => {
      await page.getByLabel('Size').focus();
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('ArrowDown');
      await page.getByText('Milk').click();
      await page.getByText('Ice', { exact: true }).click({ modifiers: ['ControlOrMeta'] });
      await page.getByText('Order').click();
    });
    assert.deepEqual(words, ["Select 'Large' in Size", "Select 'Milk', 'Ice' in Extras", "Click 'Order'"]);
    app.deploy(app.pages['/app/'].replace('<option value="l">Large', ''));
    assert.match(
      failureOf((await app.replay(withTimeout(flow))).run).why,
      /no enabled option 'Large'. It offers 'Small', 'Medium'/,
    );
  },
);

appTest(
  'menus that open on hover, by style or by script, get a hover step',
  `<style>nav li { position: relative; width: 120px } nav ul ul { display: none; position: absolute; left: 120px; top: 0; margin: 0 }
     @media (hover: hover) { nav .css:hover > ul { display: block } }</style>
   <nav><ul><li class="css"><span>Products</span><ul><li><a href="#" onclick="log('lamps')">Lamps</a></ul></ul></nav>
   <div style="margin-top: 80px; width: 200px" onmouseenter="setTimeout(() => this.lastChild.hidden = false, 120)" onmouseleave="this.lastChild.hidden = true"
     ><span>Account</span><div hidden><button onclick="log('sign out')">Sign out</button></div></div>
   <p><button onclick="log('plain')">Plain</button>`,
  async (app) => {
    const { words } = await app.roundTrip(async (page) => {
      await page.getByText('Products').hover();
      await page.getByText('Lamps').click();
      await page.getByText('Account').hover();
      await page.getByText('Sign out').click();
      await page.getByText('Products').hover();
      await page.getByText('Plain').click();
    });
    assert.deepEqual(words, [
      "Hover over 'Products'",
      "Click 'Lamps'",
      "Hover over 'Account'",
      "Click 'Sign out'",
      "Click 'Plain'",
    ]);
  },
);

const items = (attributes) =>
  ['Alpha', 'Beta', 'Gamma', 'Delta'].map((name) => `<li ${attributes}>${name}</li>`).join('');
const LIST_STYLE = '<style>li { height: 40px; width: 200px; user-select: none }</style>';

appTest(
  "a drag with the browser's drag and drop is one step",
  `${LIST_STYLE}<ul>${items('draggable="true"')}</ul><script>
    const list = document.querySelector('ul');
    list.ondragstart = (event) => event.dataTransfer.setData('text/plain', event.target.textContent);
    list.ondragover = (event) => event.preventDefault();
    list.ondrop = (event) => {
      event.target.after([...list.children].find((item) => item.textContent === event.dataTransfer.getData('text/plain')));
      log(list.innerText.split('\\n'));
    };</script>`,
  async (app) => {
    const { words, logged, flow } = await app.roundTrip((page) =>
      dragBetween(page, page.getByText('Alpha'), page.getByText('Gamma')),
    );
    assert.deepEqual(words, ["Drag 'Alpha' to 'Gamma'"]);
    assert.deepEqual(logged, ['Beta,Gamma,Alpha,Delta']);
    app.deploy(app.pages['/app/'].replace('list.ondragover', 'list.broken'));
    assert.equal(failureOf((await app.replay(withTimeout(flow))).run).code, 'no-effect');
  },
);

appTest(
  'a drag in a list that follows the pointer is one step',
  `${LIST_STYLE}<ul>${items('')}</ul><script>
    const list = document.querySelector('ul');
    list.onpointerdown = ({ target: item, clientY: startY, pointerId }) => {
      list.setPointerCapture(pointerId);
      list.onpointermove = ({ clientY }) => {
        if (Math.abs(clientY - startY) < 5) return;
        const below = [...list.children].find((other) => other !== item && other.getBoundingClientRect().top + 20 > clientY);
        list.insertBefore(item, below ?? null);
      };
      list.onpointerup = () => ((list.onpointermove = null), log(list.innerText.split('\\n')));
    };</script>`,
  async (app) => {
    const { words, logged } = await app.roundTrip((page) =>
      dragBetween(page, page.getByText('Alpha'), page.getByText('Gamma'), { y: 0.8 }),
    );
    assert.deepEqual(words, ["Drag 'Alpha' to 'Gamma'"]);
    assert.deepEqual(logged, ['Beta,Gamma,Alpha,Delta']);
  },
);

appTest(
  'a chosen file travels with its bytes, and no chooser opens in the replay',
  `<script>const report = async ([file]) => log(file.name, file.type, new Uint8Array(await file.arrayBuffer()));</script>
   <button onclick="this.nextElementSibling.click()">Attach</button><input type="file" hidden onchange="report(this.files)">
   <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { report(this.files) } }).click()">Import</button>
   <p onclick="log('done')">Done</p>`,
  async (app) => {
    const runner = await app.newPage();
    let choosers = 0;
    runner.on('filechooser', () => choosers++);
    const act = async (page) => {
      for (const [index, button] of ['Attach', 'Import'].entries()) {
        const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText(button).click()]);
        await chooser.setFiles({
          name: `${button}.bin`,
          mimeType: 'image/png',
          buffer: Buffer.from([0, 255, 10, index]),
        });
        await page.waitForFunction((count) => window.logged.length > count, index);
      }
    };
    const flow = await app.record(act);
    const { frame } = await app.replayGreen(flow, { page: runner });
    await frame.waitForFunction(() => window.logged.length === 2);
    assert.deepEqual(await frame.evaluate(() => window.logged), [
      'Attach.bin image/png 0,255,10,0',
      'Import.bin image/png 0,255,10,1',
    ]);
    assert.equal(flow.steps[2].args.target.fingerprint.tag, 'input');
    assert.equal(choosers, 0);
  },
);

const exporter = `<button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'orders-' + Date.now() + '.csv' }).click()">Export</button>`;

appTest('a download is checked by its name', exporter, async (app) => {
  const flow = await app.record((page) =>
    Promise.all([page.waitForEvent('download'), page.getByText('Export').click()]),
  );
  assert.deepEqual(wordsOf(flow), ["Click 'Export'", "Check that 'orders-*.csv' is downloaded"]);
  await app.replayGreen(flow);
  app.deploy('<button>Export</button>');
  assert.equal(failureOf((await app.replay(withTimeout(flow))).run).why, 'The app offered no file.');
});

const virtualList = (
  orders,
) => `<div id="view" aria-label="Orders" style="height: 300px; width: 400px; overflow: auto; position: relative"><div id="rows"></div></div><script>
  const orders = ${orders};
  rows.style.height = orders.length * 30 + 'px';
  rows.innerHTML = '<div class="row" style="position: absolute; height: 30px"><span></span> <button>Open</button></div>'.repeat(12);
  (view.onscroll = () => [...rows.children].forEach((row, slot) => {
    const index = Math.floor(view.scrollTop / 30) + slot;
    row.style.top = index * 30 + 'px';
    row.firstChild.textContent = 'Order ' + orders[index];
    row.lastChild.onclick = () => log(orders[index]);
  }))();</script>`;
const ORDERS = 'Array.from({ length: 5000 }, (_, index) => index + 1)';

appTest(
  'a row of a virtual list is scrolled to, looked for when it has moved, and never swapped for another',
  virtualList(ORDERS),
  async (app) => {
    const { flow, logged } = await app.roundTrip(async (page) => {
      await page.mouse.move(100, 100);
      await page.mouse.wheel(0, 3195 * 30);
      await page.locator('.row', { hasText: 'Order 3200' }).getByText('Open').click();
    });
    assert.deepEqual(logged, ['3200']);
    app.deploy(virtualList(`${ORDERS}.slice(25)`));
    assert.deepEqual((await app.replay(flow)).logged, ['3200']);
    app.deploy(virtualList(`${ORDERS}.filter((order) => order !== 3200)`));
    const gone = await app.replay(withTimeout(flow));
    assert.deepEqual([gone.run.status, gone.logged], ['failed', []]);
  },
);

appTest(
  'a page that loads more as it scrolls is scrolled until the item is there',
  `<main></main><script>
    let count = 0;
    const more = () => { for (let n = 0; n < 10; n++) document.querySelector('main').insertAdjacentHTML('beforeend', '<p style="height: 90px"><button onclick="log(this.textContent)">Post ' + ++count + '</button>') };
    more();
    onscroll = () => scrollY + innerHeight > document.body.offsetHeight - 20 && setTimeout(more, 80);</script>`,
  async (app) => {
    await app.roundTrip(async (page) => {
      for (const last of ['Post 20', 'Post 30', 'Post 40']) {
        await page.mouse.wheel(0, 2000);
        await page.getByText(last).waitFor();
      }
      await page.getByText('Post 35').click();
    });
  },
);

appTest(
  'steps are named by their label, the cell beside them, their row and their icon',
  `<table><tr><td>User name:</td><td><input name="uid"></td></tr></table><input name="postCode">
   <table>${['Ada', 'Grace'].map((name) => `<tr><td>${name}</td><td><button>Delete</button></td></tr>`).join('')}</table>
   <button><i class="icon icon-trash" style="display: block; width: 16px; height: 16px"></i></button>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.locator('[name=uid]').fill('ada');
      await page.locator('[name=postCode]').fill('N1');
      await page.getByText('Delete').last().click();
      await page.locator('i').click();
    });
    assert.deepEqual(wordsOf(flow), [
      "Type 'ada' into User name",
      "Type 'N1' into the post code field",
      "Click 'Delete' in the 'Grace' row",
      'Click the trash button',
    ]);
  },
);

appTest(
  'a choice that a tool makes right after a key is recorded, and the list that the app sets in answer is not',
  `<input aria-label="Name"><label>Country <select id="country"><option>Peru<option>Chile<option>Cuba</select></label>
   <label>City <select id="city" onchange="log(this.value)"><option>Lima<option>Arica<option>Havana</select></label>
   <script>country.onchange = () => {
     city.selectedIndex = country.selectedIndex;
     city.dispatchEvent(new Event('change', { bubbles: true }));
   }</script>`,
  async (app) => {
    const { words } = await app.roundTrip(async (page) => {
      await page.getByLabel('Country').press('ArrowDown');
      await page.getByLabel('Name').click();
      await holdBackTimers(page);
      await page.keyboard.press('a');
      await page.getByLabel('Country').selectOption('Cuba');
    });
    assert.deepEqual(words, ["Select 'Chile' in Country", "Type 'a' into Name", "Select 'Cuba' in Country"]);
  },
);
