// Playwright tests with an app before and after a change. Each `run` becomes a test's source, so it uses only its fixtures.
//   did(...)                 asserts all that the app has been made to do
//   refused(pattern, call)   the call works before the change, and afterwards fails with this message
//   heals                    the locators that the annotations name as the new ones, in order
//   notes                    the other annotations that are not about a refusal
/* global expect, test */

const button = (text, attributes = '', deed = text) =>
  `<button ${attributes} onclick="did('${deed}')">${text}</button>`;

const table = (names, row, remove) =>
  `<h1>Customers</h1><table>${names
    .map((name) => `<tr class=${row}><td>${name}<td>${button('Delete', `class=${remove}`, name)}`)
    .join('')}</table>`;

const tabs = (kind, active) =>
  `<h1>Team</h1><nav>${['Members', 'Billing']
    .map((name) => `<a href=/${name} class="${kind} ${name === active ? 'active' : ''}">${name}</a>`)
    .join(' ')}</nav>`;

const editor = (save) => `<h1>Note</h1>${button('Save', `class=${save}`)}${button('Discard')}`;

const dialog = (kind, closes) =>
  `<h1>Files</h1><div role=dialog class=${kind}><h2>Move the file?</h2>` +
  `<button onclick="did('Move'); ${closes ? 'this.parentNode.hidden = true' : ''}">Move</button></div>`;

const toast = (kind) =>
  `<h1>Note</h1><button onclick="out.innerHTML = '<p role=status class=${kind}>Your note is saved</p>';` +
  `setTimeout(() => out.innerHTML = '', 2500)">Save</button><div id=out></div>`;

const framed = (id, save) =>
  `<h1>Pay</h1><iframe id=${id} title=Payment name=payment src="OTHER/inner/${save}"></iframe>`;

const checkout = (prefix) =>
  `<h1>Checkout</h1><form class=${prefix}-form aria-label=Address onsubmit="did(this.city.value); return false">` +
  `<label>City <input name=city id=${prefix}-city></label><button class=${prefix}-send>Order</button></form>`;

const board = (card, done) =>
  `<h1>Board</h1><button onclick="this.remove(); main.innerHTML = later.innerHTML">Accept</button><main id=main></main>` +
  `<template id=later><p class=${card} draggable=true>Fix the roof</p><section class=${done} aria-label=Done style=height:99px ` +
  `ondragover="return false" ondrop="did('dropped')"><h2>Done</h2></section></template>`;

const uploading = (delay) =>
  `<h1>Upload</h1><button id=b class=send onclick="did(this.className)">Send</button>` +
  `<script>setInterval(() => b.classList.add('is-ready'), ${delay})</script>`;

export const innerPage = (save) =>
  `<h1>Card</h1><button class=${save} onclick="this.textContent = 'Paid'">Pay now</button>`;

export const SECRET = 'c0rrect-horse-battery';

export const PAGE_OBJECT = `import { expect, type Locator, type Page } from "heal-sdk/playwright";

export class Checkout {
  private readonly form: Locator;
  constructor(private readonly page: Page) {
    this.form = page.locator(".old-form"); // The whole address.
  }

  async order(city: string): Promise<void> {
    await this.page
      .locator("#old-city")
      .fill(city);
    await expect(<Locator>this.form.getByLabel("City")).toHaveValue(city);
    await this.form.locator(".old-send").click();
  }
}
`;

