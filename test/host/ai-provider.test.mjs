// The two protocols and the budget, with no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { aiSettingsSchema, Assistant, endpointOf, pickQuestion } from '../../scripts/built/sdk.mjs';
import { FIRST, KEY, startModel } from './support/model-server.mjs';

const [model, other] = [await startModel(), await startModel()];
const unmasked = (data) => data;
const candidates = ['One', 'Two'].map((name) => ({ role: 'button', name }));
const question = pickQuestion({ action: 'click', target: { role: 'button' }, candidates }, unmasked);

function assistant(settings, reply) {
  model.reset(reply);
  return new Assistant(aiSettingsSchema.parse({ mode: 'full', baseUrl: model.baseUrl, model: 'm', ...settings }), KEY);
}

for (const protocol of ['openai', 'anthropic']) {
  test(`${protocol}: an answer comes with its tokens, and with a cost only where prices are given`, async () => {
    const { answer, call } = await assistant({ protocol }).ask(question);
    assert.deepEqual(answer, { pick: candidates[0], reason: 'It is the first.' });
    assert.deepEqual(
      [call.provider, call.model, call.inputTokens, call.outputTokens, call.cost],
      [model.host, 'm', 300, 20, null],
    );
    assert.equal(model.requests[0].headers.authorization, `Bearer ${KEY}`);
    assert.equal((await assistant({ protocol, inputPrice: 2, outputPrice: 10 }).ask(question)).call.cost, 0.0008);
  });

  test(`${protocol}: each failure is one call, names its cause and never the key`, async () => {
    for (const [reply, cause] of [
      [
        { status: 401, error: `Incorrect API key provided: ${KEY}` },
        /refused access \(401\)\. Incorrect API key provided: •••/,
      ],
      [{ status: 404, error: 'No model m' }, /no such model or path \(404\)/],
      [{ status: 429, headers: { 'retry-after': '20' } }, /rate limit.*wait 20 s/],
      [{ status: 529, error: 'Overloaded' }, /overloaded \(529\)/],
      [{ status: 307, headers: { location: `${other.baseUrl}/messages` } }, /redirect/],
      [{ json: { error: { code: 502, message: 'The model is down' } } }, /The model is down/],
      [{ json: [{ error: { code: 400, message: 'The key has expired' } }] }, /The key has expired/],
      [{ json: { choices: [], content: 5 } }, /as its protocol says/],
      [{ text: FIRST, cutOff: true }, /cut off/],
      ['x'.repeat(600_000), /more than 512 KB/],
      [`Your key is ${KEY}`, /not usable/],
    ]) {
      const result = await assistant({ protocol }, reply).ask(question);
      assert.match(result.failure, cause);
      assert.deepEqual([result.call.outcome, model.requests.length], [result.failure, 1]);
      assert.ok(!JSON.stringify(result).includes(KEY));
    }
    assert.deepEqual(other.requests, []);
  });
}

test('a provider that is silent or gone fails the call, and a stop ends the wait', async () => {
  const never = () => new Promise(() => {});
  assert.match((await assistant({ timeout: 50 }, never).ask(question)).failure, /timed out after 0.05 s/);
  const stopper = new AbortController();
  const stopped = assistant({}, () => (stopper.abort(), never())).ask(question, stopper.signal);
  assert.match((await stopped).failure, /was stopped/);
  other.close();
  assert.match((await assistant({ baseUrl: other.baseUrl }).ask(question)).failure, /could not be reached/);
});

test('a model that refuses max_tokens gets max_completion_tokens from then on', async () => {
  const error =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  const asking = assistant({}, ({ body }) => (body.max_tokens ? { status: 400, error } : FIRST));
  assert.ok((await asking.ask(question)).answer && (await asking.ask(question)).answer);
  assert.deepEqual(
    model.requests.map(({ body }) => !!body.max_completion_tokens),
    [false, true, true],
  );
});

test("the provider's own cost counts, and missing usage is unknown rather than nothing", async () => {
  const choices = [{ message: { content: FIRST } }];
  const { call } = await assistant({}, { json: { choices, usage: { prompt_tokens: 5, cost: 0.25 } } }).ask(question);
  assert.deepEqual([call.inputTokens, call.outputTokens, call.cost], [5, null, 0.25]);
  assert.equal(
    (await assistant({ inputPrice: 1, outputPrice: 1 }, { json: { choices } }).ask(question)).call.cost,
    null,
  );
});

