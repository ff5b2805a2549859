import { announce, look, showInShop } from '../app.js';
import { money } from '../catalogue.js';
import { h } from '../h.js';
import { cartLines, cartTotal, MAX_QUANTITY, setQuantity } from '../shop.js';

const body = h('div');
const subtotal = new Text(money(cartTotal()));
const empty = () => look.notice('Your cart is empty.', look.link('Browse the shop', 'products.html'));

function row({ product, quantity, total }) {
  const price = new Text(money(total));

  function change(next, message) {
    setQuantity(product, next);
    price.data = money(product.price * next);
    subtotal.data = money(cartTotal());
    announce(message);
  }

  function onRemove() {
    change(0, `Removed ${product.name} from your cart`);
    element.remove();
    if (cartLines().length === 0) body.replaceChildren(empty());
  }

  const picker = h(
    'select',
    {
      name: 'quantity',
      'aria-label': 'Quantity',
      onchange: () => change(Number(picker.value), `Updated ${product.name}`),
    },
    Array.from({ length: MAX_QUANTITY }, (_, index) =>
      h('option', { selected: index + 1 === quantity }, String(index + 1)),
    ),
  );
  const element = look.cartRow({ product, picker, price, onRemove });
  return element;
}

showInShop(() => {
  const rows = cartLines().map(row);
  const summary = look.summary(
    [
      ['Delivery', 'Next step'],
      ['Subtotal', subtotal],
    ],
    look.link(look.words.checkout, 'checkout.html'),
  );
  body.append(rows.length > 0 ? look.columns(look.cartTable(rows), summary) : empty());
  return [look.heading('Your cart', 'Everything ships wrapped in paper, never plastic.'), body];
});