export const HEALING = {
  'an action heals long before its timeout': {
    // A word for a state may be part of a name.
    before: editor('save-current'),
    after: editor('store'),
    heals: ["getByRole('button', { name: 'Save', exact: true })"],
    async run({ page, did }) {
      await page.locator('.save-current').click({ timeout: 3_600_000 });
      await did('Save');
    },
  },
  'a page object from a fixture heals': {
    before: checkout('old'),
    after: checkout('new'),
    async run({ checkout, did }) {
      await checkout.order('Oslo');
      await did('Oslo');
    },
  },
  'a loop with values keeps each row, though the order is new': {
    before: table(['Ada', 'Grace', 'Linus'], 'line', 'remove'),
    after: table(['Linus', 'Ada', 'Grace'], 'entry', 'erase'),
    async run({ page, did }) {
      for (const name of ['Grace', 'Ada']) {
        await page.locator('.line').filter({ hasText: name }).locator('.remove').click();
        await page.locator(`.line:has-text("${name}") .remove`).click();
      }
      await did('Grace', 'Grace', 'Ada', 'Ada');
    },
  },
  'one locator stands for another element each time': {
    before: `<h1>Setup</h1><button class=go onclick="did(this.textContent); this.textContent = 'Finish'">Begin</button>`,
    after: `<h1>Setup</h1><button class=onward onclick="did(this.textContent); this.textContent = 'Finish'">Begin</button>`,
    async run({ page, did }) {
      for (let step = 0; step < 2; step++) await page.locator('.go').click();
      await did('Begin', 'Finish');
    },
  },
  'a value that is new in each run heals': {
    before: `<h1>Orders</h1><input oninput="document.querySelector('td').textContent = this.value" aria-label=Name>${table(['', 'Grace'], 'line', 'remove')}`,
    after: `<h1>Orders</h1><input oninput="document.querySelector('td').textContent = this.value" aria-label=Name>${table(['', 'Grace'], 'line', 'erase')}`,
    async run({ page, did }) {
      const name = `Order ${Date.now()}`;
      await page.getByLabel('Name').fill(name);
      await page.getByRole('row').filter({ hasText: name }).locator('.remove').click();
      await did('');
    },
  },
  'a frame of another origin and its element heal': {
    before: framed('pay', 'save'),
    after: framed('card', 'store'),
    async run({ page }) {
      await page.frameLocator('#pay').locator('.save').click();
      await page.frame('payment').getByText('Paid').waitFor();
    },
  },
  'assertions heal, also soft ones, and a message that goes by itself': {
    before: `${toast('toast')}<p>Total: <b id=sum class=amount>42 €</b></p>`,
    after: `${toast('snack')}<p>Total: <b id=total class=amount>42 €</b></p>`,
    async run({ page }) {
      await expect.soft(page.locator('#sum')).toHaveText('42 €');
      await page.getByRole('button').click();
      await expect(page.locator('.toast')).toBeVisible();
    },
  },
  "page.click, a context of the test's own, and a locator that now matches two": {
    before: `<h1>Note</h1>${button('Save', 'class=main')}${button('Share', 'class=share')}`,
    after: `<h1>Note</h1>${button('Save', 'class=main')}${button('Share', 'class=main')}`,
    heals: [
      "getByRole('button', { name: 'Share', exact: true })",
      "getByRole('button', { name: 'Save', exact: true })",
    ],
    async run({ browser, url }) {
      const page = await browser.newPage();
      await page.goto(url);
      await page.click('.share', { delay: 1 });
      await page.locator('.main').click();
      expect(await page.evaluate('deeds')).toEqual(['Share', 'Save']);
      await page.close();
    },
  },
  'a field that its own placeholder now lies over': {
    before: `<h1>Trip</h1><div class=pick onclick="did('open')"><input readonly placeholder="Choose a city"></div>`,
    after: `<h1>Trip</h1><div class=pick style="position:relative;width:200px" onclick="did('open')"><div><input role=combobox style=width:190px></div><span style="position:absolute;inset:0">Choose a city</span></div>`,
    async run({ page, did }) {
      await page.locator('.pick input').click();
      await did('open');
    },
  },
  'a drop-down whose label now lets presses through': {
    before: `<h1>Trip</h1><div class=slot role=button onclick="did('open')">Day</div>`,
    after: `<h1>Trip</h1><div role=combobox style="position:relative;width:300px" onclick="did('open')"><label for=day style="position:absolute;pointer-events:none">Day</label><div style=padding-left:99px><input id=day aria-label=Open size=1></div></div>`,
    async run({ page, did }) {
      await page.locator('.slot').click();
      await did('open');
    },
  },
  'in a pop-up with a mocked clock, both ends of a drag heal once a handler has cleared the way': {
    before: board('card', 'done'),
    after: board('ticket', 'closed'),
    heals: ["getByText('Fix the roof', { exact: true })", "getByRole('region', { name: 'Done', exact: true })"],
    async run({ page, context }) {
      await context.clock.install();
      const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open(location.href)')]);
      await popup.waitForLoadState();
      await popup.addLocatorHandler(popup.getByText('Accept'), (accept) => accept.click());
      await popup.locator('.card').dragTo(popup.locator('.done'));
      expect(await popup.evaluate('deeds')).toEqual(['dropped']);
    },
  },
  'an action waits for a state that comes unseen': {
    before: uploading(0),
    after: uploading(1000),
    heals: [],
    async run({ page, did }) {
      await page.locator('.send.is-ready').click();
      await did('send is-ready');
    },
  },
  'an element that is only late is waited for, and a file chooser still opens': {
    before: `<h1>Note</h1><input type=file aria-label=Picture>${button('Save', 'class=save')}`,
    after:
      `<h1>Note</h1><input type=file aria-label=Picture>${button('Save', 'class=stub', 'too early')}<script>fetch('/slow').then(() => ` +
      `document.querySelector('.stub').outerHTML = \`${button('Save', 'class=save')}\`)</script>`,
    heals: [],
    async run({ page, did }) {
      await page.locator('.save').click();
      // This is Playwright's own `expect`.
      await test.expect(page.locator('.save')).toBeVisible();
      await Promise.all([page.waitForEvent('filechooser'), page.getByLabel('Picture').click()]);
      await did('Save');
    },
  },
  'a typed secret that the page shows stays out of the files': {
    before: `<h1>Key</h1><input type=password aria-label=Key oninput="use.textContent = 'Use ' + this.value"><button id=use onclick="did('used')"></button>`,
    heals: [],
    async run({ page, did }) {
      await page.getByLabel('Key').fill(process.env.TYPED);
      await page.getByText(`Use ${process.env.TYPED}`).click();
      await page.getByLabel('Key').clear();
      await page.keyboard.type(`2${process.env.TYPED.slice(1)}`);
      await page.locator('#use').click();
      await did('used', 'used');
    },
  },
};

