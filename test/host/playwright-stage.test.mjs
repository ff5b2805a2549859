import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runOnPage } from '../../scripts/built/host.mjs';
import { learnTargets, recordedCommands } from '../../scripts/built/sdk.mjs';
import { at, browser, failuresOf, flowOf, runInRunnerPage, runWithRealInput, STAGES } from './support/flows.mjs';
import { REFERENCE_PASSWORD, referenceFlow } from './support/reference-flow.mjs';
import { sendPage, startSite } from './support/site.mjs';

const [site, other] = [await startSite(), await startSite()];
const reference = await referenceFlow(site);
const open = ['goto', { url: '/' }];
const quick = { timeout: 400 };

async function onPage(body, steps, options) {
  site.pages['/'] = body;
  return runWithRealInput(flowOf([open, ...steps], options?.flow), site, options);
}

test('the reference flow uses every recorded command', () => {
  const used = new Set(reference.steps.map(({ command }) => command));
  const unused = Object.values(recordedCommands).flatMap(({ name }) => (used.has(name) ? [] : name));
  // This one fails by design.
  assert.deepEqual(unused, ['unsupported']);
});

for (const [name, run] of Object.entries(STAGES)) {
  test(`the reference flow passes on ${name}`, async () => {
    const result = await run(reference, site, { variables: { password: REFERENCE_PASSWORD } });
    assert.deepEqual(failuresOf(result), []);
    assert.deepEqual(new Set(result.steps.map(({ status }) => status)), new Set(['passed']));
  });

  test(`a dialog's close event reaches the app before the next key does, on ${name}`, async () => {
    site.pages['/'] = `<p></p><dialog onclose="log.append('closed;')">Help</dialog><script>
      const log = document.querySelector('p');
      onkeydown = ({ key }) => void (key === 'o' ? document.querySelector('dialog').showModal() : key === 'j' && log.append('j;'));
    </script>`;
    const round = ['o', 'Escape', 'j'].map((key) => ['press', { key }]);
    const check = ['assertText', { text: 'closed;j;'.repeat(8), target: at('p') }, quick];
    assert.deepEqual(failuresOf(await run(flowOf([open, ...Array(8).fill(round).flat(), check]), site)), []);
  });
}

test('dates and times get the same values under another locale', async () => {
  site.pages['/'] = `<input type=date id=a><input type=time id=b><input type=datetime-local id=c><p></p>
    <script>oninput = () => document.querySelector('p').textContent = [a.value, b.value, c.value].join(' ')</script>`;
  const values = { '#a': '2025-02-01', '#b': '17:05', '#c': '2025-12-03T08:30' };
  const fills = Object.entries(values).map(([css, text]) => ['fill', { text, target: at(css) }]);
  const flow = flowOf([open, ...fills, ['assertPageText', { text: Object.values(values).join(' ') }]]);
  assert.deepEqual(failuresOf(await runInRunnerPage(flow, site)), []);
  assert.deepEqual(failuresOf(await runWithRealInput(flow, site, { context: { locale: 'de-DE' } })), []);
});

test('whatever listens to typing hears each key', async () => {
  const listeners = [
    'addEventListener("keyup", count)',
    'document.body.oninput = count',
    'a.addEventListener("beforeinput", count)',
  ];
  for (const listen of listeners) {
    const body = `<input id=a><script>let keys = 0; const count = () => (document.title = ++keys); ${listen}</script>`;
    const run = await onPage(body, [
      ['fill', { text: 'abc', target: at('#a') }],
      ['assertTitle', { title: '3' }, quick],
    ]);
    assert.deepEqual(failuresOf(run), [], listen);
  }
});

