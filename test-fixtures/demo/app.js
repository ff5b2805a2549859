// pages/ holds what each page does, and looks/ how it is marked up before and after the redesign.
import { demoBar, isRestyled } from './demo-bar.js';
import { h } from './h.js';
import * as original from './looks/original.js';
import * as restyled from './looks/restyled.js';
import { cartCount, signedInAs, signOut } from './shop.js';

export const look = isRestyled ? restyled : original;
document.querySelector(`link[href="looks/${isRestyled ? 'original' : 'restyled'}.css"]`).remove();

const root = h('div');
const count = new Text();
const status = h('p', { role: 'status' });
document.body.prepend(demoBar(), root);

export function showPlain(content) {
  root.replaceChildren(content);
}

/** Shows a page that needs a customer, inside the shop's navigation. */
export function showInShop(page) {
  const email = signedInAs();
  if (!email) return location.replace('index.html');

  const onSignOut = () => {
    signOut();
    location.assign('index.html');
  };
  const current = (file) => location.pathname.endsWith(`/${file}`) && 'page';
  showPlain(look.shell({ email, count, status, current, onSignOut, content: page() }));
  announce('');
}

/** Says what just happened to the cart, and brings its count up to date. */
export function announce(message) {
  status.textContent = message;
  count.data = cartCount();
}

// A page that comes back from the browser's back-forward cache has missed what was added since.
addEventListener('pageshow', () => announce(''));