test('reasoning counts once, whether the provider has it inside completion_tokens or beside it', async () => {
  const choices = [{ message: { content: FIRST } }];
  const details = { completion_tokens_details: { reasoning_tokens: 900 } };
  const prices = { inputPrice: 0, outputPrice: 1000, maxCost: 0.5 };
  for (const usage of [
    { completion_tokens: 920, total_tokens: 1220, ...details },
    { completion_tokens: 20, total_tokens: 1220, ...details },
    { completion_tokens: 20, total_tokens: 1220 },
    { completion_tokens: 20, ...details },
  ]) {
    const asking = assistant(prices, { json: { choices, usage: { prompt_tokens: 300, ...usage } } });
    const { call } = await asking.ask(question);
    assert.deepEqual([call.outputTokens, call.cost], [920, 0.92]);
    assert.match((await asking.ask(question)).failure, /budget of \$0.50* is used up/);
  }
});

test('a refusal or a filtered answer is no pick, and is paid for', async () => {
  const usage = { prompt_tokens: 300, completion_tokens: 20, input_tokens: 300, output_tokens: 20 };
  for (const [protocol, json, cause] of [
    ['openai', { choices: [{ message: { content: FIRST, refusal: `Not with ${KEY}` } }] }, /Not with •••/],
    ['openai', { choices: [{ message: { content: FIRST }, finish_reason: 'content_filter' }] }, /content_filter/],
    ['openai', { choices: [{ finish_reason: 'content_filter: PROHIBITED_CONTENT' }] }, /PROHIBITED/],
    ['anthropic', { content: [{ type: 'text', text: FIRST }], stop_reason: 'refusal' }, /refusal/],
  ]) {
    const reply = await assistant({ protocol, inputPrice: 2, outputPrice: 10 }, { json: { ...json, usage } }).ask(
      question,
    );
    assert.match(reply.failure, /declined to answer/);
    assert.match(reply.failure, cause);
    assert.deepEqual([reply.answer, reply.call.cost], [undefined, 0.0008]);
  }
});

test('no call is made when AI is off, past a budget, or while the provider asks to wait', async () => {
  for (const [settings, reply, calls, cause] of [
    [{ mode: 'off' }, FIRST, 0, /AI is off/],
    [{ maxCalls: 2 }, FIRST, 2, /budget of 2 AI calls/],
    [{ maxCost: 0.001, inputPrice: 2, outputPrice: 10 }, FIRST, 2, /budget of \$0.0010 is used up/],
    [{ maxCost: 5 }, FIRST, 1, /cost of an earlier call is unknown/],
    [{ maxCost: 5 }, { status: 429, headers: { 'retry-after': '600' } }, 1, /asked to wait/],
  ]) {
    const asking = assistant(settings, reply);
    const last = (await Promise.all([1, 2, 3, 4].map(() => asking.ask(question)))).at(-1);
    assert.match(last.failure, cause);
    assert.deepEqual([model.requests.length, last.call], [calls, undefined]);
  }
});

test('switching AI off stops the calls of a run that is going on', async () => {
  let isOn = true;
  const asking = new Assistant(
    aiSettingsSchema.parse({ mode: 'full', baseUrl: model.reset().baseUrl, model: 'm' }),
    KEY,
    () => isOn,
  );
  assert.ok((await asking.ask(question)).answer);
  isOn = false;
  assert.deepEqual([(await asking.ask(question)).failure, model.requests.length], ['AI is off.', 1]);
});

test('a URL is taken with or without its last parts, and refused if it holds a key', () => {
  const path = (protocol, baseUrl) => endpointOf({ protocol, baseUrl }).href;
  for (const end of ['', '/', '/v1', '/v1/', '/v1/chat/completions'])
    assert.equal(path('openai', `http://a.test${end}`), 'http://a.test/v1/chat/completions');
  assert.equal(path('anthropic', 'http://a.test/v1/'), 'http://a.test/v1/messages');
  for (const baseUrl of ['', 'file:///v1', `http://me:${KEY}@a.test`, `http://a.test/v1?api_key=${KEY}`])
    assert.throws(
      () => path('openai', baseUrl),
      ({ message }) => /URL/.test(message) && !message.includes(KEY),
    );
  const settings = aiSettingsSchema.parse({ baseUrl: model.baseUrl });
  assert.throws(
    () => new Assistant(settings, `${KEY}\nmore`),
    ({ message }) => !message.includes(KEY),
  );
});
