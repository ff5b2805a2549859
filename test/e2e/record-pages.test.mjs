import assert from 'node:assert/strict';
import { appTest, failureOf, withTimeout, wordsOf } from './support/app.mjs';

const URL_FORM = `<script>
  customElements.define('inner-fields', class extends HTMLElement { constructor() { super();
    this.attachShadow({ mode: 'open' }).innerHTML = '<label>Street <input></label><label>Country <select><option>Peru<option>Chile</select></label>';
    this.shadowRoot.addEventListener('change', ({ target }) => log(this.getRootNode().host.id, target.value));
  } });
  customElements.define('address-form', class extends HTMLElement { constructor() { super();
    this.attachShadow({ mode: 'open' }).innerHTML = '<inner-fields></inner-fields>';
  } });</script>
  <section><h2>Billing</h2><address-form id="billing"></address-form></section>
  <section><h2>Shipping</h2><address-form id="shipping"></address-form></section>`;

appTest('controls two shadow roots deep are found in the right one of two components', URL_FORM, async (app) => {
  const { logged } = await app.roundTrip(async (page) => {
    await page.locator('#shipping').getByLabel('Street').pressSequentially('Mill Lane');
    await page.locator('#shipping').getByLabel('Country').press('ArrowDown');
  });
  assert.deepEqual(logged, ['shipping Mill Lane', 'shipping Chile']);
});

appTest(
  'a closed shadow root and a canvas are marked when they are used',
  `<canvas width="100" height="100" onclick="log(event.offsetX, event.offsetY)"></canvas><secret-box style="display: block; width: 80px"></secret-box>
   <script>document.querySelector('secret-box').attachShadow({ mode: 'closed' }).innerHTML = '<button style="width: 80px">Pay</button>'</script>`,
  async (app) => {
    const act = async (page) => {
      await page.locator('canvas').click({ position: { x: 20, y: 70 } });
      await page.getByRole('alert').getByText('This is a canvas.').waitFor();
      await page.locator('secret-box').click();
      await page.getByRole('alert').getByText('closed shadow root').waitFor();
    };
    const { run, logged } = await app.replay(await app.record(act, { toolbar: true }));
    assert.deepEqual(logged, ['20 70']);
    assert.equal(failureOf(run).code, 'needs-real-input');
  },
);

appTest(
  'a frame is found by its fingerprint when another is put before it',
  {
    '/app/': '<iframe title="Comments" src="comments"></iframe>',
    '/app/comments': `<input aria-label="Text"><button onclick="parent.log(frameElement.title, document.querySelector('input').value)">Send</button>`,
  },
  async (app) => {
    const { flow } = await app.roundTrip(async (page) => {
      const frame = page.frameLocator('iframe');
      await frame.getByLabel('Text').pressSequentially('Hi');
      await frame.getByText('Send').click();
    });
    app.deploy(
      '<iframe title="Support chat" src="comments?chat"></iframe><iframe title="Comments" src="comments"></iframe>',
    );
    const { run, logged } = await app.replay(flow);
    assert.deepEqual([run.status, logged], ['passed', ['Comments Hi']]);
  },
);

appTest(
  'an editor in a frame that a script writes is recorded',
  `<button onclick="const frame = document.body.appendChild(document.createElement('iframe')); frame.title = 'Editor';
     setTimeout(() => { const page = frame.contentDocument; page.open(); page.write('<body contenteditable style=height:100px oninput=parent.logged=[this.textContent]>'); page.close() }, 20)">Write</button>`,
  async (app) => {
    const { logged } = await app.roundTrip(async (page) => {
      await page.getByText('Write').click();
      await page.frameLocator('iframe').locator('[contenteditable]').click();
      await page.keyboard.type('Dear Ada');
    });
    assert.deepEqual(logged, ['Dear Ada']);
  },
);

