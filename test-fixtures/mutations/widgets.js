// More scenarios in the form of scenarios.js: widgets that repeat, and wording at the edge of meaning the same.

const each = (items, render) => items.map(render).join('');
const t = (isTarget) => (isTarget ? 't' : '');
const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);

const grid = (names, target) =>
  `<div role="grid">${each(names, (name) => `<div role="row"><div role="gridcell"><input type="checkbox" aria-label="Select row" ${t(name === target)}></div><div role="gridcell">${name}</div></div>`)}</div>`;
const utilityRows = (names, target) =>
  each(
    names,
    (name) =>
      `<div class="flex gap-2"><div class="w-8"><span>${name}</span></div><div class="w-8"><button class="p-2" ${t(name === target)}>…</button></div></div>`,
  );
const board = (columns, target) =>
  each(
    Object.entries(columns),
    ([column, tasks]) =>
      `<div class="column"><h2>${column}</h2><div>${each(tasks, (task) => `<div class="task"><p>${task}</p><button ${t(task === target)}>Open</button></div>`)}</div><button ${t(column === target)}>Add card</button></div>`,
  );
const tree = (folders, target) =>
  `<ul role="tree">${each(Object.entries(folders), ([folder, file]) => `<li role="treeitem"><span>${folder}</span><ul role="group"><li role="treeitem"><span ${t(folder === target)}>${file}</span></li></ul></li>`)}</ul>`;
const rows = (names, target) =>
  `<table>${each(names, (name) => `<tr><td>${name}<td><button ${t(name === target)}>Remove</button>`)}</table>`;
const groups = (admins, guests, target) => `<h2>Admins</h2>${rows(admins)}<h2>Guests</h2>${rows(guests, target)}`;
const plans = (names, target) =>
  `<table><tr>${each(names, (name) => `<th>${name}`)}<tr>${each(names, (name) => `<td><button ${t(name === target)}>Choose</button>`)}</table>`;
const matrix = (people, rights, target) =>
  `<table><thead><tr><th>${each(rights, (right) => `<th>${right}`)}</thead>${each(people, (person) => `<tr><th scope="row">${person}${each(rights, (right) => `<td><input type="checkbox" ${t(`${person} ${right}` === target)}>`)}`)}</table>`;
const tags = (names, target) =>
  each(names, (name) => `<span class="tag">${name}<button ${t(name === target)}>×</button></span>`);
const buttons = (names, target) => each(names, (name) => `<button ${t(name === target)}>${name}</button>`);
const digits = (count, target, style = '') =>
  `<p>Code</p><div>${each(range(0, count), (index) => `<input class="${style}" ${t(index === target)}>`)}</div>`;
const passengers = (numbers, target) =>
  each(
    numbers,
    (number, index) =>
      `<fieldset><legend>Passenger ${number}</legend><label>Name <input name="p[${index}].name" ${t(number === target)}></label></fieldset>`,
  );
const thumbnails = (names, target) =>
  each(
    names,
    (name) =>
      `<div class="thumb"><img src="about:blank#/${name}.jpg"><button ${t(name === target)}>Delete</button></div>`,
  );
const flatGrid = (names, target) =>
  each(names, (name) => `<span>${name}</span><button ${t(name === target)}>Edit</button>`);
const form = (wording, attributes = '') =>
  `<form><h1>Account</h1><input name="a"><button class="btn" ${attributes}>${wording}</button></form>`;
const items = range(1, 700).map((number) => `Item ${number}`);
const address = (number) => `東京都千代田区丸の内一丁目九番${number}号`;
const pairs = (list) => list.split(', ').map((pair) => pair.split(' > '));

