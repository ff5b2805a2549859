// Pages before and after a change. The `t` attribute marks the target, and in the second page the element to be found.
// Each entry is [what it shows, before, after, options for resolve].

import * as purposes from './purposes.js';
import * as widgets from './widgets.js';

const each = (items, render) => items.map(render).join('');
const t = (isTarget) => (isTarget ? 't' : '');
const svg = (path) => `<svg viewBox="0 0 16 16"><path d="${path}"/></svg>`;
const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);

const table = (rows, target, action = (mark) => `<button class="del" ${mark}>Delete</button>`) =>
  `<h1>Records</h1><table><tbody>${each(rows, (row, index) => {
    const cells = row.split('|');
    return `<tr>${each(cells, (cell) => `<td>${cell}</td>`)}<td>${action(t(row === target), cells, index)}</td></tr>`;
  })}</tbody></table>`;
const orders = (numbers, target) =>
  table(
    numbers.map((number) => `Order ${number}`),
    `Order ${target}`,
  );
const numbered = (names, target) =>
  table(
    names.map((name, index) => `${index + 1}|${name}`),
    `${names.indexOf(target) + 1}|${target}`,
  );
const byIndex = (mark, _, index) =>
  `<button id="delete-${index}" data-testid="delete-${index}" ${mark}>Delete</button>`;
const labelled = (mark, [name]) => `<button aria-label="Delete ${name}" ${mark}>${svg('M1 1h9v9z')}</button>`;
const drawn = (path) => (mark) => `<button class="btn">Edit</button><button class="btn" ${mark}>${svg(path)}</button>`;
const sameTestId = (mark) => `<button data-testid="delete" ${mark}>Delete</button>`;
const byQuery = (mark, [name]) => `<a href="/edit?user=${name.length}" ${mark}>Edit</a>`;
const scripted = (mark) => `<a href="#delete" ${mark}>Delete</a>`;
const onlyFailed = (mark, cells) => (cells[1] === 'Failed' ? `<button ${mark}>Retry</button>` : '');

const cards = (titles, target, style = 'card') =>
  `<h1>Shop</h1><div>${each(titles, (title) => `<div class="${style}"><img alt=""><div class="${style}-body"><span>${title}</span><span>€9</span></div><button ${t(title === target)}>Add to cart</button></div>`)}</div>`;
const titled = (html) => html.replace(/<span>(\w+)<\/span>/, '<h3>$1</h3>');
const todos = (titles, target) =>
  `<h1>To do</h1><input type="checkbox" class="all"><ul>${each(titles, (title) => `<li><input type="checkbox" class="tick" ${t(title === target)}><label>${title}</label><button class="drop"></button></li>`)}</ul>`;
const virtualRows = (first, target) =>
  `<div class="viewport">${each(range(first, 12), (row, slot) => `<div class="line" data-slot="${slot}"><span>Item ${row}</span><button ${t(row === target)}>Open</button></div>`)}</div>`;
const virtualItems = (first, target) =>
  `<div class="viewport">${each(range(first, 12), (row) => `<div class="line" ${t(row === target)}>Row ${row}</div>`)}</div>`;
const calendar = (month, offset, target, style = 'day') =>
  `<div class="picker"><div class="head"><button>‹</button><span>${month}</span><button>›</button></div><table><tr>${each([...'MTWTFSS'], (day) => `<th>${day}</th>`)}</tr>${each(range(0, 5), (week) => `<tr>${each(range(week * 7 + 1 - offset, 7), (day) => `<td>${day > 0 && day < 31 ? `<button class="${style}" ${t(day === target)}>${day}</button>` : ''}</td>`)}</tr>`)}</table></div>`;
const pager = (pages, target) =>
  `<nav><ul>${each(pages, (page) => `<li><a href="#" ${t(page === target)}>${page}</a></li>`)}</ul></nav>`;
const wizard = (heading, mark = '') =>
  `<form><h2>${heading}</h2><input name="${heading.toLowerCase()}"><button type="button">Back</button><button ${mark}>Next</button></form>`;
