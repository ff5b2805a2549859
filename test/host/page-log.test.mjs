import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  cumulativeShift,
  LOG_LIMITS,
  loggedText,
  maskBody,
  maskHeaders,
  maskMessage,
  maskUrls,
  matchesRoute,
  Observer,
  PageLog,
  Redactor,
} from '../../scripts/built/sdk.mjs';

test('bodies lose the values of secret-looking keys, and keep the rest', () => {
  const cases = [
    '{"user":"ada","password":"<a\\"b>","n":1}',
    '{"tokens":["<1>",{"id":"<2>"}],"kept":{"pin":"<3>","name":"x"},"hasPassword":true}',
    '{"a":1}\n{"apiKey" : "<1>"}',
    '{"next":"/in?access_token=<1>&page=2"}',
    'user=ada&user%5Bpassword%5D=<1>&jwt=<2>&page=2',
    '--b\r\nContent-Disposition: form-data; name="pwd"\r\n\r\n<1>\r\n--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n2\r\n--b--',
    '{"author":"Ada","shipping":"post","sessions":3}',
  ];
  for (const marked of cases) assert.equal(maskBody(marked.replace(/[<>]/g, '')), marked.replace(/<.*?>/g, '•••'));
  assert.equal(maskBody('{"cvc":123,"secret":"cut of'), '{"cvc":"•••","secret":"•••"');
  assert.equal(maskBody('<p><input value=abc name="csrf"></p>'), '<p><input value="•••" name="csrf"></p>');
});

test('no beginning of a JSON body shows a secret', () => {
  const body = JSON.stringify({ a: [1, { token: ['ZZ\\"ZZ', { b: 'ZZ' }] }], password: 'ZZ, "ZZ": ZZ', c: 'kept' });
  for (let length = 1; length <= body.length; length++) assert.doesNotMatch(maskBody(body.slice(0, length)), /Z/);
  assert.match(maskBody(body), /"c":"kept"/);
});

test('headers and addresses lose their credentials', () => {
  const secret = [
    'Authorization',
    'Proxy-Authorization',
    'Cookie',
    'Set-Cookie',
    'X-API-Key',
    'apikey',
    'X-CSRF-Token',
  ];
  for (const name of secret) assert.deepEqual(Object.values(maskHeaders({ [name]: 'x' })), ['•••'], name);
  const plain = { ':authority': 'shop.test', 'access-control-allow-credentials': 'true', accept: '*/*' };
  assert.deepEqual(maskHeaders(plain), plain);
  assert.equal(maskUrls('at https://ada:pw@shop.test/?sig=1&a=2 now'), 'at https://ada:•••@shop.test/?sig=•••&a=2 now');
});

test('logged objects and nested addresses lose their secrets', () => {
  assert.equal(
    maskMessage('Bad token: sent {user: ada, password: a b}'),
    'Bad token: sent {user: ada, password: "•••" "•••"}',
  );
  assert.equal(maskUrls('/a?next=/b?token=1?x=2&c=3'), '/a?next=/b?token=•••&c=3');
  const tangle = `a=${'?key'.repeat(16_000)}`;
  assert.equal(maskBody(tangle), tangle);
});

test('the log keeps its limits, and an index stays with its request', async () => {
  const [tab, observer] = [{}, new Observer()];
  const log = new PageLog(observer, { redactor: new Redactor(), currentTab: () => tab });
  await log.tools.recordBodies(true);
  for (let number = 1; number <= LOG_LIMITS.entries + 5; number++) {
    const { finish } = observer.start(tab, 'fetch', { method: 'GET', url: `http://shop.test/${number}` });
    if (number <= 140) finish({ response: { status: 200 } }, { body: () => 'x'.repeat(LOG_LIMITS.body + 1) });
  }
  const { entries, dropped } = await log.tools.requestLog(false);
  assert.deepEqual([entries.length, dropped, await log.tools.requestDetail(5)], [LOG_LIMITS.entries, 5, null]);
  assert.match((await log.tools.requestDetail(6)).responseBody.omitted, /Newer bodies/);
  const { url, responseBody } = await log.tools.requestDetail(140);
  assert.deepEqual(
    [url, responseBody.text.length, responseBody.truncated],
    ['http://shop.test/140', LOG_LIMITS.body, true],
  );
});

test('a message or a body that is cut short shows no beginning of a secret', async () => {
  const redactor = new Redactor();
  redactor.set('key', 'open-sesame-7');
  const observer = new Observer();
  const log = new PageLog(observer, { redactor, currentTab: () => undefined });
  const cutAt = (length) => `${'x'.repeat(length - 8)}open-sesame-7`;
  await log.tools.recordBodies(true);
  observer.start(
    undefined,
    'fetch',
    { method: 'POST', url: 'http://shop.test/' },
    { body: () => cutAt(LOG_LIMITS.body) },
  );
  assert.match((await log.tools.requestDetail(1)).requestBody.text, /x•••…$/);
  observer.emit({ type: 'console', event: { level: 'info', text: loggedText(cutAt(4000)) } });
  assert.match((await log.tools.consoleLog(true)).entries[0].text, /x•••…$/);
});

test('route patterns match as globs do', () => {
  const url = 'https://shop.test/api/v1/items.json?page=2';
  const fitting = ['**', '**/items.json', '/api/**', '/api/**/v1/*', '**/*.{xml,json}', '**/items.json?page=*', url];
  const others = ['*', '/api/*', '**/items', '/v1/**', '**/*.{xml,js}', 'http://shop.test/**', '**/items.json?page=3'];
  assert.deepEqual(
    [...fitting, ...others].filter((pattern) => matchesRoute(url, pattern)),
    fitting,
  );
  assert.equal(matchesRoute(`https://shop.test/${'a'.repeat(2000)}`, `${'**a'.repeat(100)}b`), false);
});

test('CLS is the worst burst of shifts that no input caused', () => {
  const shifts = (...times) => times.map((startTime) => ({ startTime, value: 1, hadRecentInput: startTime === 9100 }));
  assert.equal(cumulativeShift(shifts(0, 500, 2000, 2500, 3000, 9000, 9100, 9200, 9300)), 3);
  assert.equal(cumulativeShift(shifts(0, 900, 1800, 2700, 3600, 4500, 5400, 6300)), 6);
});