export const CHANGED = [
  ['a sorted grid', grid(['Ada', 'Mei', 'Omar'], 'Mei'), grid(['Omar', 'Ada', 'Mei'], 'Mei')],
  ['sorted rows with utility classes only', utilityRows(['Ada', 'Mei'], 'Mei'), utilityRows(['Mei', 'Ada'], 'Mei')],
  [
    'a task in another column',
    board({ Todo: ['Plan', 'Fix'], Done: ['Ship'] }, 'Fix'),
    board({ Todo: ['Plan'], Done: ['Ship', 'Fix'] }, 'Fix'),
  ],
  [
    'a column with other tasks',
    board({ Todo: ['Plan'], Done: ['Ship'] }, 'Done'),
    board({ Done: ['Test'], Todo: ['Ship'] }, 'Done'),
  ],
  [
    'a file in one of two folders',
    tree({ src: 'index.js', test: 'index.js' }, 'test'),
    tree({ test: 'index.js', src: 'index.js' }, 'test'),
  ],
  ['a name in one of two tables', groups(['Ada', 'Mei'], ['Ada', 'Bo'], 'Ada'), groups(['Ada'], ['Bo', 'Ada'], 'Ada')],
  ['a column that moved', plans(['Free', 'Pro', 'Team'], 'Pro'), plans(['Pro', 'Team', 'Free'], 'Pro')],
  [
    'a cell whose row and column moved',
    matrix(['Ada', 'Mei'], ['Read', 'Write'], 'Mei Write'),
    matrix(['Mei', 'Ada'], ['Write', 'Own', 'Read'], 'Mei Write'),
  ],
  ['a tag among new ones', tags(['red', 'blue'], 'blue'), tags(['blue', 'green', 'red'], 'blue')],
  ['a restyled digit of a code', digits(6, 3), digits(6, 3, 'digit')],
  ['a thumbnail known by its file', thumbnails(['cat', 'dog', 'owl'], 'dog'), thumbnails(['dog', 'owl', 'cat'], 'dog')],
  ['a row without a wrapper', flatGrid(['Ada', 'Mei', 'Bo'], 'Mei'), flatGrid(['Mei', 'Bo', 'Ada'], 'Mei')],
  [
    "a drop-down's text that became the value of a field",
    '<p>Sound <span t class="select">Bells</span></p>',
    '<p><label>Sound <input t readonly value="Bells"></label></p>',
  ],
  ['a row of a long table', rows(items, 'Item 650'), rows(items.toReversed(), 'Item 650')],
  ...pairs(
    'Submit > Send, Create account > Create my account, Sign up > Register, Add to cart > Add to bag, ' +
      'Checkout > Check out, Submit order > Place order, Continue > Next, Colour > Color',
  ).map(([before, now]) => [`"${before}" as "${now}"`, form(before, 't'), form(now, 't')]),
];

export const GONE = [
  ['a row of a grid', grid(['Ada', 'Mei', 'Omar'], 'Mei'), grid(['Ada', 'Omar'])],
  ['a row with utility classes only', utilityRows(['Ada', 'Mei'], 'Mei'), utilityRows(['Zed'])],
  ['a column, whose task moved', board({ Todo: ['Plan'], Done: ['Ship'] }, 'Done'), board({ Todo: ['Ship'] })],
  ["a column's only task", board({ Todo: ['Fix'], Done: ['Ship'] }, 'Fix'), board({ Todo: ['Plan'], Done: ['Ship'] })],
  [
    'a file in one of two folders',
    tree({ src: 'index.js', test: 'index.js' }, 'test'),
    tree({ src: 'index.js', test: 'a.js' }),
  ],
  ['a name in one of two tables', groups(['Ada', 'Mei'], ['Ada', 'Bo'], 'Ada'), groups(['Ada', 'Mei'], ['Bo'])],
  ['a column, with a new one in its place', plans(['Free', 'Pro', 'Team'], 'Pro'), plans(['Free', 'Max', 'Team'])],
  ["a cell's column", matrix(['Ada', 'Mei'], ['Read', 'Write'], 'Mei Write'), matrix(['Ada', 'Mei'], ['Read', 'Own'])],
  ['the only tag', tags(['red'], 'red'), tags(['green'])],
  ['a score, leaving its reverse', buttons(['1-2', '5-6'], '1-2'), buttons(['2-1', '5-6'])],
  ['a morning slot', buttons(['9:00 AM', '10:00 AM'], '9:00 AM'), buttons(['9:00 PM', '10:00 PM'])],
  ['the only time slot', rows(['10:30'], '10:30'), rows(['11:30'])],
  ['the last digit of a code', digits(6, 5), digits(4)],
  ['the second passenger', passengers([1, 2], 2), passengers([1, 3])],
  ['a thumbnail', thumbnails(['cat', 'dog', 'owl'], 'dog'), thumbnails(['cat', 'owl', 'emu'])],
  ['a Japanese name, leaving a longer one', rows(['田中', '佐藤'], '田中'), rows(['田中太郎', '佐藤'])],
  ['a Hindi name, leaving one without its last vowel', rows(['कमल', 'कमला'], 'कमला'), rows(['कमल'])],
  ['a long text, leaving one with another end', rows([address('一'), 'x'], address('一')), rows([address('二'), 'x'])],
  ['a row without a wrapper', flatGrid(['Ada', 'Mei', 'Bo'], 'Mei'), flatGrid(['Ada', 'Zed', 'Bo'])],
  ['a row of a long table', rows(items, 'Item 650'), rows(items.toSpliced(649, 1))],
  ...pairs(
    "Save > Save and close, Save > Save as, Save > Don't save, Accept all > Reject all, Reply > Reply all, " +
      'Follow > Following, Sign in > Sign in with a passkey, Move up > Move down, Publish > Publish later, Edit > Editor',
  ).map(([before, now]) => [`"${before}", with "${now}" in its place`, form(before, 't'), form(now)]),
  ...pairs(
    'Enable > Disable, Approve > Reject, Add > Remove, Join > Leave, Upgrade > Downgrade, Complete > Incomplete, ' +
      'Save > Print, Speichern > Löschen, Oui > Non, Allow > Block',
  ).map(([before, now]) => [
    `"${before}", with "${now}" under its id`,
    form(before, 'id="go" t'),
    form(now, 'id="go"'),
  ]),
];