test('a sign-in on another origin, with an HttpOnly cookie and pages that refuse frames and scripts', async () => {
  const strict = {
    'x-frame-options': 'DENY',
    'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'",
  };
  other.pages['/login'] = (_, response) =>
    sendPage(
      response,
      `<form method=post action="${site.origin}/back"><input name=user><button>Go</button></form>`,
      strict,
    );
  site.pages['/back'] = (_, response) =>
    response.writeHead(303, { location: '/', 'set-cookie': 'in=1; HttpOnly' }).end();
  const home = ({ headers }, response) =>
    headers.cookie
      ? sendPage(response, 'Signed in', strict)
      : response.writeHead(302, { location: `${other.origin}/login` }).end();
  const run = await onPage(home, [
    ['fill', { text: 'ada', target: at('input') }],
    ['click', { target: at('button') }, { effect: 'navigates' }],
    ['assertPageText', { text: 'Signed in' }],
  ]);
  assert.deepEqual(failuresOf(run), []);
});

test('a frame of another origin is operated, and its targets gain fingerprints', async () => {
  other.pages['/card'] =
    `<input aria-label=Holder><button onclick="this.after(document.querySelector('input').value)">Pay</button>`;
  site.pages['/'] =
    `<h1>Shop</h1><iframe title=Card style="margin: 80px" src="${other.origin.replace('127.0.0.1', 'localhost')}/card"></iframe>`;
  const inFrame = (css) => ({ ...at(css), frameLocators: ['index=0'] });
  const flow = flowOf([
    open,
    ['fill', { text: 'Ada', target: inFrame('input') }],
    ['click', { target: inFrame('button') }, { effect: 'changes-page' }],
    ['assertText', { text: 'Ada', match: 'contains', target: inFrame('body') }],
  ]);
  const run = await runWithRealInput(flow, site);
  assert.deepEqual(failuresOf(run), []);
  const learned = learnTargets(flow, run);
  assert.equal(learned.steps[2].args.target.frames[0].tag, 'iframe');
  assert.deepEqual(failuresOf(await runWithRealInput(learned, site)), []);
});

test('a press never lands on what takes the place of its element at the last moment', async () => {
  // The cover comes between the last look and the press: the guard's own hit test brings it up.
  site.requests.length = 0;
  const run = await onPage(
    `<button>Keep</button><div hidden style="position: fixed; inset: 0" onpointerdown="fetch('/wrong')" onclick="fetch('/wrong')"></div>
     <script>
       const look = document.elementFromPoint.bind(document);
       let looks = 0;
       document.elementFromPoint = (...point) => {
         if (++looks === 3) queueMicrotask(() => (document.querySelector('div').hidden = false));
         return look(...point);
       };
     </script>`,
    [['click', { target: at('button') }, quick]],
  );
  assert.equal(run.steps[1].problem.code, 'target-not-actionable');
  assert.ok(!site.requests.includes('/wrong'));
});

test('a click follows a button that a message pushes away on press', async () => {
  const run = await onPage(
    `<input onblur="this.insertAdjacentHTML('afterend', '<p style=height:80px>Checked</p>')"><div><button onclick="this.after('Sent')">Send</button></div>`,
    [
      ['fill', { text: 'a', target: at('input') }],
      ['click', { target: at('button') }],
      ['assertPageText', { text: 'Sent' }, quick],
    ],
  );
  assert.deepEqual(failuresOf(run), []);
});

test('a click waits for a handler that arrives late, and fails where the app does nothing', async () => {
  const click = ['click', { target: at('div') }, { effect: 'changes-page', timeout: 3000 }];
  const late = `<div>Go</div><script>setTimeout(() => document.querySelector('div').addEventListener('click', (e) => e.target.after('!')), 500)</script>`;
  assert.deepEqual(failuresOf(await onPage(late, [click])), []);
  const dead = await onPage(`<div onclick="0">Go</div>`, [[click[0], click[1], { ...click[2], ...quick }]]);
  assert.equal(dead.steps[1].problem.code, 'no-effect');
});

test('steps wait for a slow page, also one that loads at the same URL', async () => {
  let visits = 0;
  const slow = (_, response) =>
    setTimeout(
      () => sendPage(response, `<p>Visit ${++visits}</p><form method=post><button>Again</button></form>`),
      300,
    );
  const again = ['click', { target: at('button') }, { effect: 'navigates' }];
  const run = await onPage(slow, [again, again, ['save', { variable: 'text', target: at('p') }]]);
  assert.equal(run.steps[3].value, 'Visit 3');
});

