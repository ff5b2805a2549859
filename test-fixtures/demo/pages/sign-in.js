import { look, showPlain } from '../app.js';
import { h } from '../h.js';
import { signIn } from '../shop.js';

function onSubmit(event) {
  event.preventDefault();
  signIn(new FormData(event.target).get('email'));
  location.assign('products.html');
}

showPlain(
  look.signIn({
    onSubmit,
    fields: [
      look.field(look.words.email, h('input', { name: 'email', type: 'email', required: true, autocomplete: 'off' })),
      look.field('Password', h('input', { name: 'password', type: 'password', required: true, autocomplete: 'off' })),
    ],
    hint: ['Try ', h('b', null, 'ada@example.com'), ' with any password.'],
  }),
);
