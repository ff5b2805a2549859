import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readConfig, readStorageState } from '../../scripts/built/host.mjs';
import { project } from '../../test/host/support/cli.mjs';

const fileOf = (content) => project({ 'a.json': content }).path('a.json');
const cookie = { name: 'id', value: '7', domain: 'localhost', path: '/' };

test('settings saved on Windows are read, and a misspelt one is named at any depth', async () => {
  const text = '\ufeff{\r\n"environments": [{ "name": "Zoë", "variables": { "any": "1" } }]\r\n}';
  for (const encoding of ['utf8', 'utf16le']) {
    const { environments } = await readConfig(fileOf(Buffer.from(text, encoding)));
    assert.deepEqual(environments, [{ name: 'Zoë', baseUrl: '', variables: { any: '1' }, secrets: [] }]);
  }
  for (const [settings, cause] of [
    [{ timeOut: 100 }, '"timeOut" is not a setting'],
    [{ checks: { consol: 'fail' } }, '"checks.consol" is not a setting'],
    [{ environments: [{ name: 'a', baseURL: 'http://a' }] }, '"environments[0].baseURL" is not a setting'],
  ])
    await assert.rejects(readConfig(fileOf(JSON.stringify(settings))), ({ message }) => message.includes(cause));
});

test('settings may have comments, trailing commas and a $schema', async () => {
  const text = `// For CI.
    { "$schema": "./schema.json", "timeout": 900, /* slow */ "reset": "curl http://a//b", "checks": { "ignore": ["/*",], }, }`;
  const { timeout, reset, checks } = await readConfig(fileOf(text));
  assert.deepEqual([timeout, reset, checks.ignore], [900, 'curl http://a//b', ['/*']]);
  await assert.rejects(readConfig(fileOf('{ "timeout": 900,, }')), /Line 1, column 18/);
  await assert.rejects(readConfig(fileOf('{ "checks": { "$schema": "a" } }')), /"checks.\$schema" is not a setting/);
});

test('a cookie that the browser would refuse is named before any flow runs', async () => {
  const read = (one) => readStorageState(fileOf(JSON.stringify({ cookies: [one] })));
  const defaults = { expires: -1, httpOnly: false, secure: false, sameSite: 'Lax' };
  assert.deepEqual(await read(cookie), { cookies: [{ ...defaults, ...cookie }], origins: [] });
  await assert.rejects(read({ ...cookie, expires: '-1' }), /cookies\[0\]\.expires/);
  await assert.rejects(read({ ...cookie, sameSite: 'no_restriction' }), /cookies\[0\]\.sameSite.*Lax/);
  await assert.rejects(read({ ...cookie, domain: undefined }), /cookies\[0\]\.domain/);
});