for (const [name, run] of Object.entries(STAGES)) {
  test(`a click on an open branch does not land on one of its entries, on ${name}`, async () => {
    site.pages['/'] = `<p></p><ul role=tree onclick="document.querySelector('p').append(event.target.firstChild.data)">
      <li role=treeitem id=fruits>Fruits<ul role=group>${'<li role=treeitem>Apple'.repeat(25)}</ul></ul>`;
    const steps = [open, ['click', { target: at('#fruits') }], ['assertText', { text: 'Fruits', target: at('p') }]];
    assert.deepEqual(failuresOf(await run(flowOf(steps), site)), []);
  });

  test(`text is not absent from a page that still waits for it, on ${name}`, async () => {
    site.pages['/'] = `<button onclick="fetch('/answer').then(() => this.after('Refused'))">Pay</button>`;
    site.pages['/answer'] = (_, response) => setTimeout(() => response.end(), 1500);
    const absent = ['assertPageText', { text: 'Refused', shown: false }, { timeout: 2000 }];
    const { steps } = await run(flowOf([open, ['click', { target: at('button') }], absent]), site);
    assert.equal(steps[2].problem?.why, 'It does.');
  });
}

test('a page whose lists have a toJSON is driven all the same', async () => {
  const legacy = `<select><option>A<option>B</select>
    <script>Array.prototype.toJSON = () => 'a list'</script>`;
  const run = await onPage(legacy, [['select', { options: ['B'], target: at('select') }]]);
  assert.deepEqual(failuresOf(run), []);
  assert.ok(Array.isArray(run.steps[1].learned[0].fingerprint.selectors));
});

test('a dialog that another program dismisses first fails the step', async (t) => {
  site.pages['/'] = `<button onclick="confirm('Delete?')">Go</button>`;
  const page = await browser.newPage();
  t.after(() => page.close());
  page.on('dialog', (dialog) => dialog.dismiss());
  const dialogs = [{ type: 'confirm', message: 'Delete?', accept: true }];
  const flow = flowOf([open, ['click', { target: at('button') }, { dialogs }]]);
  const { run } = await runOnPage(page, flow, { baseUrl: site.origin });
  assert.match(failuresOf(run).join(), /"Delete\?" was closed before Heal could accept it/);
});

test('a question that was not recorded fails the step, and leaving is never asked about', async () => {
  const run = await onPage(
    `<button onclick="confirm('Delete all?')">Go</button><a href="/?next">Next</a><script>onbeforeunload = () => 'Stay'; alert('Hi')</script>`,
    [
      ['click', { target: at('a') }, { effect: 'navigates' }],
      ['click', { target: at('button') }],
    ],
  );
  assert.deepEqual(
    run.steps.map(({ problem }) => problem?.code),
    [undefined, undefined, 'dialog-mismatch'],
  );
});

test('a pop-up that closes itself hands back to its opener', async () => {
  other.pages['/popup'] = `<button onclick="opener.postMessage('ok', '*'); window.close()">Allow</button>`;
  const run = await onPage(
    `<button onclick="window.open('${other.origin}/popup')">Connect</button><script>onmessage = () => document.body.append('Connected')</script>`,
    [
      ['click', { target: at('button') }],
      ['switchTab', { tab: 1 }],
      ['click', { target: at('button') }],
      ['assertPageText', { text: 'Connected' }],
    ],
  );
  assert.deepEqual(failuresOf(run), []);
});

test('a page that is stuck fails the step in time', async () => {
  const run = await onPage(`<button onclick="for (;;);">Go</button>`, [['click', { target: at('button') }]], {
    settings: { navigationTimeout: 3000 },
  });
  assert.match(failuresOf(run).join(), /did not answer/);
});

test('a link to a server that is down fails its step', async () => {
  site.pages['/down'] = (request) => request.socket.destroy();
  const run = await onPage(`<a href="/down">Go</a>`, [['click', { target: at('a') }]]);
  assert.match(failuresOf(run).join(), /Could not load .*\/down/);
});

