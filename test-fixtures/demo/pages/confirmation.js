import { look, showInShop } from '../app.js';
import { money } from '../catalogue.js';
import { findOrder } from '../shop.js';

const id = new URLSearchParams(location.search).get('order');
const order = findOrder(id);
const back = look.link(look.words.keepShopping, 'products.html');

showInShop(() => {
  if (!order)
    return [look.heading('Order not found', 'Check the address.'), look.notice('We have no such order.', back)];

  return look.receipt({
    title: 'Thank you for your order',
    number: `KK-${id}`,
    products: order.lines.map((line) => line.product),
    summary: look.summary(
      [
        ...order.lines.map((line) => [`${line.quantity} × ${line.product.name}`, money(line.total)]),
        ['Ship to', `${order.name}, ${order.city}, ${order.country}`],
        ['Delivery', order.gift ? `${order.delivery.name}, gift wrapped` : order.delivery.name],
        ['Total', money(order.total)],
      ],
      back,
    ),
  });
});
