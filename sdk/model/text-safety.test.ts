import { expect } from '@open-wc/testing';
import { seeded } from '../../test-fixtures/mutations/random.js';
import { absoluteUrl, matchesPattern, routePattern } from './url.js';
import { cutShort, Redactor } from '../secrets/redactor.js';
import { RecallingRedactor } from '../secrets/secret-digests.js';
import { expand, literal, piecesOf, substitute, templateOf } from './variables.js';

const textOf = (random, pieces, least = 0) =>
  Array.from({ length: least + random.below(9) }, () => random.pick(pieces)).join('');

describe('variables', () => {
  it('are filled in once, and only by their own names', () => {
    expect(expand('${a} $${a}', { a: '${b}' })).to.equal('${b} ${a}');
    expect(() => expand('${constructor}', {})).to.throw('The variable "constructor" has no value.');
  });

  it('can follow a dollar sign', () => {
    expect(expand('Total: $$${sum}', { sum: '12' })).to.equal('Total: $12');
    expect(expand(substitute('${sign}${sum}', { sign: '$' }), { sum: '12' })).to.equal('$12');
    const random = seeded(6);
    for (let round = 0; round < 500; round++) {
      const [before, after] = [0, 1].map(() => textOf(random, ['$', '{', '}', 'a', '${a}', ' '], 1));
      const pieces = [before, { name: 'a' }, after];
      expect(piecesOf(templateOf(pieces))).to.deep.equal(pieces);
    }
  });

  it('leave any typed text as it was', () => {
    const random = seeded(3);
    for (let round = 0; round < 500; round++) {
      const text = textOf(random, ['$', '{', '}', 'a', '${a}', '$&', ' ']);
      expect(expand(literal(text), { a: 'wrong' })).to.equal(text);
    }
  });
});

describe('a URL pattern', () => {
  it('has a star for each id, and keeps words', () => {
    const patterns = {
      '/orders/1042/edit?tab=2': '/orders/*/edit',
      '/u/6f1c2a9e-77aa-4c1b-9d2e-0a1b2c3d4e5f': '/u/*',
      '/#/track/ORD-7K2M9?x=1': '/#/track/*',
      '/api/v2/step-3/page2.html#top': '/api/v2/step-3/page2.html',
    };
    for (const [href, pattern] of Object.entries(patterns))
      expect(routePattern(`http://a.test${href}`)).to.equal(pattern);
  });

  it('does not let a star cross a slash, or another page through', () => {
    for (const href of ['/orders/1/edit', '/orders', '/users/1'])
      expect(matchesPattern(`http://a.test${href}`, '/orders/*')).to.equal(false);
  });

  it('matches the URL that it was made from', () => {
    const random = seeded(4);
    for (let round = 0; round < 500; round++) {
      const url = new URL(
        `http://a.test/${textOf(random, ['/', 'a', '12', '.', '?q=1', '#/', '#x', '(', 'é', '*', ' '])}`,
      ).href;
      expect(matchesPattern(url, routePattern(url)), url).to.equal(true);
    }
  });

  it('lies under the folder of a base address', () => {
    expect(absoluteUrl('/login?a=1', 'http://a.test/staging')).to.equal('http://a.test/staging/login?a=1');
    expect(absoluteUrl('/app?a=1', 'http://a.test/app/')).to.equal('http://a.test/app?a=1');
    expect(absoluteUrl('/app/login', 'http://a.test/app/')).to.equal('http://a.test/app/login');
  });
});

describe('the redactor', () => {
  it('finds a secret as it is, in a URL and in JSON', () => {
    const random = seeded(5);
    for (let round = 0; round < 300; round++) {
      const secret = `Zq9${textOf(random, ['a', '"', '\\', ' ', '&', '(', '*', '!', 'é', '+', '%', '.'], 3)}x`;
      const redactor = new Redactor();
      redactor.set('password', secret);
      for (const spelling of [
        secret,
        encodeURIComponent(secret),
        String(new URLSearchParams({ p: secret })),
        JSON.stringify(secret),
      ]) {
        expect(redactor.pageText(`<${spelling}>`), secret).not.to.contain('Zq9');
      }
    }
  });

  it('finds a secret that is longer than a regular expression may be', () => {
    const secret = Array.from({ length: 20_000 }, (_, index) => `k${index}`).join(' ');
    const redactor = new Redactor();
    redactor.set('key', secret);
    expect(redactor.logText(`<${secret}><${encodeURIComponent(secret)}>`)).to.equal('<•••><•••>');
  });

  it('masks a secret wherever a cut goes through it', () => {
    const redactor = new Redactor();
    const secret = 'Zq9xZq9x"long token';
    redactor.set('token', secret);
    for (let kept = 4; kept < secret.length; kept++) {
      const message = `It says ${JSON.stringify(cutShort(`Key ${secret}`, 4 + kept))}. Wait…`;
      expect(redactor.logText(message)).to.equal('It says "Key •••…". Wait…');
    }
  });

  it('masks a short secret in logs where it stands alone', () => {
    const redactor = new Redactor();
    redactor.set('cardCode', '737');
    expect(redactor.logText('cvc 737, order 17370, v1.737, B737')).to.equal('cvc •••, order 17370, v1.737, B737');
  });

  it('masks a secret in Base64, wherever in the encoded text it stands', () => {
    const redactor = new Redactor();
    redactor.set('password', 'plum-Tree-4821');
    for (const user of ['', 'a:', 'ab:', 'ada:'])
      expect(redactor.logText(btoa(`${user}plum-Tree-4821`))).to.match(/^.{0,6}•••.{0,3}$/);
  });

  it('knows a secret again from its digests, which do not hold it', () => {
    const first = new RecallingRedactor();
    first.setAll({ token: 'Bearer q7Zk2VxN9bLw4TfR8mHc3JdY', password: 'plum Tree-4821', pin: '4821' });
    const stored = JSON.stringify(new RecallingRedactor(first.digests).digests);
    expect(stored).not.to.match(/plum|q7Zk|pin/);
    const third = new RecallingRedactor(JSON.parse(stored));
    expect(third.pageText('plum Tree-4822 is not it')).to.equal('plum Tree-4822 is not it');
    expect(third.pageText('Key q7Zk2VxN9bLw4TfR8mHc3JdY, ?p=plum+Tree-4821')).to.equal('Key •••, ?p=•••');
    expect(third.pageText('It is plum Tree-4821.')).to.equal('It is •••.');
    expect(third.values).to.deep.equal({ password: 'plum Tree-4821' });
  });

  it("leaves an everyday word in the page's text, but not in logs", () => {
    const redactor = new Redactor();
    redactor.set('password', 'admin');
    expect([redactor.pageText('/admin/users'), redactor.logText('pw=admin')]).to.deep.equal(['/admin/users', 'pw=•••']);
  });
});
