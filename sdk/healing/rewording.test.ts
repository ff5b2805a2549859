import { expect } from '@open-wc/testing';
import { openFrame } from '../../test-fixtures/mutations/frame.js';
import { seeded } from '../../test-fixtures/mutations/random.js';
import { play } from '../../test-fixtures/mutations/scenarios.js';
import { fingerprint } from '../fingerprint/fingerprint.js';
import { resolveForAbsence } from './absence.js';
import { resolve } from './resolve.js';

const page = (control) => `<h1>Your request</h1><p>All in one place</p><div>${control}</div><p>Need help?</p>`;

/** Each is a way for markup to seem to vouch for a button. */
const BUTTONS = {
  alone: (text) => page(`<button t>${text}</button>`),
  'under an id': (text) => page(`<button id="primary" t>${text}</button>`),
  'under a test id': (text) => page(`<button data-testid="primary" t>${text}</button>`),
  'under a name': (text) => page(`<input type="submit" name="decision" value="${text}" t>`),
  'under a tooltip': (text) => page(`<button id="primary" title="Decide" t>${text}</button>`),
  'under a name for screen readers': (text) => page(`<button id="primary" aria-label="Decide" t>${text}</button>`),
  'in a span': (text) => page(`<button id="primary"><span t>${text}</span></button>`),
  'as a scripted link': (text) => page(`<a id="primary" href="#decide" t>${text}</a>`),
  'as a div': (text) => page(`<div id="primary" style="cursor: pointer" t>${text}</div>`),
  'in a row': (text) =>
    page(`<table><tr><td>Ada<td><button t>${text}</button><tr><td>Grace<td><button>${text}</button></table>`),
};

const FIELDS = {
  'a box before its text': (text) => page(`<input type="checkbox" t> ${text}`),
  'a box with an id': (text) => page(`<input type="checkbox" id="option" t> ${text}`),
  'a box with a name, after its text': (text) => page(`<span>${text}</span><input type="checkbox" name="option" t>`),
  'a box with an id in a list': (text) => page(`<ul><li><input type="checkbox" id="option" t> ${text}</ul>`),
  'a box whose text goes on in a link': (text) =>
    page(`<input type="checkbox" id="option" t> Tick: <a href="/more">${text}</a>`),
  'a labelled box': (text) => page(`<label><input type="checkbox" name="option" t> ${text}</label>`),
  'a labelled field with a name': (text) => page(`<label>${text} <input name="first" t></label>`),
  'a field with a name, after its text': (text) => page(`${text} <input name="first" t>`),
  'a field before its floating label': (text) => page(`<input id="first" t><span>${text}</span>`),
  'a field with a placeholder': (text) => page(`<label>${text}</label><input id="first" placeholder="Type here" t>`),
  'a list in a table': (text) => page(`<table><tr><td>${text}<td><select name="first" t><option>One</select></table>`),
};

const pairs = (list) => list.split(/\s*;\s*/).map((pair) => pair.split(' > '));

