import { h } from './h.js';

// The runner page sets this cookie too.
const RESTYLED = 'heal-demo-style=restyled';

export const isRestyled = document.cookie.split('; ').includes(RESTYLED);

function switchStyle() {
  document.cookie = `${RESTYLED}; path=/; samesite=lax${isRestyled ? '; max-age=0' : ''}`;
  location.reload();
}

export function demoBar() {
  const isFramed = window.top !== window;
  return h(
    'aside',
    { class: 'demo-bar', 'aria-label': 'Demo controls' },
    h('p', null, h('b', null, 'Heal demo'), h('span', null, 'Record a flow, restyle the app, then replay it.')),
    h(
      'button',
      { type: 'button', role: 'switch', 'aria-checked': String(isRestyled), onclick: switchStyle },
      'Restyle the app',
    ),
    !isFramed && h('a', { href: '../heal-runner.html' }, 'Open the runner'),
  );
}