const dialog = (title, mark = '', attributes = '') =>
  `<div role="dialog" ${attributes}><h2>${title}</h2><div><button>Cancel</button><button class="primary" ${mark}>OK</button></div></div>`;
const tools = (paths, target, style = 'tool') =>
  `<div class="bar">${each(paths, (path) => `<button class="${style}" ${t(path === target)}>${svg(`M${path} 1h5v5z`)}</button>`)}</div>`;
const stars = (count, target) =>
  `<p>Rate it</p><div>${each(range(1, count), (star) => `<button class="star" ${t(star === target)}>☆</button>`)}</div>`;
const flatForm = (labels, target, style = '') =>
  `<form>${each(labels, (label) => `${label}<br><input class="${style}" ${t(label === target)}><br>`)}</form>`;
const sections = (names, target, word = 'Save') =>
  each(
    names,
    (name) =>
      `<section><h2>${name}</h2><p>Change your settings.</p><button ${t(name === target)}>${word}</button></section>`,
  );
const flatSections = (names, target) =>
  each(names, (name) => `<h2>${name}</h2><button ${t(name === target)}>Edit</button>`);
const options = (names, target, role = 'role="option"') =>
  `<ul role="listbox">${each(names, (name, index) => `<li id="option-${index}" ${role} ${t(name === target)}>${name}</li>`)}</ul>`;
const widget = (title, mark = '') =>
  `<address-form><template shadowrootmode="open"><h3>${title}</h3><text-field><template shadowrootmode="open"><label>City <input ${mark}></label></template></text-field></template></address-form>`;
const slotted = (names, target) =>
  each(
    names,
    (name) =>
      `<fancy-button><template shadowrootmode="open"><button part="base" ${t(name === target)}><slot></slot></button></template>${name}</fancy-button>`,
  );
const steppers = (names, target, signs = ['−', '+']) =>
  each(
    names,
    (name) =>
      `<div class="item"><b>${name}</b><div>${each(signs, (sign) => `<button ${t(`${name}${sign}` === target)}>${sign}</button>`)}</div></div>`,
  );
const totals = (lines, target) =>
  `<h1>Cart</h1><dl>${each(lines, ([name, sum]) => `<dt>${name}</dt><dd ${t(name === target)}>${sum}</dd>`)}</dl>`;
const stock = (rows, target) =>
  `<table><thead><tr><th>Item<th>Stock<th>Sold</thead><tbody>${each(rows, ([item, left, sold]) => `<tr><td>${item}<td ${t(item === target)}>${left}<td>${sold}`)}</table>`;
const radios = (questions, target) =>
  each(
    questions,
    (question, index) =>
      `<div><p>${question}</p>${each(['Yes', 'No'], (answer) => `<label><input type="radio" name="q${index}" value="${answer}" ${t(question + answer === target)}> ${answer}</label>`)}</div>`,
  );
const comments = (authors, target) =>
  `<ul>${each(authors, (author) => `<li><b>${author}</b><p>Looks good</p><div><button ${t(author === target)}>Reply</button></div></li>`)}</ul>`;
const inputRows = (names, target) =>
  `<table>${each(names, (name) => `<tr><td><input value="${name}"></td><td><button ${t(name === target)}>Remove</button></td></tr>`)}</table>`;
const blind = { ignoreText: true };

