// Scenarios in which a control stays in its place and its wording, or its card, changes. See scenarios.js.

const page = (control, heading = 'Overview') =>
  `<h1>${heading}</h1><p>All in one place</p><div>${control}</div><p>Need help?</p>`;
const button = (text, attributes = '') => `<button ${attributes}>${text}</button>`;

/** `mark` is `t` where the new wording is still the same control's. */
const reworded = (mark, before, after, attributes = '', heading = undefined) => [
  `"${before}" that reads "${after}" now${attributes && `, with ${attributes}`}${heading ? `, under ${heading}` : ''}`,
  page(button(before, `${attributes} t`), heading),
  page(button(after, `${attributes} ${mark}`), heading),
];
const relabelled = (mark, before, after, attributes, attributesNow = attributes) => [
  `the field "${before}" that reads "${after}" now, with ${attributesNow}`,
  page(`<label>${before} <input ${attributes} t></label>`),
  page(`<label>${after} <input ${attributesNow} ${mark}></label>`),
];

const CARDS = {
  'called a card': (title, mark) => `<div class="card"><span>${title}</span>${button('Choose', mark)}</div>`,
  'with a picture and a price': (title, mark) =>
    `<div><img alt=""><div><span>${title}</span><span>€9</span></div>${button('Add to cart', mark)}</div>`,
  'in a list, with a test id': (title, mark) =>
    `<div class="results"><div><b>${title}</b><p>In stock</p><div>${button('Open', `data-testid="open" ${mark}`)}</div></div></div>`,
};
const eachCard = (entry) => Object.entries(CARDS).map(([sort, card]) => entry(sort, (...args) => page(card(...args))));
const offer = (price, mark) => `<ul><li><b>Lamp</b>${button(`Buy for ${price}`, mark)}</li></ul>`;
const payment = (reference, sum, mark, attributes = '') =>
  `<table><tr><td>Ada<td>${reference}<td>${sum}.00<td>${button(`Refund €${sum}`, `${attributes} ${mark}`)}</table>`;
const panel = (text, mark) => page(`<div class="card"><p>${text}</p>${button('Get started', mark)}</div>`);

export const CHANGED = [
  reworded('t', 'Pay €1,000', 'Pay 1.000,00 €'),

  reworded('t', 'Download', 'Download invoice', '', 'Invoices'),
  reworded('t', 'Download', 'Download file'),
  reworded('t', 'Save', 'Save changes'),

  reworded('t', 'Delete comment', 'Remove this comment', 'id="primary"'),

  ...eachCard((sort, card) => [
    `the only card, ${sort}, restyled`,
    card('Lamp', 't'),
    card('Lamp', 'class="new" t').replace(/<button.*button>/, '<footer>$&</footer>'),
  ]),
  ['a panel whose sentence was reworded', panel('Try it for free.', 't'), panel('No card is needed.', 't')],
];

/** The same control, but only a person can know that. */
export const REWORDED = [
  reworded('t', 'Pay €10', 'Pay now'),
  reworded('t', 'Pay €10', 'Pay €12', 'id="pay"'),
  ["a row's button with another price", offer('€9', 't'), offer('€12', 't')],
  ['a payment whose sum was corrected', payment('Invoice 1042', 120, 't'), payment('Invoice 1042', 450, 't')],
  reworded('t', 'Download', 'Download invoice', 'id="download"'),
  reworded('t', 'Delete', 'Delete permanently'),
  reworded('t', 'Next', 'Next month'),
  reworded('t', 'Save draft', 'Keep for later', 'id="save-draft"'),
  reworded('t', 'Save', 'Continue', 'id="primary"'),
  reworded('t', 'Place order', 'Pay now', 'id="primary"'),
  reworded('t', 'Create account', 'Sign up', 'id="primary"'),
  reworded('t', 'Orders', 'Order history'),
  reworded('t', 'Export', 'Download CSV', 'id="primary"'),
  reworded('t', 'Add to cart', 'I want it', 'data-testid="add-to-cart"'),
  reworded('t', 'Ada', 'Grace', 'id="account"'),
  relabelled('t', 'Town', 'Where do you live?', 'id="town"'),
  relabelled('t', 'Search', 'What do you need?', 'name="q"'),
  relabelled('t', 'Standard', 'Regular', 'type="radio" name="speed" value="a"'),
  [
    'a button whose id says nothing, on a translated page',
    page(button('Save draft', 'id="primary" t')),
    `<h1>Übersicht</h1><p>Alles an einem Ort</p><div>${button('Entwurf speichern', 'id="primary" t')}</div><p>Fragen?</p>`,
  ],
  reworded('t', 'Submit', 'Save'),
  reworded('t', 'Checkout', 'Proceed to checkout'),
  reworded('t', 'Send', '送信', 'data-testid="send"'),
  relabelled('t', 'Town', 'Ort', 'name="town"'),
];

export const GONE = [
  reworded('', 'Pay €10', 'Pay €1000'),
  reworded('', 'Pay €10', 'Pay €10.50', 'class="pay"'),
  reworded('', '10,00 EUR spenden', '100,00 EUR spenden'),
  ...['', 'data-testid="refund"'].map((attributes) => [
    `a payment, leaving another of the same customer${attributes && ', with a test id'}`,
    payment('Invoice 1042', 10, 't', attributes),
    payment('Invoice 1077', 1000, '', attributes),
  ]),
  [
    'a priced button that is known by its class, leaving one with another price',
    page(`<div class="pay" onclick="" role="button" t>Pay €10</div>`) + button('Pay €10', 'hidden'),
    page(`<div class="pay" onclick="" role="button">Pay €99</div>`),
  ],

  reworded('', 'Download', 'Download invoice'),
  reworded('', 'Delete', 'Delete account', '', 'Comments'),
  reworded('', 'Save', 'Save draft'),

  reworded('', 'Save draft', 'Delete account', 'id="save"'),
  reworded('', 'Save draft', 'Publish post', 'id="save"'),
  reworded('', 'Save draft', 'Send draft', 'id="primary"'),
  reworded('', 'Cancel', 'Delete account', 'id="secondary"'),
  reworded('', 'Delete comment', 'Delete account', 'data-testid="delete-comment"'),
  reworded('', 'Delete comment', 'Delete account', 'id="primary"', 'Account'),
  reworded('', 'Save draft', 'Terminate contract', 'id="primary"'),
  reworded('', 'Details', 'Pay now', 'id="primary"'),
  relabelled('', 'Email', 'Coupon', 'id="first"'),
  relabelled('', 'Gift wrap', 'Join the newsletter', 'type="checkbox" id="option"'),
  relabelled('', 'Standard', 'Express', 'type="radio" name="speed" value="a"', 'type="radio" name="speed" value="b"'),

  ...eachCard((sort, card) => [
    `the only card, ${sort}, with another in its place`,
    card('Lamp', 't'),
    card('Desk', ''),
  ]),
];
