import { expect } from '@open-wc/testing';
import { openFrame } from '../../test-fixtures/mutations/frame.js';
import { seeded } from '../../test-fixtures/mutations/random.js';
import { resolve } from '../healing/resolve.js';
import { fingerprintSchema } from '../model/fingerprint.js';
import { fingerprint } from './fingerprint.js';
import { hash } from './words.js';
import { isGenerated, isStableId, meaningfulClasses } from './stability.js';

const bytes = (described) => new Blob([JSON.stringify(described)]).size;

describe('a fingerprint', () => {
  let app;
  before(() => (app = openFrame()));
  after(() => app.close());

  const of = (html, selector, options?) => fingerprint(app.show(html).querySelector(selector), options);

  it('ranks test id, id, role and XPath', () => {
    expect(of('<form><button id="save" data-cy="save-order">Save</button></form>', 'button').selectors).to.deep.equal([
      { kind: 'testId', value: '[data-cy="save-order"]' },
      { kind: 'id', value: '#save' },
      { kind: 'role', value: 'button[name="Save"]' },
      { kind: 'xpath', value: '/html[1]/body[1]/form[1]/button[1]' },
    ]);
  });

  it('names a field by its role where a column has its name, but not where another field has', () => {
    const field = '<label>Status <select><option>Open</option></select></label>';
    const roles = (html) => of(html, 'select').selectors.flatMap(({ kind, value }) => (kind === 'role' ? value : []));
    expect(roles(`<table><tr><th>Status</th></tr></table>${field}`)).to.deep.equal(['combobox[name="Status"]']);
    expect(roles(field + field)).to.deep.equal([]);
  });

  it('takes the test id attributes that it is given', () => {
    const described = of('<b data-hook="sum" data-cy="x">1</b>', 'b', { testIdAttributes: ['data-hook'] });
    expect(described.selectors.filter(({ kind }) => kind === 'testId')).to.deep.equal([
      { kind: 'testId', value: '[data-hook="sum"]' },
    ]);
  });

  it('builds CSS from meaningful classes only', () => {
    const described = of('<i></i><i id="mui-52193" class="css-1q2w3e mt-2 is-active close-icon"></i>', '[id]');
    expect(described.selectors[0]).to.deep.equal({ kind: 'css', value: '.close-icon' });
    expect(JSON.stringify(described)).not.to.match(/52193|1q2w3e|mt-2|is-active/);
  });

  it('is plain JSON in the order of its schema, and the same each time', () => {
    const take = () => of('<h2>Team</h2><ul><li>Ada <button>Edit</button><li>Mei <button>Edit</button></ul>', 'button');
    const json = JSON.stringify(take());
    expect(JSON.stringify(fingerprintSchema.parse(JSON.parse(json)))).to.equal(json);
    expect(JSON.parse(json)).to.deep.equal(take());
    expect(take().context).to.include({ row: 'Ada', section: 'Team' });
    expect(json).not.to.include('Mei');
  });

  it('has the keys of its schema in their order, for any kind of element', () => {
    const page = app.show(`<h2>Team</h2><p>Name</p><input type="text" name="who" id="who" class="field">
      <table><tr><th>Member<th>Action<tr><td>Ada<td><a href="/1"><i class="icon-pen"></i> Edit</a>
        <tr><td>Mei<td><a href="/2"><i class="icon-pen"></i> Edit</a></table>
      <nav><button>Go</button><button>Go</button></nav><div title="Stars">${'<button>Star</button>'.repeat(70)}</div>`);
    for (const element of [...page.querySelectorAll('*')].slice(0, 30)) {
      const json = JSON.stringify(fingerprint(element));
      expect(JSON.stringify(fingerprintSchema.parse(JSON.parse(json)))).to.equal(json);
    }
  });

  it("holds no field's value, whichever element it is of", () => {
    const page = app.show(`<form><label>Key <input value="zebra" data-value="zebra" title="zebra"></label>
      <label>Note <textarea>zebra</textarea></label><div contenteditable><p>zebra</p></div>
      <ul><li><span contenteditable>zebra</span><button>Drop</button></li><li>Other<button>Drop</button></li></ul></form>`);
    for (const element of page.body.querySelectorAll('*'))
      expect(JSON.stringify(fingerprint(element))).not.to.include('zebra');
  });

  it('holds no text that is marked as private, and still finds each element', () => {
    const html = `<h2>Key of <b data-private>zebra</b></h2><p><code data-heal-private title="zebra">zebra-1</code><button>Copy</button></p>
      <label><input type="checkbox"> Mail <span class="rr-mask">zebra</span></label><a href="/zebra" data-private>zebra</a>
      <div data-private><a href="/zebra/7" title="zebra">zebra</a><button title="zebra" data-owner="zebra"><img alt="zebra" src="zebra.png"></button>
      <label>Ward <select title="zebra"><option value="zebra">zebra</select></label><input type="radio" value="zebra"></div>
      <div data-sensitive><h3>zebra</h3><ul><li><span>zebra one</span><button>Drop</button><li><span>zebra two</span><button>Drop</button></ul></div>`;
    const fingerprints = [...app.show(html).body.querySelectorAll('*')].map((element) => fingerprint(element));
    const leaks = JSON.stringify(fingerprints).match(/.{0,40}zebra/g);
    expect(leaks, leaks?.join('\n')).to.equal(null);
    expect(fingerprints.at(-1).name).to.equal('Drop');
    const elements = [...app.show(html).body.querySelectorAll('*')];
    const find = (described) => resolve(described, { root: app.page, heal: false }).element;
    expect(fingerprints.map((described) => elements.indexOf(find(described)))).to.deep.equal([...elements.keys()]);

    app.page.querySelector('li:last-child span').textContent = 'zebra three';
    expect(fingerprints.slice(-2).map((described) => resolve(described, { root: app.page }).status)).to.deep.equal([
      'missing',
      'missing',
    ]);
  });

  describe('of a link with a token', () => {
    const [first, second] = ['q7Zk2VxN9bLw4TfR8mHc3JdY', 'Xp4Rt8Wq1ZnB6vKs3GdL9cFh'];
    const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">Open</a>`).join(' ');
    const found = (described, html) =>
      resolve(described, { root: app.show(html), heal: false }).element?.getAttribute('href');

    for (const start of ['/a?token=', '/a?x=', '/a#access_token=', '/reset/', 'https://other.test/?sig=']) {
      it(`holds none after ${start}, and finds the link with a new one`, () => {
        const described = fingerprint(app.show(links(start + first)).querySelector('a'));
        expect(JSON.stringify(described)).not.to.include(first.slice(0, 6));
        expect(found(described, links(start + second))).to.equal(start + second);
      });
    }

    it('tells it from a link that differs only by its token', () => {
      const described = fingerprint(app.show(links(`/a?x=${first}`, `/a?x=${second}`)).querySelector('a'));
      expect(found(described, links(`/a?x=${second}`, `/a?x=${first}`))).to.equal(`/a?x=${first}`);
    });

    it('still resolves if it was stored with the token in it', () => {
      const described = fingerprint(app.show(links('/a#page=1', '/a#page=2')).querySelector('a'));
      const href = `/a#access_token=${first}`;
      const lookAlikes = [{ has: `a${hash('/a#page=2')}`, lacks: `a${hash(href)}` }];
      expect(described.masked).to.equal(undefined);
      expect(found({ ...described, attributes: { href }, lookAlikes }, links('/a#page=2', href))).to.equal(href);
    });
  });

  it('passes all text through redact, before it is shortened', () => {
    const secret = 'tiger-lily';
    const page = app.show(`<section id="${secret}" class="${secret}"><h2>${secret}</h2><ul>
      <li>${secret}<a href="/x?key=${secret}" data-testid="${secret}" title="${secret}"><img src="${secret}.png">Show</a></li>
      <li>b<a href="/y">Show</a></li></ul><p>${'x'.repeat(94)} ${secret}</p><button>Copy ${secret}</button></section>`);
    const redact = (text) => text.replaceAll(secret, '•••');
    for (const element of page.body.querySelectorAll('*'))
      expect(JSON.stringify(fingerprint(element, { redact }))).not.to.include('tiger');
  });

  it('holds addresses without the origin', () => {
    const described = of(
      `<a href="${location.origin}/orders?page=2"><img src="${location.origin}/a.png" alt="Orders"></a>`,
      'a',
    );
    expect(described.attributes.href).to.equal('/orders?page=2');
    expect(JSON.stringify(described)).not.to.include(location.host);
    expect(of('<a href="cart.html">Cart</a>', 'a').attributes.href).to.equal('cart.html');
  });

  it('is the same with our toolbar in the page', () => {
    const toolbar =
      '<heal-ui style="position: fixed"><template shadowrootmode="open"><h2>Heal</h2><button>Go</button></template></heal-ui>';
    expect(of(`${toolbar}<button>Go</button>${toolbar}`, 'button')).to.deep.equal(of('<button>Go</button>', 'button'));
  });

  it('stays within 5 KB for an element with long texts and many attributes, deep in the page', () => {
    const long = (index) => `${index}${'漢'.repeat(300)}`;
    const names = ['title', 'aria-label', 'name', 'href', 'alt', 'placeholder', 'data-testid', ...'abcdefghijklmn'].map(
      (name, index) => `${name}="${long(index)}"`,
    );
    const links = Array.from(
      { length: 20 },
      (_, index) => `<h3>${long(index)}</h3>${long(index)}<a ${names.join(' ')}>${long(0)}</a>`,
    );
    const described = of(`${'<my-long-wrapper-element>'.repeat(200)}${links.join('')}`, 'a');
    expect(bytes(described)).to.be.at.most(5000);
    expect(resolve(described, { root: app.page }).element).to.equal(app.page.querySelector('a'));
  });

  it('finds its element again in a 40-deep tree of look-alike divs on a page of 50,000', () => {
    const page = app.show(`${'<div class="box">'.repeat(40)}${'</div>'.repeat(40)}`.repeat(1250));
    const element = page.querySelectorAll('div')[700 * 40 + 39];
    const described = fingerprint(element);
    expect(bytes(described)).to.be.at.most(5000);
    expect(resolve(described, { root: page, heal: false }).element).to.equal(element);
  });

  it('has selectors that match only its element, whatever the text', () => {
    const random = seeded(11);
    const pieces = [
      '"',
      "'",
      '\\',
      ']',
      '[',
      '${x}',
      '*/',
      '\n',
      ' ',
      '#',
      '.',
      '>',
      '1',
      'a',
      'é',
      '漢',
      '😀',
      '&',
      ':',
      '/ancestor::',
      '\u00a0',
    ];
    const hostile = () => Array.from({ length: 1 + random.below(6) }, () => random.pick(pieces)).join('');
    for (let round = 0; round < 60; round++) {
      const page = app.show(
        '<ul><li><b></b><button>Go</button></li><li><b>other</b><button>Go</button></li></ul><a href="#"></a><svg><g/></svg><o:p></o:p>',
      );
      page.querySelector('b').textContent = `row ${hostile()}`;
      page.querySelector('a').textContent = hostile();
      const elements = [...page.body.querySelectorAll('*')];
      for (const name of ['id', 'class', 'data-testid', 'name']) random.pick(elements).setAttribute(name, hostile());

      for (const element of elements) {
        const described = fingerprint(element);
        expect(described.selectors.length).to.be.at.least(2);
        for (const { kind, value } of described.selectors) {
          if (kind === 'role') {
            expect(JSON.parse(/^\w+\[name=(.*)\]$/s.exec(value)[1])).to.equal(described.name);
            continue;
          }
          const result = kind === 'xpath' && page.evaluate(value, page, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
          const matches = result
            ? Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index))
            : [...page.querySelectorAll(value)];
          expect(matches.length === 1 && matches[0] === element, value).to.equal(true);
        }
        expect(resolve(described, { root: page, heal: false }).element === element, JSON.stringify(described)).to.equal(
          true,
        );
      }
    }
  });
});

describe('names that a build or a framework made', () => {
  it('are told from names that people chose', () => {
    const made = [
      ':r1a:',
      '«r3»',
      '_r_5_',
      'ember1042',
      'a3f9c2e1',
      'dJwaza',
      'iMTHHz',
      '550e8400-e29b-41d4-a716-446655440000',
    ];
    const chosen = [
      'save',
      'firstName',
      'user-menu',
      'search_box',
      'checkoutForm',
      'NAV',
      'lengths',
      'imageURL',
      'nav_row_',
    ];
    expect(made.filter((name) => !isGenerated(name))).to.deep.equal([]);
    expect(chosen.filter((name) => !isStableId(name))).to.deep.equal([]);
  });

  it('are left out of the classes, as are utilities and states', () => {
    const classes =
      'btn Cart_remove__x7Gq2 sc-bdVaJa css-1x9k2q px-4 hover:bg-red-500 w-[3px] text-sm col-md-6 tab--active ng-dirty';
    expect(meaningfulClasses(classes)).to.deep.equal(['btn', 'Cart_remove']);
  });
});
