// A provider that speaks both protocols, and answers as a test tells it to.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after } from 'node:test';

export const KEY = 'sk-test-key-marker-4711';

const PROTOCOLS = {
  '/v1/chat/completions': {
    fault: ({ messages }) => messages?.length !== 2 && 'messages: wrong',
    error: (message) => ({ error: { message, type: 'invalid_request_error', param: null, code: null } }),
    answer: (text, cutOff) => ({
      object: 'chat.completion',
      choices: [{ index: 0, message: { role: 'assistant', content: text }, finish_reason: cutOff ? 'length' : 'stop' }],
      usage: { prompt_tokens: 300, completion_tokens: 20, total_tokens: 320 },
    }),
  },
  '/v1/messages': {
    fault: (body, headers) =>
      (!headers['anthropic-version'] && 'anthropic-version: header is required') ||
      (headers.origin && !headers['anthropic-dangerous-direct-browser-access'] && 'CORS requests must set a header') ||
      (!body.max_tokens && 'max_tokens: Field required') ||
      ('temperature' in body && 'temperature: Extra inputs are not permitted') ||
      (body.messages.some(({ role }) => role === 'system') && 'Unexpected role "system"'),
    error: (message) => ({ type: 'error', error: { type: 'invalid_request_error', message }, request_id: null }),
    answer: (text, cutOff) => ({
      type: 'message',
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: '{"pick": 7}', signature: '' },
        { type: 'text', text },
      ],
      stop_reason: cutOff ? 'max_tokens' : 'end_turn',
      usage: { input_tokens: 300, output_tokens: 20 },
    }),
  },
};

export const FIRST = '{"pick": 1, "reason": "It is the first."}';

/**
 * `model.reply` is the answer's text, `{ status, error, headers }`, `{ json }`, `{ text, cutOff }`, or a function of the
 * request that gives one of those. `model.requests` holds each `{ headers, body, raw, question }`.
 */
export async function startModel() {
  const model = { reset: (reply = FIRST) => Object.assign(model, { reply, requests: [] }) };
  const server = createServer(async (request, response) => {
    const { headers } = request;
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    const raw = Buffer.concat(await request.toArray()).toString();
    const body = JSON.parse(raw);
    const seen = { headers, body, raw, question: JSON.parse(body.messages.at(-1).content) };
    model.requests.push(seen);
    const send = (status, json, more) =>
      response.writeHead(status, { 'content-type': 'application/json', ...more }).end(JSON.stringify(json));
    const protocol = PROTOCOLS[request.url];
    if (!protocol) return send(404, { error: 'not found' });
    const fault = protocol.fault(body, headers);
    if (fault) return send(400, protocol.error(fault));
    const reply = await (typeof model.reply === 'function' ? model.reply(seen) : model.reply);
    if (reply.status) send(reply.status, protocol.error(reply.error ?? ''), reply.headers);
    else send(200, reply.json ?? protocol.answer(reply.text ?? reply, reply.cutOff));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  model.host = `127.0.0.1:${server.address().port}`;
  model.baseUrl = `http://${model.host}/v1`;
  model.close = () => server.close().closeAllConnections();
  server.unref();
  after(model.close);
  return model.reset();
}
