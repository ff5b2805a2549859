import { expect } from '@open-wc/testing';
import { secretKindOf } from './secret-values.js';
import { maskUrls, replaceUrlSecrets } from './url-masking.js';

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = 'q7Zk2VxN9bLw4TfR8mHc3JdY';
const HEX = '9f86d081884c7d659a2feaa0c55ad015';
const JWT = ['eyJhbGciOiJIUzI1NiJ9', 'eyJzdWIiOiJhZGEifQ', 'c2lnbmVk'].join('.');
const UUID = '3f2b8c1e-7a4d-4e9b-b6c2-1d5e8f0a9c37';
const pem = (what: string): string => `-----BEGIN ${what}-----\nMIIB\n-----END ${what}-----`;

describe('the masker for URLs', () => {
  for (const marked of [
    '/in?token=<abc>&page=2',
    '/#access_token=<abc>&token_type=bearer',
    '/#/reset?user%5Bpassword%5D=<a%20b>',
    'https://ada:<p@ss>@shop.test/a@b',
    `https://<${RANDOM}>@git.test/a.git`,
    `/a?x=<${RANDOM}>&y=<${HEX}>&id=<${JWT}>`,
    '/back?code=<918273>&key=<a1b2c3d4>',
    '/in?next=<%2Fa%3Ftoken%3Dabc>',
    `/cart;jsessionid=<${HEX}>`,
    `/reset-password/<${RANDOM}>/form`,
    `/open/<${JWT}>`,
    'Could not load /a?sig=<1>. Try (/b?token=<2>), or "/c?a=1&amp;token=<3>".',
  ]) {
    it(`masks ${marked}`, () => {
      const masked = maskUrls(marked.replace(/[<>]/g, ''));
      expect(masked).to.equal(marked.replace(/<.*?>/g, '•••'));
      expect(maskUrls(masked)).to.equal(masked);
    });
  }

  for (const url of [
    '/search?keyword=shoes&shipping=express&postcode=110001&passengers=2&author=ada',
    '/cart?code=SUMMER2024&key=name&status=paid&auth=true',
    `/orders?order=${UUID}&id=${RANDOM}&commit=${HEX}&ref=ORD-2024-000123`,
    `/documents/${RANDOM}/edit`,
    '/in?token=${token}&sig=*',
    '/in?next=%2Forders%2F42%3Ftab%3Ditems&view=customerAccountSettingsPanel',
    'ssh://git@git.test:22/a.git mailto:ada@shop.test https://shop.test:8080/@ada',
    'sk-fading-circle npm_config_registry',
  ]) {
    it(`leaves ${url}`, () => expect(maskUrls(url)).to.equal(url));
  }

  it('names each secret, and gives it as the URL spells it', () => {
    const named = replaceUrlSecrets('//a:b@c/?api_key=d%2B.', (value, name) => `[${name} ${value}]`);
    expect(named).to.equal('//a:[sitePassword b]@c/?api_key=[api_key d%2B.]');
  });
});

describe('a typed value', () => {
  for (const [kind, values] of Object.entries({
    apiKey: [
      `sk_${'live'}_abcdefghijkl`,
      `ghp_${'A'.repeat(36)}`,
      `AKIA${'EXAMPLE2'.repeat(2)}`,
      `acme_${RANDOM}`,
      `{"key": "${RANDOM}"}`,
      HEX,
    ],
    privateKey: [pem('PRIVATE KEY'), pem('OPENSSH PRIVATE KEY').slice(0, 40)],
    token: [JWT, `Bearer ${JWT}`],
    secretUrl: ['postgres://ada:tulip@db.test/shop', 'https://shop.test/?token=abc', 'Server=db;Password=tulip'],
    iban: ['DE89370400440532013000', 'gb82 west 1234 5698 7654 32', 'Pay BE68 5390 0754 7034 by May'],
    cardNumber: ['4242 4242 4242 4242'],
    plain: [
      UUID,
      'ORD-2024-000123-EU-WEST-7K2M9',
      '1Z999AA10123456784',
      '01ARZ3NDEKTSV4RRFFQ69G5FAV',
      '507f1f77bcf86cd799439011',
      `${HEX}a3bf4f1b`,
      'SW1A 1AA',
      '110001',
      'DE89370400440532013001',
      `https://docs.test/d/${RANDOM}/edit?usp=sharing`,
      'Please reset my password, the token has expired.',
      'Donaudampfschifffahrtsgesellschaftskapitän',
      'AbstractSingletonProxyFactoryBean2',
      'XMLHttpRequestEventTarget',
      'Win10_22H2_English_x64v1.iso',
      'ada.lovelace+1767225600000@example.test',
      pem('PUBLIC KEY'),
    ],
  })) {
    for (const value of values) it(`is ${kind}: ${value}`, () => expect(secretKindOf(value) ?? 'plain').to.equal(kind));
  }
});
