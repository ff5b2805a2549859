import { h } from './h.js';

// The runner page sets these cookies too.
const RESTYLED = 'heal-demo-style=restyled';
const BROKEN = 'heal-demo-orders=broken';

const isSet = (cookie) => document.cookie.split('; ').includes(cookie);

export const isRestyled = isSet(RESTYLED);
export const isBroken = isSet(BROKEN);

function cookieSwitch(label, cookie) {
  const onclick = () => {
    document.cookie = `${cookie}; path=/; samesite=lax${isSet(cookie) ? '; max-age=0' : ''}`;
    location.reload();
  };
  return h('button', { type: 'button', role: 'switch', 'aria-checked': String(isSet(cookie)), onclick }, label);
}

export function demoBar() {
  const isFramed = window.top !== window;
  return h(
    'aside',
    { class: 'demo-bar', 'aria-label': 'Demo controls' },
    h('p', null, h('b', null, 'Heal demo'), h('span', null, 'Record a flow, change the app, then replay it.')),
    cookieSwitch('Restyle the app', RESTYLED),
    cookieSwitch('Break the app', BROKEN),
    !isFramed && h('a', { href: '../heal-runner.html' }, 'Open the runner'),
  );
}