describe('other text', () => {
  let app;
  before(() => (app = openFrame()));
  after(() => app.close());

  function replay(before, after, options = {}, look = resolve) {
    const { recorded, element } = play(app, before, after, fingerprint);
    const result = look(recorded, { root: app.page, ...options });
    const isTarget = (found) => !!found && (found.contains(element) || element.contains(found));
    if (result.element) return isTarget(result.element) ? 'taken' : 'another';
    return isTarget(result.reworded?.element) ? 'offered' : 'refused';
  }

  /** The places in which the outcome is none of those wanted. */
  const exceptions = (places, [before, now], ...wanted) =>
    Object.entries(places).flatMap(([place, render]) => {
      const ended = replay(render(before), render(now));
      return wanted.includes(ended) ? [] : `"${before}" as "${now}", ${place}: ${ended}`;
    });

  for (const pair of pairs(`+10 > -10; $10 > €10; Price ↑ > Price ↓; Pay €10 > Pay €1000; Pay 10 > Pay 1000; 👍 > 👎;
    Delete 1 customer > Delete 4812 customers; Send 10 BTC > Send 20 BTC; Give 10% > Give 15%; Grade A+ > Grade A-;
    メール通知を有効にする > メール通知を無効にする; 同意 > 不同意; Принять > Отклонить; Genehmigen > Ablehnen; Bán > Bàn;
    Speichern > Nicht speichern; Nicht senden > Senden; Continue > Buy annual plan; Sort A to Z > Sort Z to A;
    Deliver today > Deliver tomorrow; Start free trial > Start trial; Delete file > Delete page; Save > Send;
    Delete 1 > Delete 2; Pay 10 > Pay 99; Оплатить 10 > Оплатить 99; 1 löschen > 48 löschen; Pay 1042 > Pay 1043; Plan1 > Free2;
    Book 9:00 AM > Book 9:00 PM; Decrease 10 > Decrease 99;
    Archiviere 1042 Kunden > Archiviere 4812 Kunden; Approve 8f3a91c2 > Reject 77b0e4d1; Get 12x500ml pack > Get 24x500ml pack`)) {
    it(`offers "${pair[1]}" for "${pair[0]}", and never takes it`, () =>
      expect(exceptions(BUTTONS, pair, 'offered')).to.deep.equal([]));
  }

  for (const pair of pairs(`+10 > + 10; -10 > −10; Price ↑ > PRICE ↑; Pay €1,000 > Pay 1.000,00 €; Next → > Next ›;
    Inbox (3) > Inbox (128); Cart 1 > Cart 2; Show 12 more > Show 7 more; 1 Nachricht > 2 Nachrichten; Принять > ПРИНЯТЬ!;
    メール通知を有効にする > メール通知を有効にする。; Genehmigen > ✓ Genehmigen; Save > Save changes; Sign in > Log in;
    Synced 2 minutes ago > Synced 3 minutes ago; Check out > Checkout…; Bold (Ctrl+B) > Bold ⌘B; TAKE A TOUR > Take the tour; Next page > Go to next page`)) {
    it(`takes "${pair[1]}" for "${pair[0]}"`, () => expect(exceptions(BUTTONS, pair, 'taken')).to.deep.equal([]));
  }

  for (const pair of pairs('I agree > Subscribe; Email > Coupon; 通知を有効にする > 通知を無効にする')) {
    it(`does not take a field beside "${pair[1]}" for one beside "${pair[0]}"`, () => {
      expect(exceptions(FIELDS, pair, 'offered', 'refused')).to.deep.equal([]);
      const unchanged = Object.values(FIELDS).map((field) => replay(field(pair[0]), field(pair[1]), { heal: false }));
      expect(unchanged).not.to.include('taken');
    });
  }

  for (const pair of pairs('I agree > I AGREE *; Email > Email:; Notes (3) > Notes (4)')) {
    it(`takes a field beside "${pair[1]}" for one beside "${pair[0]}"`, () =>
      expect(exceptions(FIELDS, pair, 'taken')).to.deep.equal([]));
  }

  it('offers a box or a field whose text is another', () => {
    const { 'a box before its text': box, 'a labelled field with a name': field } = FIELDS;
    expect(exceptions({ box, field }, ['I agree', 'Subscribe'], 'offered')).to.deep.equal([]);
  });

  it('sees other text when an untied text becomes a label, and back', () => {
    const { 'a field with a name, after its text': untied, 'a labelled field with a name': tied } = FIELDS;
    const both = (now) => [replay(untied('I agree'), tied(now)), replay(tied('I agree'), untied(now))];
    expect(both('Subscribe')).not.to.include('taken');
    expect(both('I agree')).to.deep.equal(['taken', 'taken']);
  });

  it('does not answer another question of a dialog', () => {
    const dialog = (question) =>
      `<div role="dialog"><h2>${question}</h2><button>Cancel</button><button id="confirm" t>OK</button></div>`;
    const outcomes =
      pairs(`Delete 1 customer? > Delete 4812 customers?; Pay €10? > Pay €99?; Save the draft? > Close your account?;
      Delete order 1042 for good? > Delete order 1077 for good?; Delete this draft? > Delete the draft?`).map(
        ([before, now]) => replay(dialog(before), dialog(now)),
      );
    expect(outcomes).to.deep.equal(['offered', 'offered', 'offered', 'taken', 'taken']);
  });

  it('lets a URL vouch for other words, but not for another amount', () => {
    const link = (text) => page(`<a href="/checkout" t>${text}</a>`);
    expect(replay(link('Checkout'), link('Zur Kasse'))).to.equal('taken');
    expect(replay(link('Pay €10'), link('Pay €1000'))).to.equal('offered');
  });

  it('takes what changes by itself on an unchanged app', () => {
    const button = BUTTONS['under an id'];
    const list = (value) =>
      page(`<span id="c">Country</span><div id="land" role="combobox" tabindex="0" t>${value}</div>`);
    const note = (text) => page(`<p id="note" t>${text}</p>`);
    app.page.documentElement.lang = 'de';
    const outcomes = [
      [button, 'Synced just now', 'Synced 2 hours ago'],
      [button, 'Entwurf vor 1 Minute', 'Entwurf vor 3 Tagen'],
      [button, 'Inbox <span>3</span>', 'Inbox <span>128</span>'],
      [button, 'Open order 8f3a91c2', 'Open order 77b0e4d1'],
      [button, 'Open order 48213', 'Open order 91377'],
      [button, 'Rechnung 10432 öffnen', 'Rechnung 10433 öffnen'],
      [button, 'Track ORD-1042 by mail', 'Track ORD-977 by mail'],
      [button, 'Open commit abc1234', 'Open commit 9912345'],
      [button, 'Open booking KXMPQ7', 'Open booking 9ABCDE'],
      [button, 'Restore draft of 11:59 AM', 'Restore draft of 12:01 PM'],
      [button, 'Bericht vom 29.12.2026 laden', 'Bericht vom 2.1.2027 laden'],
      [button, 'Bericht vom 29. Dezember laden', 'Bericht vom 2. Januar laden'],
      [button, 'Inbox 3', 'Inbox 12'],
      [list, 'Chile', 'Norway'],
      [note, 'Updated Tue, 31 Dec 2024', 'Updated Wed, 1 Jan 2025'],
      [note, '1 item left', '250 items left'],
      [FIELDS['a box with an id'], 'Backup, 5 minutes ago', 'Backup, 1 hour ago'],
      [FIELDS['a labelled field with a name'], 'Amount (you have €10)', 'Amount (you have €95)'],
    ].map(([render, before, now]) => [now, replay(render(before), render(now))]);
    app.page.documentElement.lang = '';
    expect(outcomes.filter(([, ended]) => ended !== 'taken')).to.deep.equal([]);
  });

  it('takes any random id for another, but not the control of another record', () => {
    const { pick } = seeded(7);
    const random = (shape) => shape.replace(/x/g, () => pick([...'0123456789abcdef']));
    const faults = ['xxxxxxxx', 'x'.repeat(16), 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'].flatMap((shape) =>
      Array.from({ length: 30 }, () => [`Node 1 comment ${random(shape)}`, `Node 1 comment ${random(shape)}`]).filter(
        (pair) => replay(...pair.map(BUTTONS['as a scripted link'])) !== 'taken',
      ),
    );
    expect(faults).to.deep.equal([]);

    const orders = (...ids) =>
      page(ids.map((id) => `<button ${id === ids[0] ? 't' : ''}>Cancel order ${id}</button>`).join(''));
    for (const [gone, ...others] of [
      ['8f3a91c2', '77b0e4d1'],
      ['10432', '10433'],
      ['of 29 Dec', 'of 30 Dec'],
    ])
      expect(replay(orders(gone, ...others), orders(...others))).not.to.equal('taken');
  });

  it('counts a reworded message as still there, and a button that turned around as gone', () => {
    const [banner, button] = [(text) => page(`<p id="error" t>${text}</p>`), BUTTONS['under an id']];
    expect(replay(banner('Payment failed'), banner('Card declined'), {}, resolveForAbsence)).to.equal('taken');
    expect(replay(button('Follow'), button('Unfollow'), {}, resolveForAbsence)).not.to.equal('taken');
  });

  it('protects a fingerprint of the first release, which still finds its element', async () => {
    const cases = await (await fetch('/test-fixtures/version-1/fingerprints.json')).json();
    const outcomes = cases.map(({ page, changed, fingerprint: stored }) => {
      const [unchanged, { status, reworded }] = [page, changed].map((html) =>
        resolve(stored, { root: app.show(html) }),
      );
      return [unchanged.status, status, reworded?.element.localName === stored.tag];
    });
    expect(outcomes).to.deep.equal(Array(5).fill(['found', 'missing', true]));
  });

  it('does not offer what was rejected', () => {
    const button = BUTTONS['under an id'];
    const rejected = [play(app, button('Ablehnen'), '', fingerprint).recorded];
    expect(replay(button('Genehmigen'), button('Ablehnen'), { rejected })).to.equal('refused');
  });

  it('never takes another sign, currency, amount or word, and always takes the same in other dress', () => {
    const { pick, below, shuffle } = seeded(14);
    const VERBS = [
      'Pay',
      'Überweisen',
      'Оплатить',
      'Πληρωμή',
      'ادفع',
      'שלם',
      'भुगतान',
      'ชำระ',
      '支払う',
      '支付',
      '결제',
    ];
    const CURRENCIES = ['€', '$', '£', '¥', '₹', '₽', '₩', '₿', 'CHF', 'TRY', 'zł', '円'];
    const ZEROS = [0x30, 0x30, 0x660, 0x966, 0xff10];
    const faults = Array.from({ length: 150 }, () => {
      const [[verb, otherVerb], [currency, otherCurrency]] = [shuffle(VERBS), shuffle(CURRENCIES)];
      const [sign, otherSign] = shuffle(['', '+', '-']);
      const [zero, isPrefix, cents] = [pick(ZEROS), !below(2), pick(['', '.50', ',99'])];
      const label = (parts) => {
        const digits = `${parts.amount}${cents}`.replace(/\d/g, (digit) => String.fromCodePoint(zero + Number(digit)));
        const sum = isPrefix ? `${parts.currency}${digits}` : `${digits} ${parts.currency}`;
        return `${parts.verb} ${parts.sign}${sum}`;
      };
      const parts = { verb, currency, sign, amount: 1 + below(999) };
      const change = pick([
        { verb: otherVerb },
        { verb: `${otherVerb} ${verb}` },
        { currency: otherCurrency },
        { sign: otherSign },
        { amount: pick([parts.amount + 1, parts.amount * 100]) },
      ]);
      const dressed = pick([{ verb: verb.toUpperCase() }, { verb: `${verb}:` }, { verb: ` ${verb}\u00a0` }]);
      const place = Object.fromEntries([pick(Object.entries(BUTTONS))]);
      return [
        ...exceptions(place, [label(parts), label({ ...parts, ...change })], 'offered', 'refused'),
        ...exceptions(place, [label(parts), label({ ...parts, ...dressed })], 'taken'),
      ];
    });
    expect(faults.flat()).to.deep.equal([]);
  });
});
