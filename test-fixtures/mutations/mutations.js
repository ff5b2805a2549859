// Each mutation changes the page around `target.element`, and returns false where it does not apply.

function replace(target, successor) {
  target.element.replaceWith(successor);
  target.element = successor;
}

function reword({ element }, text) {
  const label = element.labels?.[0];
  if (!text) return false;
  if (element.hasAttribute('aria-label')) element.setAttribute('aria-label', text);
  else if (element.hasAttribute('placeholder')) element.setAttribute('placeholder', text);
  else (label ?? element).textContent = text;
  return true;
}

const isField = (element) => element.matches('input, select, textarea, [contenteditable]');

function stranger(element, text) {
  const other = element.ownerDocument.createElement(isField(element) ? 'input' : element.localName);
  other.className = element.className;
  if (isField(element)) Object.assign(other, { placeholder: text, name: 'voucher' });
  else other.textContent = text;
  if (element.localName === 'a') other.setAttribute('href', '/vouchers');
  return other;
}

const TAG_CHANGES = { button: 'a', a: 'button', h1: 'h2', strong: 'span', span: 'div', p: 'div', div: 'section' };

/** After these the element is still there, and should be found. */
export const CHANGES = {
  'class renamed'({ element }, random) {
    const names = new Map([...element.classList].map((name) => [name, `css-${random.token()}`]));
    for (const [name, renamed] of names) {
      for (const other of [...element.ownerDocument.getElementsByClassName(name)])
        other.classList.replace(name, renamed);
    }
    return names.size > 0;
  },

  'every class renamed'({ element }, random) {
    const names = {};
    for (const other of element.ownerDocument.querySelectorAll('[class]:not(i)')) {
      other.className = [...other.classList].map((name) => (names[name] ??= `_${random.token()}`)).join(' ');
    }
    return true;
  },

  'id removed'({ element }) {
    if (!element.id && !element.dataset.testid) return false;
    for (const label of [...(element.labels ?? [])]) label.removeAttribute('for');
    element.removeAttribute('id');
    element.removeAttribute('data-testid');
    return true;
  },

  wrapped({ element }) {
    if (element.matches('th')) return false;
    const wrapper = Object.assign(element.ownerDocument.createElement('span'), { className: 'slot' });
    element.replaceWith(wrapper);
    wrapper.append(element);
    return true;
  },

  'moved to another container'({ element }, random) {
    // A control that leaves its row or section stops being that row's control.
    const home = element.parentElement.closest('tr, .card, li.setting, section, fieldset, [role=dialog], main, body');
    const moved = element.closest('.field, .line') ?? element;
    if (element.matches('th') || home.matches('tr')) return false;
    const container = Object.assign(element.ownerDocument.createElement('div'), { className: 'side-panel' });
    home[home.matches('main, body') ? random.pick(['prepend', 'append']) : 'append'](container);
    container.append(moved.matches('strong') ? moved.parentElement : moved);
    return true;
  },

  'text reworded': (target) => reword(target, target.reworded),

  'sibling inserted'({ element }) {
    if (element.matches('th')) return false;
    (element.closest('label') ?? element).before(stranger(element, 'Gift vouchers'));
    return true;
  },

  'attribute changed'({ element }, random) {
    const name = random.pick(['id', 'name', 'href', 'data-testid'].filter((one) => element.hasAttribute(one)));
    if (!name) return false;
    const value = name === 'href' ? `/en${element.getAttribute(name)}` : `app-${element.getAttribute(name)}`;
    if (name === 'id') for (const label of [...(element.labels ?? [])]) label.htmlFor = value;
    element.setAttribute(name, value);
    return true;
  },

  'tag changed'(target) {
    const { element } = target;
    const tag = TAG_CHANGES[element.localName];
    if (!tag) return false;
    const successor = element.ownerDocument.createElement(tag);
    for (const { name, value } of element.attributes)
      if (name !== 'href' && name !== 'type') successor.setAttribute(name, value);
    if (tag === 'a') successor.setAttribute('href', '#');
    successor.append(...element.childNodes);
    replace(target, successor);
    return true;
  },

  'rows reordered'({ element, lists }, random) {
    const list = lists.find((one) => one.contains(element));
    if (!list) return false;
    const [first, ...rest] = list.children;
    list.append(...random.shuffle(rest), first);
    return true;
  },
};

/** After these the element is gone, and nothing may stand in for it. */
export const LOSSES = {
  removed({ element }) {
    for (const part of [...(element.labels ?? []), element]) part.remove();
    return true;
  },

  'row removed'({ element, lists }) {
    const row = lists.flatMap((list) => [...list.children]).find((one) => one.contains(element));
    row?.remove();
    return !!row;
  },

  'replaced by another control'(target) {
    const { element } = target;
    const label = element.labels?.[0] ?? element.closest('.line')?.firstElementChild;
    if (!element.matches('a, button, input, select, textarea, [role=tab]')) return false;
    (label?.contains(element) ? label : element).replaceWith(stranger(element, 'Gift vouchers'));
    label?.remove();
    return true;
  },

  'given the opposite verb': (target) => reword(target, target.opposite),
};
