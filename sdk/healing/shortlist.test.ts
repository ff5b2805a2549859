import { expect } from '@open-wc/testing';
import { openFrame } from '../../test-fixtures/mutations/frame.js';
import { GONE, play } from '../../test-fixtures/mutations/scenarios.js';
import { fingerprint } from '../fingerprint/fingerprint.js';
import { resolve } from './resolve.js';
import { shortlist } from './shortlist.js';

describe('the shortlist for a model', () => {
  let app;
  before(() => (app = openFrame()));
  after(() => app.close());

  function offered(before, after) {
    const { recorded, element } = play(app, before, after, fingerprint);
    expect(resolve(recorded, { root: app.page }).element, 'a lower tier found it').to.equal(undefined);
    return shortlist(recorded, { root: app.page }).map((offer) =>
      offer.element === element ? 'the target' : offer.element.outerHTML,
    );
  }

  const form = (controls) => `<h1>Note</h1><p>Write something</p>${controls}<p>Thank you</p>`;
  const rows = (names, word, target) =>
    `<table>${names.map((name) => `<tr><td>${name}<td><button ${name === target ? 't' : ''}>${word}</button>`).join('')}</table>`;
  const links = Array.from(
    { length: 120 },
    (_, index) =>
      `<p><a href="/${index}">Topic ${'abcdefghijk'[index % 11]}${'lmnopqrstuv'[Math.floor(index / 11)]}</a></p>`,
  ).join('');

  for (const [name, before, after] of [
    [
      'a button with new words',
      form('<button t>Save</button><button>Help</button>'),
      form('<button t>Keep it</button><button>Help</button>'),
    ],
    ['a button that pays, for one that did', form('<button t>Buy</button>'), form('<button t>Checkout</button>')],
    ['a translated field', form('<label>Town <input t></label>'), form('<label>Wohnort <input t></label>')],
    [
      "the reworded button of the record's own row",
      rows(['Ada', 'Grace'], 'Archive', 'Grace'),
      rows(['Ada', 'Grace'], 'Put away', 'Grace'),
    ],
  ]) {
    it(`holds ${name}, and nothing else`, () => expect(offered(before, after)).to.deep.equal(['the target']));
  }

  for (const [name, before, after] of [
    ['an opposite', form('<button t>Save</button>'), form('<button>Cancel</button>')],
    ['something destructive', form('<button t>Rename</button>'), form('<button>Delete</button>')],
    ['something that pays', form('<button t>Preview</button>'), form('<button>Transfer funds</button>')],
    ['another kind of control', form('<button t>Save</button>'), form('<input aria-label="Keep">')],
    ['mere text', form('<button t>Save</button>'), form('<span>Nothing to keep</span>')],
    ['a hidden control', form('<button t>Save</button>'), form('<button hidden>Keep it</button>')],
    [
      'a neighbour that was there at recording',
      form('<button t>Save</button><button>Help</button>'),
      form('<button>Help</button>'),
    ],
    [
      'a control far away, which the fingerprint cannot know',
      form('<button t>Save</button>') + links,
      form('') + links,
    ],
    ["another record's button", rows(['Ada', 'Grace'], 'Delete', 'Ada'), rows(['Grace'], 'Delete')],
    ["another record's reworded button", rows(['Ada', 'Grace'], 'Archive', 'Ada'), rows(['Grace'], 'Put away')],
    [
      'one of several with the same words',
      form('<button t>Archive</button>'),
      form(rows(['Ada', 'Grace'], 'Put away')),
    ],
  ]) {
    it(`leaves out ${name}`, () => expect(offered(before, after)).to.deep.equal([]));
  }

  it('leaves out a rejected pick', () => {
    const { recorded, element } = play(
      app,
      form('<button t>Save</button>'),
      form('<button t>Keep it</button>'),
      fingerprint,
    );
    expect(shortlist(recorded, { root: app.page })).to.have.length(1);
    expect(shortlist(recorded, { root: app.page, rejected: [fingerprint(element)] })).to.deep.equal([]);
  });

  it('tells no value, token or markup', () => {
    const after = form('<label>Wohnort <input t value="Paris" class="wide" data-user="ada" name="ort"></label>');
    const { recorded } = play(app, form('<label>Town <input t></label>'), after, fingerprint);
    expect(shortlist(recorded, { root: app.page })[0].facts).to.deep.equal({
      role: 'textbox',
      name: 'Wohnort',
      attributes: { name: 'ort' },
      section: 'Note',
    });
    const link = play(
      app,
      form('<a t href="/a">Bill</a>'),
      form('<a href="/invoices/1042?token=abc">Receipt</a>'),
      fingerprint,
    );
    expect(shortlist(link.recorded, { root: app.page })[0].facts.attributes).to.deep.equal({ href: '/invoices/*' });
  });

  it('offers a stand-in for few of the elements that have gone', () => {
    const tempting = GONE.filter(([, before, after, options]) => {
      const { recorded } = play(app, before, after, fingerprint);
      return !options?.ignoreText && shortlist(recorded, { root: app.page }).length;
    });
    // Only meaning tells these from a rewording, so they are the model's to refuse.
    const known = [
      '"Edit", with "Editor" in its place',
      'the field "Email" that reads "Coupon" now, with id="first"',
      'the field "Gift wrap" that reads "Join the newsletter" now, with type="checkbox" id="option"',
    ];
    expect(tempting.map(([name]) => name).filter((name) => !known.includes(name))).to.deep.equal([]);
  });
});