export const REFUSING = {
  "another row's button does not stand in": {
    before: table(['Ada', 'Grace'], 'line', 'remove'),
    after: table(['Grace'], 'entry', 'erase'),
    async run({ page, did, refused, isAfter }) {
      const remove = page.locator('.line', { hasText: 'Ada' }).locator('.remove');
      await refused(/Timeout 500ms exceeded[^]*waiting for locator\('.line'\)[^]*did not heal/, (soon) =>
        remove.click(soon),
      );
      await did(...(isAfter ? [] : ['Ada']));
    },
  },
  'a row that no longer has the text of its filter': {
    before: table(['Ada<td>Overdue', 'Grace<td>Paid'], 'line', 'remove'),
    after: table(['Ada<td>Paid', 'Grace<td>Overdue'], 'entry', 'erase'),
    async run({ page, refused }) {
      const remove = page.locator('.line', { hasText: 'Ada' }).filter({ hasText: 'Overdue' }).locator('.remove');
      await refused(/did not heal/, (soon) => remove.click(soon));
    },
  },
  'an expected value, a count and a list stay as they are': {
    before: `<p>Total: <b id=sum class=amount>42 €</b></p>${table(['Ada'], 'line', 'remove')}`,
    after: `<p>Total: <b id=total class=amount>43 €</b></p>${table(['Ada'], 'entry', 'remove')}`,
    heals: ["locator('#total')"],
    async run({ page, refused }) {
      await refused(/43 €/, (soon) => expect(page.locator('#sum')).toHaveText('42 €', soon));
      await refused(/toHaveCount/, (soon) => expect(page.locator('.line')).toHaveCount(1, soon));
      await refused(/toContainText/, (soon) => expect(page.locator('.line')).toContainText(['Ada'], soon));
    },
  },
  'a state, a text or a place that the locator asserts': {
    before: `<style>.shipped { color: green }</style>${tabs('tab', 'Members')}<p class="parcel shipped">Parcel</p><a href=/inbox>Inbox (3)</a><ul><li class=a>Apple<li class=a>Pear</ul><input type=checkbox aria-label=News checked>`,
    after: `<style>.shipped { color: green }</style>${tabs('tab', '')}<p class="parcel lost">Parcel</p><a href=/inbox>Inbox (4)</a><ul><li class=b>Pear<li class=b>Apple</ul><input type=checkbox aria-label=News>`,
    async run({ page, refused }) {
      await refused(/lost the class "active"/, (soon) =>
        expect(page.locator('.tab.active')).toHaveText('Members', soon),
      );
      await refused(/lost the class "shipped"/, (soon) => page.locator('.shipped').waitFor(soon));
      await refused(/did not heal/, (soon) => expect(page.getByText('Inbox (3)')).toBeVisible(soon));
      await refused(/another place/, (soon) => expect(page.locator('.a').first()).toBeVisible(soon));
      await refused(/:checked/, (soon) => expect(page.locator('input:checked')).toBeAttached(soon));
      await refused(/"checked"/, (soon) => expect(page.getByRole('checkbox', { checked: true })).toBeVisible(soon));
    },
  },
  'a dialog that stays open is not hidden by its stale locator': {
    before: dialog('modal', true),
    after: dialog('popup', false),
    heals: ["getByRole('dialog').getByRole('button')"],
    notes: [/^warning: locator\('.modal'\).locator\('.error'\) .* proves nothing/],
    async run({ page, refused }) {
      const modal = page.locator('.modal');
      await modal.getByRole('button').click();
      await refused(/toBeHidden/, (soon) => expect(modal).toBeHidden(soon));
      await refused(/toHaveCount/, (soon) => expect(modal.getByRole('heading')).toHaveCount(0, soon));
      for (const error of await modal.locator('.error').all()) await expect(error).toBeHidden();
    },
  },
  'an element outside the scope that the test names, or a hidden one': {
    before: `<h1>Note</h1><div id=bar>${button('Save')}</div>${button('Print')}`,
    after: `<h1>Note</h1><div id=bar></div><div>${button('Save')}</div>${button('Print', 'style=visibility:hidden')}`,
    async run({ page, refused }) {
      await refused(/outside locator\('#bar'\)/, (soon) => page.locator('#bar').getByText('Save').click(soon));
      await refused(/did not heal/, (soon) => page.getByRole('button', { name: 'Print' }).click(soon));
    },
  },
  'a locator that finds another element is reported': {
    before: `<h1>Note</h1>${button('Save', 'class=main')}${button('Discard')}`,
    after: `<h1>Note</h1>${button('Save')}${button('Discard', 'class=main')}`,
    notes: [/^other element: locator\('.main'\) at .* now finds button "Discard".*, not button "Save"/],
    async run({ page }) {
      await page.locator('.main').click();
    },
  },
};

/** Each of these has to fail after the change, as a whole test. */
export const FAILING = {
  'heals do not carry a test past another element': {
    before: `<h1>Note</h1>${button('Save', 'class=main')}${button('Discard')}${button('Close', 'class=close')}`,
    after: `<h1>Note</h1>${button('Save')}${button('Discard', 'class=main')}${button('Close', 'class=shut')}`,
    error: /passed only with heals, and used another element/,
    async run({ page }) {
      await page.locator('.main').click();
      await page.locator('.close').click();
    },
  },
  'strict fails before it acts, also if the test catches that': {
    before: editor('save'),
    after: editor('store'),
    use: { healLocators: 'strict' },
    error: /^[^\n]*needs a heal: locator\('.save'\) → getByRole.*strict[^\n]*$/,
    async run({ page, did, isAfter }) {
      await page
        .locator('.save')
        .click()
        .catch(() => undefined);
      await did(...(isAfter ? [] : ['Save']));
    },
  },
};
