import { announce, look, showInShop } from '../app.js';
import { PRODUCTS } from '../catalogue.js';
import { h } from '../h.js';
import { addToCart, MAX_QUANTITY } from '../shop.js';

const results = h('div');

function onAdd(product) {
  announce(addToCart(product) ? `Added ${product.name} to your cart` : `You can order at most ${MAX_QUANTITY} of each`);
}

function search(query) {
  const wanted = query.trim().toLowerCase();
  const found = PRODUCTS.filter(({ name, note }) => `${name} ${note}`.toLowerCase().includes(wanted));
  results.replaceChildren(
    found.length > 0 ? look.productList(found, onAdd) : look.notice(`Nothing matches “${query}”.`),
  );
}

search('');
showInShop(() => {
  const box = h('input', {
    type: 'search',
    name: 'q',
    'aria-label': 'Search products',
    placeholder: look.words.search,
    autocomplete: 'off',
    oninput: () => search(box.value),
  });
  return [look.heading('Everyday goods', 'Small batches, made to be used daily.', look.search(box)), results];
});
