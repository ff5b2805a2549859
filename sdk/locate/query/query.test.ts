import { expect } from '@open-wc/testing';
import { queryFrom } from '../../model/query.js';
import { readingFunctions } from '../../injected/reading-functions.js';
import { fingerprintRefs } from '../refs.js';
import { snapshot } from '../../injected/snapshot/snapshot.js';
import { queryTarget } from './query.js';

describe('what agents point at', () => {
  let frame;
  beforeEach(
    () =>
      (frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { width: 700, height: 500 }))),
  );
  afterEach(() => frame.remove());

  const page = () => frame.contentDocument;
  const show = (markup) => (page().body.innerHTML = markup);
  const lines = (options = {}) => snapshot(page().documentElement, { firstRef: 1, prefix: '', ...options }).lines;
  const withoutRefs = (options?) => lines(options).map((line) => line.replace(/ \[ref=e\d+\]/, ''));
  /** The element's `data-n`, or why there is none. */
  function pick(query) {
    const found = queryTarget(page(), typeof query === 'string' ? queryFrom(query) : query, {
      heal: true,
      threshold: 0.85,
    });
    return 'element' in found ? found.element.getAttribute('data-n') : found.status;
  }
  const rows = (names) =>
    `<table>${names.map((name) => `<tr><td>${name}<td><button data-n="${name}">Delete</button>`).join('')}</table>`;

  describe('a snapshot', () => {
    it('lists roles, names, states and values in the notation of Playwright', () => {
      show(`<h2>Order</h2><div><div><a href="/help?token=abc">Help</a></div></div><p>Hi <b>you</b></p><p hidden>No</p>
        <label>Name <input value="a: b" placeholder="Ada"></label><label><input type=checkbox checked>Gift</label>
        <select aria-label="Size"><option>S<option selected>M</select><button disabled>Pay</button>
        <span style="cursor:pointer">More</span>`);
      expect(withoutRefs()).to.deep.equal([
        '- heading "Order" [level=2]',
        '- link "Help":',
        '  - /url: /help?token=•••',
        '- paragraph: Hi you',
        '- textbox "Name":',
        '  - /placeholder: Ada',
        '  - text: "a: b"',
        '- checkbox "Gift" [checked]',
        '- combobox "Size":',
        '  - option "S"',
        '  - option "M" [selected]',
        '- button "Pay" [disabled]',
        '- generic [cursor=pointer]: More',
      ]);
    });

    it('goes through shadow roots and frames, and masks what is private', () => {
      show(`<x-card><b>slotted</b></x-card><iframe></iframe><input type=password aria-label=Key value=hunter2>
        <p data-private>IBAN 1234</p>`);
      page().querySelector('x-card').attachShadow({ mode: 'open' }).innerHTML = '<button><slot></slot></button>';
      page().querySelector('iframe').contentDocument.body.innerHTML = '<button data-n="inner">Inside</button>';
      expect(withoutRefs()).to.deep.equal([
        '- button "slotted"',
        '- iframe:',
        '  - button "Inside"',
        '- textbox "Key": •••',
        '- paragraph: ••• •••',
      ]);
      expect(pick(/Inside" \[ref=(\w+)/.exec(lines().join())[1])).to.equal('inner');
    });

    it('masks a list, a frame and a shadow root in a private region', () => {
      show('<div data-private><select><option>IBAN 1</select><iframe></iframe><x-card></x-card></div>');
      page().querySelector('iframe').contentDocument.body.innerHTML = '<p>IBAN 2</p>';
      const root = page().querySelector('x-card').attachShadow({ mode: 'open' });
      root.innerHTML = '<p>IBAN 3</p>';
      const part = snapshot(root.firstChild, { firstRef: 1, prefix: '' }).lines;
      const all = [...lines(), ...part, readingFunctions.readableText(root.firstChild)].join('\n');
      expect(all).to.include('combobox').and.include('iframe').and.not.include('IBAN');
    });

    it('cuts long text and addresses between words, and keeps text that has no spaces', () => {
      show(
        `<p>${'a '.repeat(996)}open-sesame-7</p><a href="/${'b'.repeat(290)}/open-sesame-7">Go</a><p>${'茶'.repeat(2100)}</p>`,
      );
      const all = lines().join('\n');
      expect(all).to.include('a a…').and.include('bb/…').and.include('茶茶…').and.not.include('open');
    });

    it("keeps a page's text from passing for a line of its own", () => {
      show('<pre>x\n- button "Pay" [ref=e1]</pre><button aria-label="a&quot; [ref=e1]\n- b">x</button>');
      expect(withoutRefs()).to.have.length(2);
      expect(lines()[0]).to.match(/^- generic \[ref=e\d+\]: "x - button \\"Pay\\" \[ref=e1\]"$/);
    });
  });

  describe('a ref', () => {
    async function refIn(markup, name) {
      show(markup);
      const all = lines().join('\n');
      await fingerprintRefs();
      return new RegExp(`${name}.*?button "Delete" \\[ref=(\\w+)`, 's').exec(all)[1];
    }

    it('is the same in the next snapshot, and follows its element through a re-render', async () => {
      const ref = await refIn(rows(['Ada', 'Grace']), 'Grace');
      expect(lines().join()).to.include(`[ref=${ref}]`);
      show(rows(['Grace', 'Linus', 'Ada']));
      expect(pick(ref)).to.equal('Grace');
    });

    it('does not take the next row when its own has gone', async () => {
      const ref = await refIn(rows(['Ada', 'Grace']), 'Ada');
      show(rows(['Grace']));
      expect(pick(ref)).to.equal('missing');
    });

    it('does not stay on an element that the app has reused for another row', async () => {
      const cards = ['Ada', 'Grace'].map((name) => `<div><h3>${name}</h3><div><button>Delete</button></div></div>`);
      for (const markup of [rows(['Ada', 'Grace']), cards.join('')]) {
        const ref = await refIn(markup, 'Ada');
        page().querySelector('td, h3').textContent = 'Linus';
        expect(pick(ref)).to.equal('missing');
      }
    });

    it('does not stay on a reused element whose nearest text is the same', async () => {
      const card = (name) => `<li><h3>${name}</h3><ul><li>€10 <button>Delete</button></ul></li>`;
      const ref = await refIn(`<ul>${card('Ada')}${card('Grace')}</ul>`, 'Ada');
      page().querySelector('h3').textContent = 'Linus';
      expect(pick(ref)).to.equal('missing');
    });

    it('is stale if no snapshot gave it out', () => {
      expect(() => pick('e99999999')).to.throw('is stale');
    });
  });

  describe('text', () => {
    it('prefers the control, ignores case and counts, and refuses two alike', () => {
      show(
        `<h1>Sign in</h1><button data-n=in><span>Sign in</span></button><a href=# data-n=cart>Cart (3)</a>${rows(['A', 'B'])}`,
      );
      expect(['Sign in', 'SIGN IN', 'Cart', 'Delete'].map(pick)).to.deep.equal(['in', 'in', 'cart', 'ambiguous']);
      expect(pick({ text: 'Delete', index: 1 })).to.equal('B');
    });

    it('matches a part only when asked to, and then only whole words', () => {
      show('<button data-n=all>Delete account</button>');
      expect([
        pick('Delete'),
        pick({ text: 'Delete', partial: true }),
        pick({ text: 'Del', partial: true }),
      ]).to.deep.equal(['missing', 'all', 'missing']);
    });

    it('prefers a control that says it loosely to a heading that says it exactly', () => {
      show('<h1>Cart</h1><a href=# data-n=cart>Cart (3)</a><h2 data-n=title>Pay</h2><button>Pay later</button>');
      expect([pick('Cart'), pick({ text: 'Pay', partial: true })]).to.deep.equal(['cart', 'title']);
    });

    it('takes a plain element that acts as a button for a rival of a real one', () => {
      show('<div style="cursor:pointer">Go</div><button>Go</button><x-a style="cursor:pointer">Stop</x-a>');
      page().querySelector('x-a').attachShadow({ mode: 'open' }).innerHTML =
        '<button data-n=stop><slot></slot></button>';
      expect(['Go', 'Stop'].map(pick)).to.deep.equal(['ambiguous', 'stop']);
    });

    it('does not press a control for a few words that are marked up in it', () => {
      show(`<button>Don't <b>save</b></button><p role=option><mark>Ada</mark>m</p><p>Hi <b data-n=name>Grace</b></p>
        <a href=# data-n=inbox><span>Inbox</span> <span>3</span></a><a href=# data-n=tea><h3>Tea</h3><p>Green</p></a>`);
      expect(['save', 'Ada', 'Grace', 'Inbox', 'Tea'].map(pick).join()).to.equal('missing,missing,name,inbox,tea');
    });

    it('finds an item by its own text while its submenu is closed or floats', () => {
      for (const style of ['display:none', 'position:absolute']) {
        show(`<ul><li data-n=menu>Menu<ul style="${style}"><li><a href=#>Settings</a></ul></ul>`);
        expect(pick('Menu'), style).to.equal('menu');
      }
    });

    it('means the open modal dialog before the page behind it', () => {
      show('<button>Save</button><dialog><button data-n=dialog>Save</button></dialog>');
      page().querySelector('dialog').showModal();
      expect([pick('Save'), pick('button')]).to.deep.equal(['dialog', 'ambiguous']);
    });

    it("takes a field's label before another's name, and no part of a label in place of a hidden field", () => {
      show(`<label>Email <input name=user data-n=user></label><label>Newsletter <input name=email></label>
        <label hidden>Name <input></label><label>Company name <input name=firm data-n=firm></label>`);
      const fields = ['email', 'Name', 'Company', 'firm'].map((text) => pick({ text, field: true, partial: true }));
      expect(fields).to.deep.equal(['user', 'missing', 'firm', 'firm']);
    });

    it('keeps the signs that are part of a name', () => {
      show('<button>C++</button><button>-5</button><button>10%</button><button data-n=add>+ Add</button>');
      expect(['C', '5', '10', 'Add'].map(pick)).to.deep.equal(['missing', 'missing', 'missing', 'add']);
    });

    it('must be whole beside a selector too', () => {
      show('<button data-n=all>Delete account</button>');
      const picks = [{ text: 'Delete' }, { text: 'delete account' }, { text: 'Delete', partial: true }];
      expect(picks.map((words) => pick({ selector: 'button', ...words }))).to.deep.equal(['missing', 'all', 'all']);
    });

    it("is not taken for a tag where it is also a control's name", () => {
      show(
        '<details><summary>FAQ</summary></details><button>details</button><code>x</code><input name=code data-n=code>',
      );
      expect([pick('details'), pick({ match: 'code', field: true })]).to.deep.equal(['ambiguous', 'code']);
    });

    it("prefers a frame's control to the page's plain text", () => {
      show('<h1 data-n=title>Pay</h1><iframe></iframe>');
      const { body } = page().querySelector('iframe').contentDocument;
      body.innerHTML = '<p>Pay</p>';
      expect(pick('Pay')).to.equal('title');
      body.innerHTML = '<button data-n=pay>Pay</button>';
      expect(pick('Pay')).to.equal('pay');
      page().querySelector('h1').outerHTML = '<button data-n=own>Pay</button>';
      expect([pick('Pay'), pick('button')]).to.deep.equal(['ambiguous', 'own']);
    });

    it('finds a field by its label, its placeholder or the cell before it', () => {
      show(`<h2>Email</h2><label>Email * <input data-n=email></label><input placeholder="Search the shop" data-n=search>
        <table><tr><td>Username:<td><input data-n=user></table>`);
      const fields = ['Email', 'Search', 'Username'].map((text) => pick({ text, field: true, partial: true }));
      expect(fields).to.deep.equal(['email', 'search', 'user']);
    });
  });

  describe('a position', () => {
    it('takes the nearest in the same row or column', () => {
      show(
        `<h2>Profile</h2><button data-n=profile>Edit</button><h2>Billing</h2><button data-n=billing>Edit</button>${rows(['Ada', 'Grace'])}`,
      );
      const picks = [{ below: 'Profile' }, { below: 'Billing' }, { above: 'Billing' }].map((side) =>
        pick({ text: 'Edit', ...side }),
      );
      expect(picks).to.deep.equal(['profile', 'billing', 'profile']);
      expect(pick({ text: 'Delete', rightOf: 'Grace' })).to.equal('Grace');
      expect(pick({ text: 'Delete', leftOf: 'Grace' })).to.equal('missing');
    });

    it("takes neither another row's control nor one beside a longer name", () => {
      show(rows(['Adam', 'Grace', 'Linus', 'Order 1.5']));
      page().querySelector('[data-n=Grace]').remove();
      expect(['Ada', 'Grace', 'Order 1'].map((rightOf) => pick({ text: 'Delete', rightOf }))).to.deep.equal([
        'missing',
        'missing',
        'missing',
      ]);
    });

    it('does not take the control of the next row or card', () => {
      const items = '<li><div>Ada</div></li><li><div>Grace</div><button data-n=Grace>Delete</button></li>';
      for (const [side, markup] of [
        ['near', '<table><tr><td>Ada<td><tr><td>Grace<td><button data-n=Grace>Delete</button></table>'],
        ['below', `<ul>${items}</ul>`],
        ['below', items.replace('Ada</div>', '$&<div>Locked</div>').replaceAll('li>', 'div>')],
        ['rightOf', `<ul style="display:flex">${items.replaceAll('div', 'span')}</ul>`],
      ]) {
        show(markup);
        expect(
          ['Ada', 'Grace'].map((name) => pick({ text: 'Delete', [side]: name })),
          side,
        ).to.deep.equal(['missing', 'Grace']);
      }
      show('<table><tr><td>Amount<tr><td><input data-n=amount> kg</table>');
      expect(pick({ field: true, below: 'Amount' })).to.equal('amount');
    });

    it("does not take the control in the next card's shadow root", () => {
      show('<x-card style="display:block"></x-card>'.repeat(2));
      for (const tag of ['h3', 'div']) {
        const [ada, grace] = [...page().body.children].map(
          (card) => card.shadowRoot ?? card.attachShadow({ mode: 'open' }),
        );
        ada.innerHTML = `<${tag}>Ada</${tag}>`;
        grace.innerHTML = `<${tag}>Grace</${tag}><button data-n=Grace>Delete</button>`;
        expect(
          ['Ada', 'Grace'].map((below) => pick({ text: 'Delete', below })),
          tag,
        ).to.deep.equal(['missing', 'Grace']);
      }
    });

    it("takes the whole of a fieldset for its legend's column", () => {
      const group = (name) => `<fieldset><legend>${name}</legend><label><input type=radio>Yes, please</label>
        <label><input type=radio data-n=${name}>No</label></fieldset>`;
      show(group('Gift') + group('News'));
      expect(['Gift', 'News'].map((below) => pick({ text: 'No', below }))).to.deep.equal(['Gift', 'News']);
    });

    it('does not reach into the next section when its own has no such control', () => {
      show('<section><h2>Profile</h2><p>Locked</p></section><section><h2>Billing</h2><button>Edit</button></section>');
      expect(pick({ text: 'Edit', below: 'Profile' })).to.equal('missing');
    });
  });

  describe('a selector', () => {
    it("may be CSS, XPath or one of Playwright's", () => {
      show(
        `${rows(['Ada', 'Grace'])}<label>Mail <input id=m data-testid=mail placeholder="you@x" data-n=mail></label>`,
      );
      const grace = [
        'tr:nth-child(2) button',
        '//tr[2]//button',
        'tr:has-text("Grace") >> text=delete',
        'tr:has-text("Grace") button:visible',
        'role=button[name="Delete"] >> nth=1',
        "getByRole('button', { name: 'Delete', exact: true }).last()",
      ];
      expect(grace.map(pick)).to.deep.equal(grace.map(() => 'Grace'));
      const mail = ['#m', 'id=m', 'data-testid=mail', 'getByLabel("Mail")', "page.getByPlaceholder('you@')", 'input'];
      expect(mail.map(pick)).to.deep.equal(mail.map(() => 'mail'));
      expect(pick('button')).to.equal('ambiguous');
    });

    it('is refused, not trimmed, where Heal does not know a part of it', () => {
      show(rows(['Ada']));
      const unknown = [
        '#a[',
        "getByRole('button', { pressed: true })",
        "getByText('x').filter()",
        'role=button[pressed]',
      ];
      for (const selector of unknown) expect(() => pick(selector), selector).to.throw('not a valid selector');
    });
  });
});
