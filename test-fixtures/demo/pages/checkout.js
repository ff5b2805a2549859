import { look, showInShop } from '../app.js';
import { COUNTRIES, DELIVERIES, money } from '../catalogue.js';
import { h } from '../h.js';
import { cartLines, cartTotal, placeOrder } from '../shop.js';

const deliveryPrice = new Text();
const total = new Text();
const question = new Text();

const textField = (label, name) =>
  look.field(label, h('input', { name, type: 'text', required: true, autocomplete: 'off' }));

const address = look.group('Address', [
  textField('Full name', 'name'),
  textField(look.words.street, 'street'),
  textField('City', 'city'),
  look.field(
    'Country',
    h(
      'select',
      { name: 'country', required: true },
      h('option', { value: '' }, 'Choose a country'),
      COUNTRIES.map((country) => h('option', null, country)),
    ),
  ),
]);

const delivery = look.group('Delivery', [
  ...DELIVERIES.map(({ id, name, note }, index) =>
    look.choice(name, note, h('input', { type: 'radio', name: 'delivery', value: id, checked: index === 0 })),
  ),
  look.choice(look.words.gift, 'With a handwritten card, free', h('input', { type: 'checkbox', name: 'gift' })),
]);

const summary = look.summary(
  [
    ...cartLines().map((line) => [`${line.quantity} × ${line.product.name}`, money(line.total)]),
    ['Delivery', deliveryPrice],
    ['Total', total],
  ],
  look.button(look.words.review, { type: 'submit' }),
);

const form = h(
  'form',
  { onsubmit: review, onchange: showTotals },
  look.columns(look.panel(address, delivery), summary),
);

const dialog = look.dialog({
  title: 'Place this order?',
  text: question,
  cancel: look.button('Go back', { onclick: () => dialog.close() }, 'quiet'),
  confirm: look.button(look.words.place, {
    onclick: () => location.assign(`confirmation.html?order=${placeOrder(details())}`),
  }),
});

function details() {
  const fields = Object.fromEntries(new FormData(form));
  const chosen = DELIVERIES.find(({ id }) => id === fields.delivery);
  return { ...fields, delivery: chosen, total: cartTotal() + chosen.price };
}

function showTotals() {
  const order = details();
  deliveryPrice.data = order.delivery.price > 0 ? money(order.delivery.price) : 'Free';
  total.data = money(order.total);
}

function review(event) {
  event.preventDefault();
  const order = details();
  question.data = `${money(order.total)}, sent to ${order.name} in ${order.city}. This is a demo, so nothing is charged.`;
  dialog.showModal();
}

showTotals();
if (cartLines().length === 0) location.replace('cart.html');
else showInShop(() => [look.heading('Checkout', 'Tell us where it should go.'), form, dialog]);
