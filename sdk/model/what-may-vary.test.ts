import { expect } from '@open-wc/testing';
import { isSameMessage, messagePattern } from './dialog-text.js';
import { loosened, matchesPage, pagePattern } from './query-pattern.js';
import { recordedErrorOf } from './recorded-error.js';
import { isSameSite } from '../util/site.js';

describe("a dialog's message", () => {
  const inRunAndExport = (recorded, now) => [
    isSameMessage(recorded, now),
    new RegExp(`^${messagePattern(recorded)}$`).test(now),
  ];

  for (const [recorded, now] of [
    ['Order ORD-7K2M9 saved', 'Order ORD-X41QB saved'],
    ['Order ORD-7K2M9 saved', 'Order ORD-KXMPQ saved'],
    ['Order #1042 saved', 'Order #7 saved'],
    ['Order 1042 saved', 'Order 1043 saved'],
    ['Delete order 12?', 'Delete order 13?'],
    ['Rechnung 10432 gespeichert', 'Rechnung 73918 gespeichert'],
    ['Счёт 1000 сохранён', 'Счёт 1001 сохранён'],
    ['Supprimer la facture 10432 ?', 'Supprimer la facture 10517 ?'],
    ['請求書10432を2026年12月29日に保存しました', '請求書10433を2027年1月2日に保存しました'],
    ['Saved at 9:05 AM on Tue, Dec 29, 2026', 'Saved at 11:47 PM on Fri, Jan 1, 2027'],
    ['Saved 2026-12-29T17:01:02.123Z in 12 ms', 'Saved 2027-01-01T09:00:00.000Z in 340 ms'],
    ['Job 3f2a9c1e-77aa-4b0c-9d11-0a1b2c3d4e5f.', 'Job 00c0ffee-1234-4b0c-9d11-aaaabbbbcccc.'],
  ])
    it(`"${recorded}" fits "${now}"`, () => expect(inRunAndExport(recorded, now)).to.deep.equal([true, true]));

  for (const [recorded, now] of [
    ['Your changes were saved', 'Error: could not save'],
    ['Delete 1 customer?', 'Delete 4812 customers?'],
    ['Delete 1042 customers?', 'Delete 4812 customers?'],
    ['Order 12 pizzas?', 'Order 1200 pizzas?'],
    ['顧客1件を削除しますか？', '顧客4812件を削除しますか？'],
    ['請求書10432を保存しました', '請求書10432を保存できません'],
    ['1 Kunde gelöscht', '4812 Kunde gelöscht'],
    ['Sent 25000 points', 'Sent 75000 points'],
    ['Charged 1042 EUR', 'Charged 1043 EUR'],
    ['Charged €1042.', 'Charged €1043.'],
    ['Balance: -1042', 'Balance: -9042'],
    ['Mark 1 as paid?', 'Mark 48 as paid?'],
    ['Pay €10?', 'Pay €1000?'],
    ['Pay €10.00?', 'Pay $10.00?'],
    ['Pay EUR100?', 'Pay USD100?'],
    ['Free 100MB?', 'Free 900GB?'],
    ['Order ORD-7K2M9 saved', 'Order undefined saved'],
  ])
    it(`"${recorded}" does not fit "${now}"`, () =>
      expect(inRunAndExport(recorded, now)).to.deep.equal([false, false]));
});

describe('the query of a page', () => {
  const patternOf = (href) => pagePattern(`http://a.test${href}`, () => true);
  const fits = (recorded, now) => matchesPage(`http://a.test${now}`, patternOf(recorded));

  for (const [recorded, now] of [
    ['/done?status=paid&order=7&t=1767000000', '/done?t=1767000099&order=8&status=paid'],
    ['/done?state=xQfTzKpLmWvB&at=2026-12-29', '/done?state=abcdefgh&at=2027-01-01'],
    ['/#/done?status=paid&id=a1', '/#/done?status=paid&id=b2'],
    ['/done', '/done?utm_source=mail&v=81723'],
  ])
    it(`${recorded} fits ${now}`, () => expect(fits(recorded, now)).to.equal(true));

  for (const [recorded, now] of [
    ['/done?status=paid', '/done?status=declined'],
    ['/done?status=paid', '/done'],
    ['/#/done?status=paid', '/#/done?status=declined'],
    ['/done?success=1', '/done?success=0'],
    ['/done', '/done?error=declined'],
    ['/done?order=7', '/done?order=undefined'],
  ])
    it(`${recorded} does not fit ${now}`, () => expect(fits(recorded, now)).to.equal(false));

  it('may be caught before or after the app tidies it', () => {
    expect(loosened('/a?tab=all&welcome=yes', '/a?tab=all&sort=name')).to.equal('/a?tab=all&welcome=*&sort=*');
  });
});

describe('a recorded error', () => {
  const thrown = (text) => recordedErrorOf({ type: 'console', level: 'error', text, uncaught: true }).uncaught;

  it('holds no ids, times, addresses or data', () => {
    expect(thrown('Job 7f3a of ada@example.test failed at Tue Dec 29 2026 17:01:02')).to.equal(
      'Job * of * failed at *',
    );
    expect(thrown('Bad reply from https://a.test/x?token=abc {"key":"abc"}\nmore')).to.equal('Bad reply from *');
    expect(thrown('t.save is not a function')).to.equal(thrown('Qe.save is not a function'));
    const url = 'https://api.a.test/orders/1042/pay?token=abc';
    expect(recordedErrorOf({ type: 'request', method: 'POST', url, status: 502, duration: 1 })).to.deep.equal({
      request: '/orders/*/pay',
      method: 'POST',
    });
  });
});

it("the app's site takes in its ports and subdomains, and nothing else", () => {
  const same = (one, other) => isSameSite(`http://${one}`, `http://${other}`);
  expect([
    same('api.shop.test:8080', 'www.shop.test'),
    same('localhost:4000', 'shop.localhost'),
    same('api.shop.co.uk', 'shop.co.uk'),
  ]).to.deep.equal([true, true, true]);
  expect([
    same('ads.co.uk', 'shop.co.uk'),
    same('myshop.test', 'shop.test'),
    same('10.0.0.1', '127.0.0.1'),
  ]).to.deep.equal([false, false, false]);
});