appTest(
  'a frame from another origin is marked at once, and the flow cannot pass without it',
  { '/app/card': '<input aria-label="Holder">' },
  async (app) => {
    app.deploy(`<iframe src="${app.otherOrigin}/app/card"></iframe>`);
    const act = async (page) => {
      await page.frameLocator('iframe').getByLabel('Holder').click();
      await page.getByRole('alert').getByText('is not recorded').waitFor();
    };
    const { run } = await app.replay(await app.record(act, { toolbar: true }));
    assert.match(failureOf(run).why, /another origin/);
  },
);

const SHOP = `<button onclick="history.pushState(0, '', '/app/orders/' + crypto.randomUUID()); show()">New order</button><h1></h1><script>
  const show = (onpopstate = () => log((document.querySelector('h1').textContent = location.pathname.includes('orders') ? 'Order' : 'Home')));</script>`;

appTest('a route with an id that varies, then Back and Forward', SHOP, async (app) => {
  const { words, flow } = await app.roundTrip(async (page) => {
    await page.getByText('New order').click();
    await page.goBack();
    await page.goForward();
  });
  assert.deepEqual(words, ["Click 'New order'", 'Check that the URL is /app/orders/*', 'Go back', 'Go forward']);
  app.deploy(SHOP.replace('history.pushState', 'void'));
  assert.equal(failureOf((await app.replay(withTimeout(flow))).run).what, 'The app stayed on the same page.');
});

appTest(
  "the browser's own reload, Back and address bar become steps, and redirects do not",
  {
    '/app/': '<a href="old">Next</a>',
    '/app/old': '<script>location.replace("two")</script>',
    '/app/two': '<h1>Two</h1><button onclick="history.back()">Return</button>',
    '/app/three': '<h1>Three</h1>',
  },
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.getByText('Next').click();
      await page.getByText('Two').waitFor();
      await page.reload();
      await page.getByText('Return').click();
      await page.getByText('Next').waitFor();
      await page.goto(`${app.origin}/app/three?tab=1`);
      await page.goBack();
    });
    assert.deepEqual(wordsOf(flow), [
      "Click 'Next'",
      'Check that the URL is /app/two',
      'Reload the page',
      "Click 'Return'",
      'Check that the URL is /app/',
      'Open /app/three?tab=1',
      'Go back',
    ]);
    const { frame } = await app.replayGreen(flow);
    assert.equal(frame.url(), `${app.origin}/app/`);
  },
);

appTest(
  'links and scripts that open tabs are followed, there and back',
  {
    '/app/': `<a href="terms" target="_blank">Terms</a> <button onclick="open('picker', 'picker', 'width=400,height=300')">Pick</button>
      <button onclick="log('accepted', localStorage.accepted)">Go on</button>`,
    '/app/terms': `<button onclick="localStorage.accepted = 'yes'">Accept</button>`,
    '/app/picker': `<button onclick="opener.log('blue'); window.close()">Blue</button>`,
  },
  async (app) => {
    const { words, logged } = await app.roundTrip(async (page) => {
      for (const [opener, button] of [
        ['Terms', 'Accept'],
        ['Pick', 'Blue'],
      ]) {
        const [tab] = await Promise.all([page.context().waitForEvent('page'), page.getByText(opener).click()]);
        await tab.waitForLoadState();
        // The pop-up closes under the click.
        await tab
          .getByText(button)
          .click()
          .catch((error) => assert.match(error.message, /closed/));
      }
      await page.getByText('Go on').click();
    });
    assert.deepEqual(logged, ['blue', 'accepted yes']);
    assert.deepEqual(words.slice(0, 4), [
      "Click 'Terms'",
      'Switch to tab 2',
      "Click 'Accept'",
      'Return to the first tab',
    ]);
  },
);

appTest('a link to another origin is marked when it is followed', { '/app/away': '<h1>Away</h1>' }, async (app) => {
  app.deploy(`<a href="${app.otherOrigin}/app/away" target="_blank">Partner</a>`);
  const act = async (page) => {
    await page.getByText('Partner').click();
    await page.getByRole('alert').getByText(`This leads to ${app.otherOrigin}`).waitFor();
  };
  const flow = await app.record(act, { toolbar: true });
  assert.equal(flow.steps[1].warning.code, 'cross-origin');
});

