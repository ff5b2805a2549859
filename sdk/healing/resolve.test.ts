import { expect } from '@open-wc/testing';
import { openFrame } from '../../test-fixtures/mutations/frame.js';
import { play } from '../../test-fixtures/mutations/scenarios.js';
import { fingerprint } from '../fingerprint/fingerprint.js';
import { resolve } from './resolve.js';
import { retarget } from './retarget.js';

describe('resolve', () => {
  let app;
  before(() => (app = openFrame()));
  after(() => app.close());

  function replay(before, after, options = {}, change = (described) => described) {
    const { recorded, element } = play(app, before, after, fingerprint);
    const result = resolve(change(recorded), { root: app.page, ...options });
    return { ...result, isTarget: !!element && result.element === element };
  }

  const rows = (names, target, style = 'remove', word = 'Delete') =>
    `<table>${names.map((name) => `<tr><td>${name}<td><button class="${style}" ${name === target ? 't' : ''}>${word}</button>`).join('')}</table>`;

  describe('names the tier that decided', () => {
    it('0: the primary selector still holds', () => {
      const result = replay('<button id="pay" t>Pay</button>', '<button id="pay" t>Pay now</button>');
      expect(result).to.include({ status: 'healed', tier: 0, isTarget: true });
      expect(result.evidence).to.include('it has the same id');
    });

    it('1: another selector holds', () => {
      const result = replay(
        '<button id="pay" t>Pay</button><button>Help</button>',
        '<button>Help</button><button t>Pay</button>',
      );
      expect(result).to.include({ status: 'healed', tier: 1, isTarget: true });
    });

    it('2: attributes and text', () => {
      const result = replay(
        '<button id="pay" t>Pay</button><button>Help</button>',
        '<button>Help</button><button t>Pay now</button>',
      );
      expect(result).to.include({ status: 'healed', tier: 2, isTarget: true });
      expect(result.evidence).to.include('its text is similar');
    });

    it('3: structure', () => {
      const list = `<ul>${['Mei', 'Ada'].map((name) => `<li>${name} <a href="#" ${name === 'Ada' ? 't' : ''}>Delete</a>`).join('')}</ul>`;
      const result = replay(rows(['Ada', 'Mei'], 'Ada'), list);
      expect(result).to.include({ status: 'healed', tier: 3, isTarget: true });
      expect(result.evidence).to.include('it is in the same row');
    });

    it('4: the looks of an icon with no name', () => {
      const icons = (build, glyphs) =>
        glyphs.map((glyph) => `<button class="css-${build}${glyph}" ${glyph === 'b' ? 't' : ''}></button>`).join('') +
        `<style>${glyphs.map((glyph) => `.css-${build}${glyph}::before { content: "${glyph}" }`).join('')}</style>`;
      const result = replay(
        `<div>${icons('4q', ['a', 'b'])}</div>`,
        `<p>${icons('9k', ['c', 'a', 'd', 'b', 'e'])}</p>`,
      );
      expect(result).to.include({ status: 'healed', tier: 4, isTarget: true });
      expect(result.evidence).to.include('it has the same icon');
    });

    it('5: where the step led', () => {
      const pages = [
        '<button t>Basket</button><button>Help</button>',
        '<a href="/help">Aide</a><a href="/cart/7041" t>Panier</a>',
      ];
      const leadingTo = (described) => ({ ...described, navigation: { leadsTo: '/cart/*' } });
      expect(replay(...pages).status).to.equal('missing');
      expect(replay(...pages, {}, leadingTo)).to.include({ status: 'healed', tier: 5, isTarget: true });
    });

    it('5: history, when the app is rolled back after an accepted heal', () => {
      const [old, current] = ['<button id="buy" t>Buy</button>', '<a href="/pay" t>Zur Kasse</a>'];
      const history = [play(app, old, old, fingerprint).recorded];
      expect(replay(current, old).status).to.equal('missing');
      expect(replay(current, old, { history, heal: false })).to.include({ status: 'found', tier: 5, isTarget: true });
    });
  });

  it('reports a heal, and nothing while healing is off, once the primary selector is broken', () => {
    const pages = ['<button id="save" t>Save</button>', '<button id="store" t>Save</button>'];
    expect(replay(...pages)).to.include({ status: 'healed', isTarget: true });
    expect(replay(...pages, { heal: false }).status).to.equal('missing');
  });

  it('is less confident the more has changed, and refuses below the threshold', () => {
    const before = '<nav><a id="help" href="/help" t>Help centre</a></nav>';
    const slightly = replay(before, '<nav><a href="/help" t>Help centre</a></nav>');
    const much = ['<div style="margin: 90px"><button t>Help centre</button></div>'];
    const { confidence } = replay(before, ...much, { threshold: 0 });
    expect(confidence).to.be.below(slightly.confidence);
    expect(replay(before, ...much, { threshold: confidence + 0.01 }).status).to.equal('missing');
  });

  it('refuses another sum under the same id, and says what has changed', () => {
    const pay = (sum) => `<button id="pay" t>Pay ${sum}</button>`;
    const { status, candidates } = replay(pay('€10'), pay('€1000'));
    expect([status, candidates[0].whyNot]).to.deep.equal(['missing', 'it says "Pay €1000", not "Pay €10"']);
    expect(replay(pay('€10'), pay('€10')).status).to.equal('found');
  });

  it('lists the nearest candidates and why each lost', () => {
    const { status, candidates } = replay(rows(['Ada', 'Mei', 'Omar'], 'Ada'), rows(['Mei', 'Omar']));
    expect(status).to.equal('missing');
    expect(candidates.slice(0, 2)).to.have.deep.members(
      ['Mei', 'Omar'].map((name) => ({
        label: `button "Delete" in the row "${name}"`,
        confidence: 0,
        whyNot: 'it is in another row',
      })),
    );
  });

  it('calls two equally good candidates ambiguous', () => {
    const { status, candidates } = replay(
      '<button id="a" t>Export</button>',
      '<p><button>Export</button><button>Export</button></p>',
    );
    expect(status).to.equal('ambiguous');
    expect(candidates.map(({ whyNot }) => whyNot)).to.deep.equal(Array(2).fill('another element fits about as well'));
  });

  it('does not propose a rejected candidate again', () => {
    const pages = ['<button id="save" t>Save</button>', '<button t>Save changes</button>'];
    const rejected = [fingerprint(replay(...pages).element)];
    const { status, candidates } = replay(...pages, { rejected });
    expect(status).to.equal('missing');
    expect(candidates[0].whyNot).to.equal('this heal was rejected before');
  });

  it('needs no heal for links when the app is served from another folder', () => {
    const { recorded } = play(
      app,
      '<a href="/shop/cart" t>Cart</a>',
      '<a href="/staging/shop/cart" t>Cart</a>',
      fingerprint,
    );
    // A frame that has been written to takes the URL of the page that wrote it.
    const markup = app.page.body.innerHTML;
    const url = location.href;
    history.replaceState(null, '', '/staging/shop/home');
    const moved = openFrame();
    moved.page.write(markup);
    moved.page.close();
    history.replaceState(null, '', url);
    const statusFrom = (page) =>
      resolve({ ...recorded, navigation: { page } }, { root: moved.page, heal: false }).status;
    expect([statusFrom('/shop/home'), statusFrom('/staging/shop/home')]).to.deep.equal(['found', 'missing']);
    moved.close();
  });

  it('finds text that held a secret, given the same redaction', () => {
    const redact = (text) => text.replaceAll('hunter22', '•••');
    const html = '<button t>Copy hunter22</button>';
    const { recorded, element } = play(app, html, html, (target) => fingerprint(target, { redact }));
    expect(resolve(recorded, { root: app.page, redact, heal: false }).element).to.equal(element);
  });

  it('never picks from our own toolbar, and leaves the page untouched', () => {
    const toolbar = '<heal-ui><template shadowrootmode="open"><button>Finish</button></template></heal-ui>';
    const { recorded } = play(app, '<button t>Finish</button>', toolbar, fingerprint);
    const observer = new MutationObserver(() => {});
    observer.observe(app.page, { subtree: true, childList: true, attributes: true });
    expect(resolve(recorded, { root: app.page })).to.deep.equal({ status: 'missing', candidates: [] });
    expect(observer.takeRecords()).to.have.length(0);
  });

  it('copes with a hand-written fingerprint and with selectors that do not parse', () => {
    app.show('<button id="go">Go</button>');
    const selectors = [
      { kind: 'css', value: '[[' },
      { kind: 'xpath', value: '//*[' },
    ];
    expect(
      resolve({ selectors, tag: 'button', name: 'Go', attributes: { id: 'go' } }, { root: app.page }).element?.id,
    ).to.equal('go');
    expect(resolve({ selectors: [], tag: 'video' }, { root: app.page }).status).to.equal('missing');
  });

  describe('with a variable in the target', () => {
    const as = (replacements) => (described) => retarget(described, replacements);
    const links = (names, target) =>
      names
        .map((name) => `<p><a href="/people/${name.length}" ${name === target ? 't' : ''}>Open ${name}</a></p>`)
        .join('');
    const names = ['Ada', 'Adam', 'Mei "M" O\'Neil'];

    for (const wanted of names.slice(1)) {
      it(`finds the row of ${wanted}`, () => {
        const result = replay(rows(names, 'Ada'), rows(names, wanted), { heal: false }, as({ Ada: wanted }));
        expect(result).to.include({ status: 'found', isTarget: true });
      });

      it(`finds the link to ${wanted}, whose address is another`, () => {
        const result = replay(links(names, 'Ada'), links(names, wanted), { heal: false }, as({ Ada: wanted }));
        expect(result).to.include({ status: 'found', isTarget: true });
      });
    }

    it('finds nothing where the value has no row or link', () => {
      expect(replay(rows(names, 'Ada'), rows(names), {}, as({ Ada: 'Omar' })).status).to.equal('missing');
      expect(replay(links(names, 'Ada'), links(names), {}, as({ Ada: 'Omar' })).status).to.equal('missing');
    });

    it("finds a row whose other cells and attributes are its own record's", () => {
      const people = (target) =>
        `<table>${[
          ['Ada', 'Oslo', 7],
          ['Mei', 'Lima', 9],
        ]
          .map(
            ([name, town, id]) =>
              `<tr><td>${town}<td>${name}<td><button data-person="${id}" ${name === target ? 't' : ''}>Edit</button>`,
          )
          .join('')}</table>`;
      expect(replay(people('Ada'), people('Mei'), { heal: false }, as({ Ada: 'Mei' }))).to.include({
        status: 'found',
        isTarget: true,
      });
    });

    it("does not fall back on the recorded row's link, whose address is still as recorded", () => {
      const people = `<table><tr><td>Ada<td><a href="/people/7" t>Edit</a><tr><td>Mei<td><a href="/people/9">Edit</a></table>`;
      expect(replay(people, people, {}, as({ Ada: 'Omar' })).status).to.equal('missing');
    });

    it('finds the row by a cell that is too far along to have been remembered', () => {
      const note = 'one two three four five six seven eight nine ten eleven twelve';
      const people = (target) =>
        `<table>${['Ada', 'Mei'].map((name, index) => `<tr><td>Order ${index + 700}<td>${note}<td>${name}<td>Open<td>Gold<td><button ${name === target ? 't' : ''}>Edit</button>`).join('')}</table>`;
      expect(replay(people('Ada'), people('Mei'), {}, as({ Ada: 'Mei' })).isTarget).to.equal(true);
    });

    it('does not take the recorded element for every value, where the replaced text was never its own', () => {
      expect(replay(rows(names, 'Adam'), rows(names), {}, as({ Grace: 'Omar' })).status).to.equal('missing');
      expect(replay(links(names, 'Adam'), links(names), {}, as({ Grace: 'Omar' })).status).to.equal('missing');
    });

    it('rewrites the selectors, and leaves its input alone', () => {
      const { recorded, element } = play(app, rows(names, 'Ada'), rows(names, names[2]), fingerprint);
      const copy = structuredClone(recorded);
      const [{ value }] = retarget(recorded, { Ada: names[2] }).selectors;
      expect(app.page.evaluate(value, app.page, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue).to.equal(
        element,
      );
      expect(recorded).to.deep.equal(copy);
    });
  });
});