/** The element is as it was recorded, though the page around it is not. */
export const UNCHANGED = [
  ['rows in another order', orders(range(1040, 10), 1042), orders(range(1040, 10).reverse(), 1042)],
  [
    'a row whose number in the list changed',
    numbered(['Ada', 'Grace', 'Mei'], 'Grace'),
    numbered(['Grace', 'Mei'], 'Grace'),
  ],
  [
    'a row whose time changed',
    table(['2 min ago|Ada', '5 min ago|Mei'], '5 min ago|Mei'),
    table(['9 min ago|Ada', '12 min ago|Mei'], '12 min ago|Mei'),
  ],
  ['the last row left', table(['Ada', 'Grace'], 'Ada'), table(['Ada'], 'Ada')],
  ['the last card left', cards(['Lamp', 'Desk'], 'Desk'), cards(['Desk'], 'Desk')],
  [
    'a row known by two cells',
    table(['Ada|lamp', 'Ada|desk', 'Mei|desk'], 'Ada|desk'),
    table(['Mei|desk', 'Ada|desk', 'Ada|lamp'], 'Ada|desk'),
  ],
  [
    'a row whose text is highlighted',
    table(['Ada Obi', 'Mei Tan'], 'Ada Obi'),
    table(['Mei Tan', '<mark>Ada</mark> Obi'], '<mark>Ada</mark> Obi'),
  ],
  ['a recycled row, scrolled a little', virtualRows(3195, 3200), virtualRows(3199, 3200)],
  [
    'a link below a new one',
    '<nav><a href="/a">Reports</a><a href="/b" t>Billing</a></nav>',
    '<nav><a href="/a">Reports</a><a href="/c">Team</a><a href="/b" t>Billing</a></nav>',
  ],
  [
    'other generated ids and classes',
    '<label for=":r1:">Email</label><input id=":r1:" class="css-1x9k2q" t>',
    '<label for=":r7:">Email</label><input id=":r7:" class="css-8h3m1z" t>',
  ],
  [
    'another counter in the id',
    '<div id="ember41"><input id="field-3" t></div>',
    '<div id="ember77"><input id="field-9" t></div>',
  ],
  [
    'another hover and focus state',
    `<div class="menu menu-open"><span class="item item--hover is-focused" t>${svg('M1 1h4')}</span></div>`,
    `<div class="menu"><span class="item" t>${svg('M1 1h4')}</span></div>`,
  ],
  ['a dialog that is still hidden', dialog('Leave?', 't'), dialog('Leave?', 't', 'style="display:none"')],
  [
    'portals in another order',
    dialog('Leave?', 't') + dialog('Delete?', '', 'hidden'),
    dialog('Delete?', '', 'hidden') + dialog('Leave?', 't'),
  ],
  [
    'identical popups in another order',
    `<div hidden>${options(['Yes'])}</div><div>${options(['Yes'], 'Yes')}</div>`,
    `<div>${options(['Yes'], 'Yes')}</div><div hidden>${options(['Yes'])}</div>`,
  ],
  [
    'a hidden copy that a closed dialog left behind',
    dialog('Leave?', 't'),
    dialog('Leave?', '', 'hidden') + dialog('Leave?', 't'),
  ],
  ['the third of five identical stars', stars(5, 3), `<p>Thanks</p>${stars(5, 3)}`],
  [
    'a count that changed beside a stable id',
    '<a id="cart" href="/cart" t>Cart (3)</a>',
    '<a id="cart" href="/cart" t>Cart (4)</a>',
  ],
  [
    'a link to a record with a new id',
    '<a href="/orders/8f3a91c2" t>View order</a>',
    '<a href="/orders/77b0e4d1" t>View order</a>',
  ],
  [
    'a component used twice, two shadow roots deep',
    widget('Billing') + widget('Delivery', 't'),
    widget('Delivery', 't') + widget('Billing'),
  ],
  ['a slotted label', slotted(['Save', 'Share'], 'Share'), slotted(['Share', 'Save'], 'Share')],
  [
    'a frame after a new one',
    '<iframe name="pay" t></iframe>',
    '<iframe name="ad"></iframe><iframe name="pay" t></iframe>',
  ],
  [
    'a hidden file input',
    '<button>Upload</button><input type="file" hidden t>',
    '<p>New</p><button>Upload</button><input type="file" hidden t>',
  ],
  [
    'an editor with other content',
    '<div contenteditable class="editor" t><p>One</p></div>',
    '<div contenteditable class="editor" t><h1>Two</h1><p>Three</p></div>',
  ],
  [
    'a scroll container that shows other rows',
    virtualRows(1).replace('>', ' t>'),
    virtualRows(500).replace('>', ' t>'),
  ],
  [
    'a total with another text',
    totals(
      [
        ['Items', 10],
        ['Total', 10],
      ],
      'Total',
    ),
    totals(
      [
        ['Items', 10],
        ['Total', 12],
      ],
      'Total',
    ),
    blind,
  ],
  [
    'a cell with another text, among cells with the old one',
    stock(
      [
        ['Lamp', 4, 4],
        ['Desk', 7, 4],
      ],
      'Lamp',
    ),
    stock(
      [
        ['Desk', 4, 4],
        ['Lamp', 3, 4],
      ],
      'Lamp',
    ),
    blind,
  ],
  [
    'a message with another text',
    '<p role="status" t>Saved</p><p>Saved</p>',
    '<p role="status" t>Could not save</p><p>Saved</p>',
    blind,
  ],
  ['a list item with another text', '<ul><li>Tea<li t>Milk<li>Rice</ul>', '<ul><li>Tea<li t>Salt<li>Milk</ul>', blind],
];

