// The shop after its redesign: generated ids and classes, other tags and wrappers, a side bar, another order of
// products and some new wording. Field names and link addresses stay, as they mostly do in real redesigns.
import { money, PRODUCTS } from '../catalogue.js';
import { h } from '../h.js';

export const words = {
  email: 'Email address',
  search: 'Search all products',
  checkout: 'Go to checkout',
  street: 'Street address',
  gift: 'Gift-wrap it',
  review: 'Review your order',
  place: 'Place your order',
  keepShopping: 'Continue shopping',
};

/** What a CSS-in-JS build would emit. restyled.css names each in a comment. */
const css = {
  app: 'css-1x9f2kq',
  sidebar: 'css-7hd03mz',
  brand: 'css-q81vn4e',
  account: 'css-0pl5w7c',
  toast: 'css-k2r86yb',
  heading: 'css-m4t1z9d',
  search: 'css-9wq3e5h',
  primary: 'css-b6n27xs',
  quiet: 'css-3jv8c0u',
  field: 'css-z5g41ra',
  choice: 'css-e7y90fp',
  group: 'css-2uk6d8w',
  panel: 'css-h03s5lj',
  columns: 'css-6ca9m1t',
  notice: 'css-w8i27ov',
  picture: 'css-f1b64qn',
  list: 'css-5rz0h3g',
  row: 'css-t9e38dk',
  text: 'css-8ml2x6y',
  price: 'css-n7o15vi',
  summary: 'css-4sd7p2b',
  actions: 'css-y3f09jc',
  signIn: 'css-c5w82ue',
  pictures: 'css-1gq4k7x',
  receipt: 'css-r6a53nh',
};

let ids = 0;
const nextId = () => `:r${(ids++).toString(36)}:`;
const box = (name, ...content) => h('div', { class: css[name] }, ...content);
const brand = () => box('brand', 'kiln', h('i', null, '&'), 'kettle');

function picture({ id, tint }) {
  const frame = box('picture', h('img', { src: `art/${id}.svg`, alt: '', width: 240, height: 180 }));
  frame.style.background = tint;
  return frame;
}

export const button = (label, attributes, kind = 'primary') =>
  h('button', { type: 'button', class: css[kind], ...attributes }, h('span', null, label));

export const link = (label, href) => h('a', { class: css.primary, href }, h('span', null, label));

export function field(label, control) {
  control.id = nextId();
  return box('field', h('div', null, h('label', { for: control.id }, label)), h('div', null, control));
}

export function choice(label, note, input) {
  const [labelId, noteId] = [nextId(), nextId()];
  input.setAttribute('aria-labelledby', labelId);
  input.setAttribute('aria-describedby', noteId);
  return h(
    'label',
    { class: css.choice },
    h('span', { class: css.text }, h('b', { id: labelId }, label), h('span', { id: noteId }, note)),
    input,
  );
}

export const group = (title, controls) =>
  h(
    'section',
    { class: css.group, role: 'group', 'aria-label': title },
    h('h2', null, title),
    h('div', null, controls),
  );

export const panel = (...content) => box('panel', content);

export const columns = (main, side) => box('columns', h('div', null, main), h('div', null, side));

export const notice = (text, action) => box('notice', h('span', null, text), action);

export const heading = (title, lead, tools) =>
  h('header', { class: css.heading }, h('h1', null, title), h('span', null, lead), tools);

export function search(input) {
  input.id = nextId();
  return h('search', { class: css.search }, h('div', null, input));
}

export function shell({ email, count, status, current, onSignOut, content }) {
  const item = (href, ...label) => h('li', null, h('a', { href, 'aria-current': current(href) }, label));
  status.className = css.toast;
  return box(
    'app',
    box(
      'sidebar',
      brand(),
      h(
        'nav',
        { 'aria-label': 'Main' },
        h(
          'ul',
          null,
          item('products.html', h('span', null, 'Shop')),
          item('cart.html', h('span', null, 'Cart'), ' ', h('b', null, count)),
        ),
      ),
      box('account', h('span', null, email), button('Sign out', { onclick: onSignOut }, 'quiet')),
    ),
    h('main', null, h('div', null, content)),
    status,
  );
}

export const signIn = ({ fields, hint, onSubmit }) =>
  h(
    'main',
    { class: css.signIn },
    brand(),
    h(
      'section',
      null,
      box(
        'pictures',
        [1, 3, 6, 7].map((index) => picture(PRODUCTS[index])),
      ),
      h('h1', null, 'Welcome back'),
      h('form', { onsubmit: onSubmit }, fields, box('actions', button('Sign in now', { type: 'submit' }))),
      h('footer', null, hint),
    ),
  );

export const productList = (products, onAdd) =>
  box(
    'list',
    products
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
      .map((product) =>
        h(
          'article',
          { class: css.row },
          picture(product),
          box('text', h('h2', null, product.name), h('span', null, product.note), box('price', money(product.price))),
          box('actions', button('Add to cart', { onclick: () => onAdd(product) })),
        ),
      ),
  );

export const cartRow = ({ product, picker, price, onRemove }) =>
  h(
    'article',
    { class: css.row },
    picture(product),
    box('text', h('h2', null, product.name), box('price', price)),
    box('actions', picker, button('Remove', { onclick: onRemove }, 'quiet')),
  );

export const cartTable = (rows) => box('list', rows.toReversed());

export const summary = (rows, action) =>
  box(
    'summary',
    h('h2', null, 'Order summary'),
    h(
      'ul',
      null,
      rows.map(([name, value]) => h('li', null, h('span', null, name), h('b', null, value))),
    ),
    box('actions', action),
  );

export const dialog = ({ title, text, cancel, confirm }) =>
  h(
    'dialog',
    { 'aria-label': title },
    box('text', h('h2', null, title), h('span', null, text)),
    box('actions', confirm, cancel),
  );

export const receipt = ({ title, number, products, summary }) =>
  columns(
    box(
      'receipt',
      h('h1', null, title),
      h('div', null, 'Order number ', h('b', null, number)),
      box('pictures', products.map(picture)),
    ),
    summary,
  );
