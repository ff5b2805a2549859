import { expect } from '@open-wc/testing';
import { openFrame } from '../../../test-fixtures/mutations/frame.js';
import { play } from '../../../test-fixtures/mutations/scenarios.js';
import { fingerprint } from '../../fingerprint/fingerprint.js';
import { Reader } from '../../fingerprint/reader.js';
import { Candidate } from '../candidate.js';
import { caseOf, judge } from '../judge.js';
import { resolve } from '../resolve.js';
import { searchFor } from '../search.js';
import { shortlist } from '../shortlist.js';
import { RULES } from './table.js';

const page = (controls) => `<h1>Note</h1>${controls}`;
const rows = (names, cell) =>
  `<table>${names.map((name) => `<tr><td>${name.replace('*', '')}<td>${cell(name.includes('*') ? 't' : '')}`).join('')}</table>`;
const button = (t) => `<button ${t} class="act">Edit</button>`;
const link = (t) => `<a ${t} href="#">Edit</a>`;
const icon = (name, more = '') => `<button t ${more}><i class="fa fa-${name}" style="padding: 8px"></i></button>`;
const drawing = (path) => `<button t><svg width="16" height="16"><path d="${path}"/></svg></button>`;
const month = (title, tag) => `<div><h2>${title}</h2><${tag}>11</${tag}><${tag} t>12</${tag}></div>`;
const part = (title, control) => `<section><h2>${title}</h2>${control}</section>`;
const far = '<p style="margin: 900px 0">Far below</p><ul><li>One<li>Two<li>Three</ul>';

/** What was recorded, what the rule refuses for it, and a change that it lets through. `t` marks the element. */
const CASES = {
  otherKind: [
    '<button t id="go">Find</button>',
    '<input t id="go" aria-label="Find">',
    '<a t id="go" href="#">Find</a>',
  ],
  noControl: ['<button t>Billing</button>', '<h2 t>Billing</h2>', '<a t href="#">Billing</a>'],
  onePassword: [
    '<input t type="password" class="secret">',
    '<input t class="secret">',
    ['<label>PIN <input t type="password" id="a"></label>', '<label>PIN <input t id="b"></label>'],
  ],
  otherRow: [rows(['Ada*', 'Grace'], button), rows(['Linus*'], button), rows(['Grace', 'Ada*'], link)],
  otherMonth: [month('May 2024', 'button'), month('June 2024', 'button'), month('2024 May', 'a')],
  otherScreen: [
    part('Address', '<button t>Next</button>'),
    part('Payment', '<button t>Next</button>'),
    part('Your address', '<a t href="#">Next</a>'),
  ],
  otherFieldName: [
    '<input t name="city" class="field">',
    '<input t name="coupon" class="field">',
    ['<label>City <input t name="city"></label>', '<label>City <input t name="town"></label>'],
  ],
  otherHeading: [
    `<b>Profile</b>${button('t')}<br><b>Billing</b>${button('')}`,
    `<b>Team</b>${button('t')}<br><b>Billing</b>${button('')}`,
    `<b>Billing</b>${link('')}<br><b>Profile</b>${link('t')}`,
  ],
  lacksVariable: ['<a t href="#">Ada</a>', '<a t href="#">Grace</a>', '<button t>Ada</button>', { required: ['Ada'] }],
  otherNumber: [
    '<button>1</button><button t>2</button>',
    '<button>1</button><button t>3</button>',
    '<a href="#">1</a><a t href="#">2</a>',
  ],
  empty: ['<p t class="note">Saved</p>', '<p t class="note" style="height: 20px"></p>', '<div t>Saved</div>'],
  lookAlike: [
    '<button t data-action="up">Move</button><button data-action="down">Move</button>',
    '<button t data-action="down">Move</button>',
    '<a href="#" data-action="down">Move</a><a t href="#" data-action="up">Move</a>',
  ],
  knownElement: [
    '<button t>Save</button><button>Help</button>',
    '<button t>Help</button>',
    '<button>Help</button><a t href="#">Save</a>',
  ],
  otherIcon: [icon('pen'), icon('trash'), [icon('pen', 'title="Edit"'), icon('brush', 'title="Edit" id="edit"')]],
  unfittingText: [icon('trash'), '<button t>Publish</button>', '<button t>Delete</button>'],
  otherFigures: [
    '<button t id="a">Pay €10</button>',
    '<button t id="a">Pay €1000</button>',
    '<button t>Pay 10 €</button>',
  ],
  otherWords: [
    '<button t id="a">通知を有効にする</button>',
    '<button t id="a">通知を無効にする</button>',
    '<button t id="b">通知を有効にする。</button>',
  ],
  onlyPosition: [
    '<hr><button t class="undo">Undo</button>',
    '<hr><button t style="padding: 8px"></button>',
    '<hr><button t class="undo" style="padding: 8px"></button>',
  ],

  otherSort: ['<button t>Save</button>', '<span t>Keep it</span>', '<a t href="#">Keep it</a>'],
  notShown: ['<button t>Save</button>', '<button t hidden>Keep it</button>', '<button t>Keep it</button>'],
  nearLookAlike: [
    '<button t data-action="up">Move</button><button data-action="down">Move</button>',
    '<button t data-action="down">Move</button>',
    '<button t data-action="up">Shift</button><button data-action="down">Move</button>',
  ],
  undescribed: ['<button t>Save</button>', drawing('M0 0H9V9'), '<button t>Keep it</button>'],
  otherAction: [
    '<button t>Preview</button>',
    '<button t>Transfer funds</button>',
    ['<button t>Buy</button>', '<button t>Checkout</button>'],
  ],
  otherMarkup: [
    '<label><input t type="radio" value="s"> Small</label>',
    '<label><input t type="radio" value="l"> Groß</label>',
    '<label><input t type="radio" value="s"> Klein</label>',
  ],
  elsewhere: [
    `<button t>Save</button>${far}`,
    `${far}<nav><a t href="#">Keep it</a></nav>`,
    `<button t>Keep it</button>${far}`,
  ],
};

describe('the rule', () => {
  let app;
  before(() => (app = openFrame()));
  after(() => app.close());

  function change(before, after, more) {
    const { recorded, element } = play(app, page(before), page(after), fingerprint);
    return { recorded: { ...recorded, ...more }, element };
  }

  for (const [name, { onlyForModel }] of Object.entries(RULES)) {
    const [before, refused, allowed, more] = CASES[name];
    const taken = (recorded) =>
      onlyForModel
        ? shortlist(recorded, { root: app.page }).map(({ element }) => element)
        : [resolve(recorded, { root: app.page }).element];

    it(`${name} refuses`, () => {
      const { recorded, element } = change(before, refused, more);
      const search = searchFor(recorded, new Reader(app.page, {}));
      const verdict = judge(search).find(({ candidate }) => candidate.element === element);
      // One of another kind is not even nominated.
      const candidate = verdict?.candidate ?? new Candidate(element, search);
      expect(!!RULES[name].refuses(caseOf(search, candidate, verdict?.signals ?? {}))).to.equal(true);
      expect(taken(recorded).includes(element)).to.equal(false);
    });

    it(`${name} does not refuse too much`, () => {
      const { recorded, element } = change(...(Array.isArray(allowed) ? allowed : [before, allowed]), more);
      expect(taken(recorded).includes(element)).to.equal(true);
    });
  }
});