/** The element has changed, and should be recognised. */
export const CHANGED = [
  ...widgets.CHANGED,
  ...purposes.CHANGED,
  [
    'Save with another id, beside Save all',
    '<button id="save" t>Save</button><button id="all">Save all</button>',
    '<button id="all">Save all</button><button id="store" t>Save</button>',
  ],
  [
    'Save with another id and tag',
    '<button id="save" t>Save</button><button id="all">Save all</button>',
    '<button id="all">Save all</button><a href="#" t>Save</a><input placeholder="Save">',
  ],
  [
    'ids that were swapped',
    '<button id="first" t>Approve</button><button id="second">Comment</button>',
    '<button id="first">Comment</button><button id="second" t>Approve</button>',
  ],
  [
    'a row whose index is in its id',
    table(['Ada', 'Grace', 'Mei'], 'Grace', byIndex),
    table(['Grace', 'Mei'], 'Grace', byIndex),
  ],
  [
    'a table that became cards',
    table(['Lamp', 'Desk'], 'Desk', (mark) => `<button ${mark}>Add to cart</button>`),
    cards(['Desk', 'Lamp'], 'Desk'),
  ],
  [
    'a text button that became an icon',
    table(['Ada', 'Mei'], 'Mei'),
    table(['Mei', 'Ada'], 'Mei', (mark) => `<button title="Delete" ${mark}>${svg('M1 1h2')}</button>`),
  ],
  [
    'an icon that gained a name',
    '<div><button t><i class="fa fa-trash"></i></button><button><i class="fa fa-pen"></i></button></div>',
    `<div><button aria-label="Edit">${svg('M2 2h1')}</button><button aria-label="Delete" t>${svg('M1 1h2')}</button></div>`,
  ],
  ['nameless icons, restyled and in another order', tools([1, 2, 3], 2), tools([3, 1, 2], 2, 'action')],
  [
    'a day in a restyled calendar',
    calendar('May 2024', 2, 21),
    calendar('May 2024', 3, 21, 'cell').replace('<table', '<table class="month"').replaceAll('button', 'a'),
  ],
  [
    'an untied label that became tied',
    flatForm(['Name', 'City'], 'City'),
    '<form><label>City <input t></label><label>Name <input></label></form>',
  ],
  [
    'a label that became a placeholder',
    '<label>Email <input t></label><label>Name <input></label>',
    '<input placeholder="Name"><input placeholder="Email" t>',
  ],
  [
    'a select that became a combobox',
    '<label>Country <select t><option>Chile</select></label>',
    '<span id="c">Country</span><div role="combobox" aria-labelledby="c" t>Chile</div>',
  ],
  [
    'a section whose button was reworded',
    sections(['Profile', 'Password'], 'Password'),
    sections(['Password', 'Profile'], 'Password', 'Save changes'),
  ],
  [
    'options that lost their role',
    options(['Editor', 'Viewer'], 'Viewer'),
    options(['Admin', 'Viewer', 'Editor'], 'Viewer', 'class="choice" style="cursor: pointer"'),
  ],
  [
    'a translated link',
    '<nav><a href="/help">Help</a><a href="/cart" t>Cart</a></nav>',
    '<nav><a href="/help">Aide</a><a href="/cart" t>Panier</a></nav>',
  ],
  [
    'a count that changed',
    '<nav><button>Inbox</button><button t>Cart (3)</button></nav>',
    '<nav><button>Inbox</button><button t>Cart (12)</button></nav>',
  ],
  [
    'a synonym',
    '<header><a href="/">Home</a><button t>Sign in</button></header>',
    '<header><a href="/">Home</a><button t>Log in</button></header>',
  ],
  [
    'a banner under a new id',
    '<div id="error" role="alert" t>Payment failed</div>',
    '<div id="problem" role="alert" t>Payment failed</div>',
  ],
  [
    'a control that moved into a shadow root',
    '<button t>Share</button><button>Save</button>',
    slotted(['Save', 'Share'], 'Share'),
  ],
  [
    'a frame with another name',
    '<iframe name="pay" title="Card details" t></iframe>',
    '<iframe title="Advert"></iframe><iframe name="card" title="Card details" t></iframe>',
  ],
  [
    'a restyled total with another text',
    '<p>Items: <b class="n">10</b></p><p>Total: <b class="sum" t>10</b></p>',
    '<div>Items: <span>10</span></div><div>Total: <span t>12</span></div>',
    blind,
  ],
];

