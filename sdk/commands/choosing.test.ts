// Choosing in lists that the app draws.
import { assert } from '@open-wc/testing';
import { failureOf, withTimeout } from '../../test/support/flows.mjs';
import { APP_URL, appTest } from '../../test/support/frame-app.js';

const options = (...labels) => labels.map((label) => `<li role=option>${label}</li>`).join('');
const TAKE = `const option = event.target.closest('li'); log(option.textContent); box.textContent = option.textContent; hidden = true; box.ariaExpanded = false`;
const box = (more = 'onclick') =>
  `<div id=box role=combobox tabindex=0 aria-label=Size ${more}="list.hidden = !list.hidden; ariaExpanded = !list.hidden">None</div>`;
const list = (items, take = TAKE) => `<ul id=list role=listbox hidden onclick="${take}">${items}</ul>`;
const OTHER = `<ul role=listbox onclick="log('other')">${options('Small', 'Large')}</ul>`;

async function choose(app, markup, ...names) {
  app.deploy(markup);
  const steps = [
    { id: 'open', command: 'goto', args: { url: APP_URL } },
    { id: 'choose', command: 'select', args: { options: names, target: await app.target('#box') } },
  ];
  const flow = { format: 1, id: 'flow', name: 'Flow', secrets: [], steps };
  return { green: async () => (await app.replayGreen(flow)).logged, red: () => app.replay(withTimeout(flow)) };
}

function chooses(title, markup, names, logged) {
  appTest(title, markup, async (app) => assert.deepEqual(await (await choose(app, markup, ...names)).green(), logged));
}

function refuses(title, markup, names, why, logged = []) {
  appTest(title, markup, async (app) => {
    const result = await (await choose(app, markup, ...names)).red();
    assert.match(failureOf(result.run).why, why);
    assert.deepEqual(result.logged, logged);
  });
}

chooses(
  'takes the option of its own list, not the same in another',
  OTHER + `<div>${box()}</div>` + list(options('Small', 'Large')),
  ['Large'],
  ['Large'],
);

refuses(
  'does not take an option that only another list has',
  OTHER + `<div>${box()}</div>` + list(options('Small')),
  ['Large'],
  /no enabled option 'Large'\. It offers 'Small'\./,
);

refuses(
  'does not guess between two options of one name',
  box() + list(options('Large', 'Large')),
  ['Large'],
  /has 2 options/,
);

refuses(
  'does not take a longer choice for the one that it pressed',
  box() + list(options('Large', 'Extra Large'), `${TAKE}; box.textContent = 'Extra Large'`),
  ['Large'],
  /does not show that choice/,
  ['Large'],
);

chooses(
  'leaves a list open that is open',
  box() + list(options('Large')) + '<script>box.click()</script>',
  ['Large'],
  ['Large'],
);

chooses(
  'opens a list that only the keyboard opens, and goes by the value',
  box('onkeydown') + list('<li role=option data-value=l>Large</li>'),
  ['l'],
  ['Large'],
);

chooses(
  'types into a box whose options come as one types',
  `<input id=box role=combobox aria-label=City aria-autocomplete=list aria-controls=list
    oninput="window.list.innerHTML = value.length > 2 ? '<li role=option>' + value + ' East<li role=option>' + value : ''; window.list.hidden = false">` +
    list('', 'log(box.value = event.target.textContent); hidden = true'),
  ['Oslo'],
  ['Oslo'],
);

chooses(
  'scrolls a list that draws only the rows in view, and gives them no role',
  `${box()}<div id=list hidden style="position: absolute; height: 100px; width: 200px; overflow: auto" onscroll="draw()" onclick="${TAKE}"><ul id=rows style="height: 1000px; margin: 0"></ul></div>
  <script>(draw = () => (rows.innerHTML = [0, 1, 2, 3, 4].map((at) => Math.min(49, at + Math.floor(list.scrollTop / 20)))
    .map((row) => '<li style="position: absolute; height: 20px; top: ' + row * 20 + 'px">Row ' + row).join('')))()</script>`,
  ['Row 31'],
  ['Row 31'],
);

chooses(
  'adds to a list of several choices, and does not press a chosen one again',
  `<ul id=box role=listbox aria-label=Tags aria-multiselectable=true onclick="log(event.target.textContent); event.target.ariaSelected = event.target.ariaSelected !== 'true'">
    <li role=option aria-selected=true>Red</li>${options('Green', 'Blue')}</ul>`,
  ['Red', 'Blue'],
  ['Blue'],
);

chooses(
  'takes a suggestion of the browser',
  '<input id=box aria-label=City list=all onchange="log(value)"><datalist id=all><option>Oslo<option>Rome</datalist>',
  ['Rome'],
  ['Rome'],
);