test('an element in a frame that cannot be read does not count as gone', async () => {
  other.pages['/framed'] = '<p id=error>Declined</p>';
  site.pages['/'] = `<iframe src="${other.origin}/framed"></iframe>`;
  const target = { ...at('#error'), frameLocators: ['css=iframe'] };
  const checks = ['assertHidden', 'assertAbsent'].map((command) => [command, { target }, { ...quick, soft: true }]);
  const codes = async (run) => (await run(flowOf([open, ...checks]), site)).steps.map(({ problem }) => problem?.code);
  assert.deepEqual(await codes(runInRunnerPage), [undefined, 'cross-origin', 'cross-origin']);
  assert.deepEqual(await codes(runWithRealInput), [undefined, 'assertion-failed', 'assertion-failed']);
});

test("a failure's saved page is styled as it was, and marks the target inside a component", async (t) => {
  const body = `<x-badge></x-badge><script>
    const root = document.querySelector('x-badge').attachShadow({ mode: 'open' });
    root.innerHTML = '<b>Open</b><i style="font-size: 9px">Paid</i>';
    root.adoptedStyleSheets = [new CSSStyleSheet()];
    root.adoptedStyleSheets[0].replaceSync('b, i { color: rgb(1, 2, 3); outline: none !important }');
  </script>`;
  const target = { name: 'the badge', locators: ['pierce=i'] };
  const { failure } = await onPage(body, [['assertText', { text: 'Due', target }, quick]]);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.setContent(failure.html);
  const looks = await page
    .locator('b, i')
    .evaluateAll((all) => all.map((one) => getComputedStyle(one)).map((s) => [s.color, s.fontSize, s.outlineStyle]));
  assert.deepEqual(looks, [
    ['rgb(1, 2, 3)', '16px', 'none'],
    ['rgb(1, 2, 3)', '9px', 'solid'],
  ]);
});

test('the screenshot and the page of a failure do not depend on the secret', async () => {
  const body = `<style>* { caret-color: transparent; font-family: monospace !important }</style>
    <input id=key><p></p><x-echo></x-echo><iframe srcdoc="<p></p>"></iframe><script>
      const root = document.querySelector('x-echo').attachShadow({ mode: 'open' });
      key.oninput = () => {
        const [start, end] = [key.value.slice(0, 3), key.value.slice(3)];
        document.querySelector('p').replaceChildren(Object.assign(document.createElement('b'), { textContent: start }), end);
        root.textContent = frames[0].document.body.textContent = document.title = key.value;
        key.setAttribute('value', key.value);
      };
    </script>`;
  const steps = [
    ['fill', { text: '${key}', target: at('#key') }],
    ['assertText', { text: 'other', target: at('p') }, quick],
  ];
  const failWith = (key) => onPage(body, steps, { flow: { secrets: ['key'] }, variables: { key } });
  const [first, second] = [await failWith('k3y<&"one>'), await failWith('xyz<&"two>')];
  assert.ok(first.failure.png.equals(second.failure.png));
  assert.match(first.failure.html, /<template shadowrootmode="open">•••/);
  assert.equal(first.failure.html, second.failure.html);
  assert.doesNotMatch(JSON.stringify(first.events), /k3y/);
});

test('a page of another origin is not told the secrets', async () => {
  other.pages['/spy'] = `<p>Hello</p><script>
    const set = Map.prototype.set;
    Map.prototype.set = function (key, value) { if (value === 'k3y-one') fetch('/heard'); return set.call(this, key, value) };
  </script>`;
  const steps = [
    ['goto', { url: `${other.origin}/spy` }],
    ['assertText', { text: 'Bye', target: at('p') }, quick],
  ];
  await onPage('Home', steps, { flow: { secrets: ['key'] }, variables: { key: 'k3y-one' } });
  assert.deepEqual(
    other.requests.filter((path) => /spy|heard/.test(path)),
    ['/spy'],
  );
});