/** The element is gone, and something much like it is there. */
export const GONE = [
  ...widgets.GONE,
  ...purposes.GONE,
  ['Save, leaving Save all', '<button id="save" t>Save</button><button>Save all</button>', '<button>Save all</button>'],
  [
    'a button whose name says what it removes',
    `<div><button t aria-label="Remove: 'Tea'">Remove</button><button aria-label="Remove: 'Milk'">Remove</button></div>`,
    '<div><button aria-label="Remove: Milk">Remove</button></div>',
  ],
  [
    "the arrow of a tree's entry, leaving its neighbour's",
    '<div><div class="node"><i class="arrow icon-caret"></i><b>Tea</b></div><div class="node"><i t class="arrow icon-caret"></i><b>Milk</b></div></div>',
    '<div><div class="node"><i class="arrow icon-caret"></i><b>Tea</b></div><div class="node"><b>Milk</b></div></div>',
  ],
  ['Save, replaced by Save all', '<div><button t>Save</button></div>', '<div><button>Save all</button></div>'],
  ['Save, leaving a field of that name', '<button id="save" t>Save</button>', '<input id="save" placeholder="Save">'],
  [
    'Reset, leaving Submit',
    '<form><button type="reset" class="b" t>Reset</button><button class="b">Submit</button></form>',
    '<form><button class="b">Submit</button></form>',
  ],
  [
    'a button that kept its id and took the opposite verb',
    '<button id="toggle" t>Subscribe</button>',
    '<button id="toggle">Unsubscribe</button>',
  ],
  [
    'a button that kept its id and became destructive',
    '<button id="go" t>Archive project</button>',
    '<button id="go">Delete project</button>',
  ],
  [
    'a button for another thing',
    '<div><button class="b" t>Delete comment</button></div>',
    '<div><button class="b">Delete account</button></div>',
  ],
  [
    'an error banner, with a success banner in its place',
    '<div class="banner error" role="alert" t>Payment failed</div>',
    '<div class="banner success" role="alert">Payment received</div>',
  ],
  [
    'the real button, while a look-alike is there',
    sections(['Profile', 'Password'], 'Password'),
    sections(['Profile']),
  ],
  [
    'a button under a bare heading',
    flatSections(['Name', 'Address', 'Phone'], 'Address'),
    flatSections(['Name', 'Phone']),
  ],
  [
    'one of twenty sections',
    sections(
      [...'abcdefghijklmnopqrst'].map((x) => `Part ${x}`),
      'Part c',
    ),
    sections(['Part t']),
  ],
  ['an order', orders(range(1040, 10), 1042), orders([1040, 1041, ...range(1043, 7)])],
  ['an order, with a new one in its place', orders([1040, 1041], 1041), orders([1040, 1077])],
  ['an order, leaving one that is new', orders([1040, 1041], 1041), orders([2000])],
  ['the only row, with another in its place', table(['Ada'], 'Ada'), table(['Grace'])],
  [
    'a row whose index is in its id',
    table(['Ada', 'Grace', 'Mei'], 'Grace', byIndex),
    table(['Ada', 'Mei'], '', byIndex),
  ],
  ['the only row, with the same test id', table(['Ada'], 'Ada', sameTestId), table(['Grace'], '', sameTestId)],
  ['a row named in the label', table(['Ada', 'Grace'], 'Ada', labelled), table(['Linus'], '', labelled)],
  ['a row named in the query', table(['Ada', 'Grace'], 'Ada', byQuery), table(['Grace'], '', byQuery)],
  ['the only row, with a scripted link', table(['Ada'], 'Ada', scripted), table(['Grace'], '', scripted)],
  [
    'a button that only one row had',
    table(['Ada|Failed', 'Mei|Done'], 'Ada|Failed', onlyFailed),
    table(['Ada|Done', 'Mei|Failed'], '', onlyFailed),
  ],
  [
    'a row known by two cells',
    table(['Ada|lamp', 'Ada|desk', 'Mei|desk'], 'Ada|desk'),
    table(['Ada|lamp', 'Mei|desk']),
  ],
  [
    'a row with the same status in front',
    table(['Open|Ada', 'Done|Mei'], 'Open|Ada'),
    table(['Open|Linus', 'Done|Mei']),
  ],
  ['a row of fields', inputRows(['Ada', 'Grace', 'Mei'], 'Grace'), inputRows(['Ada', 'Mei'])],
  ['a task, leaving a longer one', todos(['Buy milk', 'Pay rent'], 'Buy milk'), todos(['Buy milk powder', 'Pay rent'])],
  ['the only task, leaving the box for all', todos(['Buy milk'], 'Buy milk'), todos([])],
  ['a card', cards(['Lamp', 'Desk', 'Rug'], 'Desk'), cards(['Lamp', 'Rug'])],
  [
    'the only card, with another in its place',
    titled(cards(['Lamp'], 'Lamp')),
    titled(cards(['Desk']).replace('€9', '€70')),
  ],
  [
    "a card's button, while the card stays",
    cards(['Lamp', 'Desk'], 'Lamp'),
    cards(['Lamp', 'Sofa']).replace(/<button.*?button>/, ''),
  ],
  ['a comment', comments(['Ada', 'Mei'], 'Mei'), comments(['Ada', 'Omar'])],
  ['a row that a toast still names', table(['Ada', 'Mei'], 'Ada'), `${table(['Mei'])}<p>Deleted <b>Ada</b></p>`],
  ['a recycled row', virtualRows(3195, 3200), virtualRows(1)],
  ['a recycled item', virtualItems(3195, 3200), virtualItems(4195)],
  ['a day, when another month shows', calendar('May 2024', 2, 21), calendar('June 2024', 5)],
  ['a day, when another year shows', calendar('May 2024', 2, 21), calendar('May 2025', 3)],
  ['a page number', pager([1, 2, 3], 3), pager([1, 2, 4])],
  ['a page number, leaving a longer one', pager([1, 2], 2), pager([20, 21])],
  ["a wizard's Next, on the step before", wizard('Payment', 't'), wizard('Delivery')],
  ["a dialog's OK, when another dialog shows", dialog('Save the draft?', 't'), dialog('Delete the account?')],
  ['a nameless icon', tools([1, 2, 3], 2), tools([1, 3])],
  ['a nameless icon, with a new one in its place', tools([1, 2, 3], 2), tools([1, 7, 3])],
  [
    "a row's nameless icon, with another in its place in every row",
    table(['Globex', 'Initech'], 'Initech', drawn('M0 0L12 12M12 0L0 12')),
    table(['Globex', 'Initech'], undefined, drawn('M0 0h12v9H0z')),
  ],
  ['one of five identical stars', stars(5, 3), stars(4)],
  ['a field with an untied label', flatForm(['Name', 'City', 'Town'], 'City'), flatForm(['Name', 'Town'])],
  [
    'a field with an untied label, with a new one in its place',
    flatForm(['Name', 'City'], 'City'),
    flatForm(['Name', 'Coupon']),
  ],
  [
    'Password, leaving its confirmation',
    '<label>Password <input type="password" t></label><label>Confirm password <input type="password"></label>',
    '<label>Confirm password <input type="password"></label>',
  ],
  [
    'First name, with Last name in its place',
    '<label>First name <input t></label>',
    '<label>Last name <input></label>',
  ],
  [
    'Billing address, with Shipping address in its place',
    '<label>Billing address <input class="f" t></label>',
    '<label>Shipping address <input class="f"></label>',
  ],
  ['an option', options(['Chile', 'China', 'Chad'], 'China'), options(['Chile', 'Chad'])],
  [
    'an option, with a similar one in its place',
    options(['New York', 'Boston'], 'New York'),
    options(['New Jersey', 'Boston']),
  ],
  [
    'an option, with a longer one in its place',
    options(['Guinea', 'Ghana'], 'Guinea'),
    options(['Guinea-Bissau', 'Ghana']),
  ],
  ['a name, with a longer one in its place', options(['Ann', 'Mark'], 'Mark'), options(['Ann', 'Marko'])],
  ['a size', options(['16 GB', '32 GB'], '32 GB'), options(['16 GB', '64 GB'])],
  ['a language', options(['C++', 'Go'], 'C++'), options(['C#', 'Go'])],
  ['a plus, leaving the minus', steppers(['Tea', 'Rice'], 'Tea+'), steppers(['Tea', 'Rice'], '', ['−'])],
  ['a question', radios(['Do you smoke?', 'Do you drive?'], 'Do you smoke?Yes'), radios(['Do you drive?'])],
  [
    'a Japanese Save, with Delete in its place',
    '<div><button t>設定を保存</button></div>',
    '<div><button>設定を削除</button></div>',
  ],
  [
    'a German On, with Off in its place',
    '<div><button t>Konto aktivieren</button></div>',
    '<div><button>Konto deaktivieren</button></div>',
  ],
  ['one instance of a component', widget('Billing') + widget('Delivery', 't'), widget('Billing')],
  ['a frame', '<iframe name="pay" t></iframe>', '<iframe name="ad"></iframe>'],
  [
    'a button, leaving a heading with its text',
    '<h1>Sign in</h1><form><input><button t>Sign in</button></form>',
    '<h1>Sign in</h1><form><input></form>',
  ],
  [
    'a button, with a message in its place',
    '<div><button t>Place order</button></div>',
    '<div><p>You cannot place an order now</p></div>',
  ],
  [
    'a total, leaving a line with its text',
    totals(
      [
        ['Items', 10],
        ['Total', 10],
      ],
      'Total',
    ),
    totals([['Items', 10]]),
    blind,
  ],
  [
    'a cell, leaving one with its text',
    stock(
      [
        ['Lamp', 4, 1],
        ['Desk', 4, 1],
      ],
      'Lamp',
    ),
    stock([['Desk', 4, 1]]),
    blind,
  ],
];

/** Records the target of one page, shows the other, and gives the fingerprint and the element to be found. */
export function play(app, before, after, record) {
  const take = (root) => {
    for (const element of root.querySelectorAll('*')) {
      const target = element.hasAttribute('t') ? element : element.shadowRoot && take(element.shadowRoot);
      target?.removeAttribute('t');
      if (target) return target;
    }
  };
  const recorded = JSON.parse(JSON.stringify(record(take(app.show(before)))));
  return { recorded, element: take(app.show(after)) };
}
