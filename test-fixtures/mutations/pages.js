// Pages for the mutation suite. The `t` attribute marks a target and holds "reworded | opposite", either of which may be
// empty; the suite takes it off before the healer looks. `rows` marks a list that may be reordered.

const icon = (path) => `<svg viewBox="0 0 16 16"><path d="${path}"/></svg>`;
const mark = (isTarget, variants = '') => (isTarget ? `t="${variants}"` : '');

const header = `
  <header class="masthead"><a class="brand" href="/" t>Harbour Books</a>
    <nav class="main-nav"><ul rows>
      <li><a class="nav-link" href="/catalogue" t="Browse">Catalogue</a></li>
      <li><a class="nav-link" href="/orders" t="My orders">Orders</a></li>
      <li><a class="nav-link" href="/help">Help</a></li>
    </ul></nav>
    <button id="session" class="button quiet" t="Log out|Sign in">Sign out</button>
  </header>`;
const footer = `<footer class="site-footer"><a href="/help">Help</a> <a href="/terms" t="Terms and conditions">Terms</a></footer>`;

const field = (label, name, reworded, type = 'text') => `
  <div class="field"><label for="${name}">${label}</label>
  <input id="${name}" name="${name}" type="${type}" class="input" ${mark(reworded, reworded)}></div>`;

const checkout = `${header}<main><h1>Checkout</h1><form class="checkout-form">
  <fieldset><legend>Contact</legend>
    ${field('Email', 'email', 'Email address', 'email')}${field('Phone', 'phone', 'Mobile number', 'tel')}
  </fieldset>
  <fieldset><legend>Delivery address</legend>
    ${field('Street', 'deliveryStreet', 'Address line')}${field('City', 'deliveryCity')}
    <div class="field"><label>Country <select name="country" t><option>Norway<option>Chile</select></label></div>
  </fieldset>
  <fieldset><legend>Billing address</legend>
    ${field('Street', 'billingStreet')}${field('City', 'billingCity', 'Town')}
  </fieldset>
  <div class="field"><label><input type="checkbox" name="gift" t> Wrap as a gift</label></div>
  <div class="field"><label><input type="checkbox" name="news"> Send me the newsletter</label></div>
  <div class="field"><textarea class="input" placeholder="Notes for the courier" t="Delivery notes for the courier"></textarea></div>
  <p class="summary">Total: <strong class="total" t>€42.00</strong></p>
  <div class="actions">
    <button type="submit" id="place-order" class="button primary" t="Buy now|Cancel order">Place order</button>
    <button type="button" class="button" t="Save as draft|Delete draft">Save draft</button>
    <button type="reset" class="button" t="Reset form|Submit">Reset</button>
  </div></form></main>${footer}`;

const ORDERS = ['Ada Obi', 'Grace Lund', 'Linus Park', 'Ada Obi', 'Mei Tanaka', 'Omar Haddad'];
const orders = `${header}<main><h1>Orders</h1>
  <div class="filters"><input type="search" class="search" placeholder="Search orders" t="Find an order">
    <button class="button" data-testid="export" t="Download CSV|Import">Export</button></div>
  <table class="orders"><thead><tr><th></th><th t="Order number">Order</th><th>Customer</th><th>Status</th><th></th></tr></thead><tbody rows>
  ${ORDERS.map(
    (customer, index) => `<tr class="order">
    <td><input type="checkbox" class="pick" ${mark(index === 1)}></td>
    <td><a href="/orders/${1040 + index}" ${mark(index === 2, 'Order #1042')}>Order ${1040 + index}</a></td>
    <td>${customer}</td><td><span class="badge" ${mark(index === 4)}>${index % 2 ? 'Shipped' : 'Open'}</span></td>
    <td><button class="edit" ${mark(index === 0, 'Modify|Delete')}>Edit</button>
      <button class="remove" ${mark(index === 3, 'Remove|Restore')}>Delete</button></td></tr>`,
  ).join('')}</tbody></table>
  <nav class="pager" aria-label="Pages"><button class="page">Previous</button><button class="page">1</button>
    <button class="page" t>2</button><button class="page">3</button><button class="page" t="Next page|Back">Next</button></nav>
  </main>${footer}`;

const BOOKS = ['The Salt Road', 'Winter Maps', 'A Field of Clocks', 'Winter Maps II'];
const catalogue = `${header}<main><h1 t="Our catalogue">Catalogue</h1>
  <div class="notice" role="status" t="Delivery is free over €30">Free delivery over €30</div>
  <div class="grid" rows>${BOOKS.map(
    (title, index) => `<div class="card"><h3 class="card-title">${title}</h3>
    <p class="price" ${mark(index === 0)}>€${12 + index}.50</p><div class="card-actions">
    <button class="button buy" ${mark(index === 1, 'Add to basket|Remove from cart')}>Add to cart</button>
    <button class="icon-button" ${mark(index === 2)}><i class="icon icon-heart"></i></button>
    <a href="/books/${index + 7}" ${mark(index === 3, 'More details')}>Details</a></div></div>`,
  ).join('')}</div></main>${footer}`;

const editor = `<div class="app"><div class="toolbar" role="toolbar" rows>
    <button class="tool" aria-label="Bold" t="Bold text">${icon('M3 2h6v12H3z')}</button>
    <button class="tool" aria-label="Undo" t="Undo last change|Redo">${icon('M8 2L2 8l6 6')}</button>
    <button class="tool" t>${icon('M2 2h12v3H2z')}</button><button class="tool">${icon('M2 8h12v1H2z')}</button>
    <button class="tool" t><i class="icon icon-link"></i></button><button class="tool"><i class="icon icon-image"></i></button>
  </div>
  <div role="tablist" class="tabs" rows><div role="tab" class="tab">Write</div><div role="tab" class="tab" t="Live preview">Preview</div></div>
  <div class="editor" contenteditable="true" t><p>Dear reader,</p></div>
  <div class="dropzone" t="Drop your files here">Drop files here</div>
  <div role="dialog" aria-label="Publish this post?" class="dialog"><p>Everyone will be able to read it.</p>
    <div class="dialog-actions"><button class="button" t="Cancel publishing|Confirm">Cancel</button>
    <button class="button primary" t="Publish now|Unpublish">Publish</button></div></div></div>`;

const setting = (name, isTarget) =>
  `<li class="setting"><span class="setting-name">${name}</span><button role="switch" class="switch" ${mark(isTarget)}></button></li>`;
const settings = `<main><h1>Einstellungen</h1>
  <section class="panel"><h2>Profil</h2><div class="line"><span>Vorname</span><input class="text" t></div>
    <div class="line"><span>Nachname</span><input class="text"></div>
    <button class="button" t="Profil speichern">Speichern</button></section>
  <section class="panel"><h2>Benachrichtigungen</h2>
    <ul class="settings" rows>${setting('E-Mail')}${setting('Kurznachricht', true)}${setting('Wochenbericht')}</ul>
    <button class="button" t="Jetzt speichern">Speichern</button></section>
  <section class="panel"><h2>言語</h2><button class="button" t="設定を保存する">設定を保存</button>
    <button class="button">設定を削除</button></section></main>`;

export const PAGES = { checkout, orders, catalogue, editor, settings };
