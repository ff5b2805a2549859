import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { test } from 'node:test';
import { denialOf, isLocal, listen, newToken } from '../../scripts/built/host.mjs';

test('a server for programs needs the token and a local Host, and refuses every page', async (t) => {
  const token = newToken();
  const answer = (request, response) => response.writeHead(denialOf(request, { token })?.status ?? 200).end();
  const server = await listen(createServer(answer), 0);
  t.after(() => server.close());
  const authorization = `Bearer ${token}`;
  for (const [headers, status] of [
    [{ authorization }, 200],
    [{ authorization, host: `localhost:${server.port}` }, 200],
    [{}, 401],
    [{ authorization: token }, 401],
    [{ authorization: `Bearer ${newToken()}` }, 401],
    [{ authorization: authorization.slice(0, -1) }, 401],
    [{ authorization, origin: server.origin }, 403],
    [{ authorization, origin: '' }, 403],
    [{ authorization, host: `localhost.example.com:${server.port}` }, 403],
  ]) {
    const [response] = await once(get(server.origin, { headers }), 'response');
    assert.equal(response.resume().statusCode, status, JSON.stringify(headers));
  }
});

test('a server for pages answers under the names that SECURITY.md lists, and no others', () => {
  const admits = (host, remoteAddress = '127.0.0.1') => isLocal({ headers: { host }, socket: { remoteAddress } });
  for (const host of ['localhost:3000', 'shop.localhost', 'shop.test:8080', '127.0.0.1', '[::1]:80'])
    assert.ok(admits(host), host);
  for (const host of ['shop.test.example.com', 'contest', 'shop.local', 'localhost.example.com'])
    assert.ok(!admits(host), host);
  assert.ok(!admits('shop.test', '192.0.2.1'));
});