appTest(
  'native dialogs get their recorded answers, and never hold up the run',
  {
    '/app/': `<button onclick="log(confirm('Delete order 12?'))">Delete</button><button onclick="log(prompt('New name?', 'Old'))">Rename</button>
      <a href="next">Leave</a><script>addEventListener('beforeunload', (event) => { sessionStorage.logged = logged; event.preventDefault(); event.returnValue = 'Sure?' }); onbeforeunload = () => 'Sure?'</script>`,
    '/app/next': `<script>alert('Welcome'); log(sessionStorage.logged)</script><iframe src="child"></iframe>`,
    '/app/child': `<script>alert('From the frame')</script>`,
  },
  async (app) => {
    const runner = await app.newPage();
    const shown = [];
    runner.on('dialog', (dialog) => shown.push(dialog.type()) && dialog.accept());
    const act = async (page) => {
      page.on('dialog', (dialog) => (dialog.type() === 'confirm' ? dialog.dismiss() : dialog.accept('New')));
      for (const text of ['Delete', 'Rename', 'Leave']) await page.getByText(text).click();
      await page.waitForURL(/next/);
    };
    const { logged, flow } = await app.roundTrip(act, { page: runner });
    assert.deepEqual([logged, shown], [['false,New'], []]);

    app.deploy(app.pages['/app/'].replace('Delete order 12?', 'Delete every order?'));
    assert.equal(failureOf((await app.replay(withTimeout(flow))).run).what, 'The app asked "Delete every order?".');
  },
);

appTest(
  'a page without the script tag in the middle of a recording is pointed out',
  { '/app/': '<a href="bare">On</a>', '/app/end': '<h1>End</h1>' },
  async (app) => {
    app.pages['/app/bare'] = { headers: { 'content-type': 'text/html' }, body: '<a href="end">Further</a>' };
    const flow = await app.record(async (page) => {
      await page.getByText('On').click();
      await page.getByText('Further').click();
      await page.waitForURL(/end/);
    });
    assert.equal(flow.steps[1].warning.what, 'A page in between had no recorder.');
  },
);

appTest(
  'a sign-out that clears all storage loses no step',
  {
    '/app/': `<button onclick="log(1)">One</button><button onclick="indexedDB.databases().then((all) => { all.forEach(({ name }) => indexedDB.deleteDatabase(name)); sessionStorage.clear(); localStorage.clear(); location = 'out' })">Sign out</button>`,
    '/app/out': '<button onclick="log(2)">Two</button>',
  },
  async (app) => {
    const { words } = await app.roundTrip(async (page) => {
      for (const text of ['One', 'Sign out', 'Two']) await page.getByText(text).click();
    });
    assert.deepEqual(words, ["Click 'One'", "Click 'Sign out'", 'Check that the URL is /app/out', "Click 'Two'"]);
  },
);

appTest(
  'the toolbar says that an open pop-up is lost when its opener moves on',
  {
    '/app/': '<a href="terms" target="_blank">Terms</a> <a href="./?again">Next</a>',
    '/app/terms': '<h1>Terms</h1>',
  },
  async (app) => {
    const noticesAfterLeaving = async (page, { closing }) => {
      const [tab] = await Promise.all([
        page.context().waitForEvent('page'),
        page.getByText('Terms', { exact: true }).click(),
      ]);
      await tab.getByRole('heading').waitFor();
      if (closing) await tab.close();
      await Promise.all([page.waitForEvent('load'), page.getByText('Next', { exact: true }).click()]);
      await page.getByRole('button', { name: 'Finish' }).waitFor();
      if (!closing) await tab.getByText('This window is no longer recorded').waitFor();
      return page.getByText('pop-up is no longer recorded').count();
    };
    const act = async (page) => {
      assert.equal(await noticesAfterLeaving(page, { closing: true }), 0);
      assert.equal(await noticesAfterLeaving(page, { closing: false }), 1);
    };
    await app.record(act, { toolbar: true });
  },
);
