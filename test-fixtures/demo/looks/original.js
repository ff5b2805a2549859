// The shop before its redesign: readable ids and classes, a top bar, a grid of cards and a table.
import { money, PRODUCTS } from '../catalogue.js';
import { h } from '../h.js';

export const words = {
  email: 'Email',
  search: 'Search products',
  checkout: 'Checkout',
  street: 'Street',
  gift: 'Gift wrap',
  review: 'Review order',
  place: 'Place order',
  keepShopping: 'Continue shopping',
};

const brand = () => [h('img', { src: 'art/logo.svg', alt: '', width: 32, height: 32 }), 'Kiln & Kettle'];

function picture({ id, tint }) {
  const image = h('img', { class: 'picture', src: `art/${id}.svg`, alt: '', width: 240, height: 180 });
  image.style.background = tint;
  return image;
}

export const button = (label, attributes, kind = 'primary') =>
  h('button', { type: 'button', class: `button ${kind}`, ...attributes }, label);

export const link = (label, href) => h('a', { class: 'button primary', href }, label);

export function field(label, control) {
  control.id = control.name;
  return h('div', { class: 'field' }, h('label', { for: control.id }, label), control);
}

export function choice(label, note, input) {
  input.id = input.type === 'radio' ? `${input.name}-${input.value}` : input.name;
  input.setAttribute('aria-describedby', `${input.id}-note`);
  return h(
    'div',
    { class: `choice ${input.type}` },
    input,
    h('label', { for: input.id }, label),
    h('small', { id: `${input.id}-note` }, note),
  );
}

export const group = (title, controls) =>
  h('fieldset', null, h('legend', null, title), h('div', { class: 'fields' }, controls));

export const panel = (...content) => h('div', { class: 'panel' }, content);

export const columns = (main, side) => h('div', { class: 'columns' }, main, side);

export const notice = (text, action) => h('div', { class: 'panel notice' }, h('p', null, text), action);

export const heading = (title, lead, tools) =>
  h('div', { class: 'page-heading' }, h('div', null, h('h1', null, title), h('p', null, lead)), tools);

export function search(input) {
  input.id = 'search';
  return h('div', { class: 'search', role: 'search' }, input);
}

export function shell({ email, count, status, current, onSignOut, content }) {
  status.className = 'toast';
  return h(
    'div',
    { class: 'shop' },
    h(
      'header',
      { class: 'site-header' },
      h('span', { class: 'brand' }, brand()),
      h(
        'nav',
        { 'aria-label': 'Main' },
        h('a', { id: 'shop-link', href: 'products.html', 'aria-current': current('products.html') }, 'Shop'),
        h(
          'a',
          { id: 'cart-link', href: 'cart.html', 'aria-current': current('cart.html') },
          'Cart ',
          h('span', { class: 'badge' }, count),
        ),
      ),
      h('span', { class: 'account' }, email),
      button('Sign out', { id: 'sign-out', onclick: onSignOut }, 'plain'),
    ),
    h('main', null, content),
    status,
  );
}

export const signIn = ({ fields, hint, onSubmit }) =>
  h(
    'main',
    { class: 'shop sign-in' },
    h(
      'form',
      { id: 'sign-in-form', onsubmit: onSubmit },
      h('span', { class: 'brand' }, brand()),
      h('h1', null, 'Welcome back'),
      h('p', { class: 'hint' }, hint),
      fields,
      button('Sign in', { id: 'sign-in', type: 'submit' }),
    ),
    h(
      'div',
      { class: 'mosaic' },
      [0, 2, 5, 4].map((index) => picture(PRODUCTS[index])),
    ),
  );

export const productList = (products, onAdd) =>
  h(
    'ul',
    { id: 'products', class: 'product-grid' },
    products.map((product) =>
      h(
        'li',
        { class: 'product-card' },
        picture(product),
        h('h2', null, product.name),
        h('p', null, product.note),
        h('span', { class: 'price' }, money(product.price)),
        button('Add to cart', { onclick: () => onAdd(product) }, 'quiet'),
      ),
    ),
  );

export const cartRow = ({ product, picker, price, onRemove }) =>
  h(
    'tr',
    { class: 'cart-row' },
    h('td', null, h('div', { class: 'cart-item' }, picture(product), h('b', null, product.name))),
    h('td', null, picker),
    h('td', { class: 'price' }, price),
    h('td', null, button('Remove', { onclick: onRemove }, 'plain')),
  );

export const cartTable = (rows) =>
  panel(
    h(
      'table',
      { id: 'cart' },
      h(
        'thead',
        null,
        h(
          'tr',
          null,
          ['Item', 'Quantity', 'Price'].map((title) => h('th', null, title)),
          h('td'),
        ),
      ),
      h('tbody', null, rows),
    ),
  );

export const summary = (rows, action) =>
  h(
    'section',
    { id: 'summary', class: 'panel summary' },
    h('h2', null, 'Summary'),
    h(
      'dl',
      null,
      rows.map(([name, value]) => h('div', null, h('dt', null, name), h('dd', null, value))),
    ),
    action,
  );

export const dialog = ({ title, text, cancel, confirm }) =>
  h(
    'dialog',
    { id: 'confirm-order', 'aria-label': title },
    h('h2', null, title),
    h('p', null, text),
    h('div', { class: 'actions' }, cancel, confirm),
  );

export const receipt = ({ title, number, products, summary }) =>
  h(
    'div',
    { class: 'receipt' },
    h('div', { class: 'bought' }, products.map(picture)),
    h('h1', null, title),
    h('p', null, 'Order number ', h('strong', { id: 'order-number' }, number)),
    summary,
  );
