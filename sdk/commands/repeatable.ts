// Steps that let a flow run again on a server that it shares.
import * as z from 'zod/mini';
import { codePlaceSchema, valuesOfKind } from '../model/code.js';
import { HealError, messageOf, refusal } from '../model/problem.js';
import { placeholder } from '../model/variables.js';
import { isObject, parseBody } from '../outcome/fields.js';
import { looksSecret } from '../secrets/secret-names.js';
import { assertPageText } from './assertions.js';
import { defineCommand } from './command.js';
import { quote } from './descriptions.js';
import { pageUrl } from './page-url.js';
import { help, text, variableName } from './schemas.js';

const PLACES = { url: 'in the URL', message: 'in a message or heading', page: 'on the page' };
const RELOAD_PAUSE_MS = 1000;

export const saveNew = defineCommand({
  name: 'saveNew',
  summary: 'Save a value that the app has just made up, such as the number of an order.',
  access: 'read',
  kind: 'variable',
  flowOnly: true,
  input: z.strictObject({
    variable: help(variableName(), 'Its name, without ${ }.'),
    shape: help(
      z.string().check(z.minLength(1), z.maxLength(100)),
      'Such as T-#, where # is a number and ? is one letter or digit.',
    ),
    in: help(z._default(codePlaceSchema, 'message'), 'Where it shows. A heading counts as a message.'),
    after: help(z.optional(z.string()), 'The part of the URL before it, or # for a number that follows one.'),
  }),
  describe: ({ variable, in: place }) => `Save the new value ${PLACES[place]} as ${placeholder(variable)}`,

  async run({ variable, ...kind }, { stage, until, setVariable, seenCodes }) {
    const value = await until<string>(async () => {
      const codes = await stage.call('readCodes').catch(() => []);
      const [first, ...others] = valuesOfKind(codes, kind).filter((one) => !seenCodes.has(one));
      if (first && !others.length) return { done: first };
      const what = `Could not tell which ${placeholder(variable)} the app has made.`;
      const why = `${first ? `There are ${others.length + 1} new values` : 'There is no new value'} like ${kind.shape} ${PLACES[kind.in]}.`;
      const next = 'If the app should show one, it has a bug. Otherwise save the value from its element instead.';
      return { notYet: { code: first ? 'target-ambiguous' : 'target-missing', what, why, next } };
    });
    await setVariable(variable, value);
    return value;
  },
});

export const reloadUntil = defineCommand({
  name: 'reloadUntil',
  summary: 'Reload the page until a text shows.',
  access: 'input',
  kind: 'navigation',
  flowOnly: true,
  input: z.strictObject({
    text: text('A part of the page.'),
    seconds: help(z._default(z.number().check(z.positive(), z.lte(3600)), 30), 'How long to go on.'),
  }),
  describe: ({ text }) => `Reload until the page shows ${quote(text)}`,

  async run({ text, seconds }, context) {
    const { stage, settings, allow, untilSettled, sleep } = context;
    const end = performance.now() + seconds * 1000;
    const once: typeof context.until = async (attempt) => {
      const result = await attempt();
      if ('done' in result) return result.done;
      throw new HealError({
        ...result.notYet,
        code: 'timeout',
        next: `It was reloaded for ${seconds} s. If the app is only slow, give it longer.`,
      });
    };
    allow(RELOAD_PAUSE_MS);
    for (let tries = 0; ; tries++) {
      await untilSettled();
      try {
        return await assertPageText.run({ text, shown: true }, { ...context, until: once });
      } catch (error) {
        if (performance.now() > end) throw error;
      }
      if (tries) await sleep(RELOAD_PAUSE_MS);
      await stage.go('reload', settings.navigationTimeout);
    }
  },
});

const partAt = (data: unknown, path: string): unknown =>
  path
    .split(/[.[\]]+/)
    .filter(Boolean)
    .reduce((value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined), data);

export const callApi = defineCommand({
  name: 'callApi',
  summary: "Call the app's API with the run's cookies, and save parts of the answer.",
  access: 'input',
  flowOnly: true,
  input: z.strictObject({
    method: help(z._default(z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']), 'GET'), 'The HTTP method.'),
    url: text('A path, relative to the base URL, or a full URL.'),
    headers: help(z.optional(z.record(z.string(), z.string())), 'By name.'),
    json: help(z.optional(z.unknown()), 'The body, as JSON. Its texts may hold variables.'),
    body: help(z.optional(z.string()), 'The body as it is, where it is not JSON.'),
    status: help(
      z.optional(z.int().check(z.gte(200), z.lte(599))),
      'The status to expect. Unset: any from 200 to 299.',
    ),
    save: help(
      z.optional(z.record(variableName(), z.string())),
      'By variable: a place in the answer, such as `items.0.id`.',
    ),
  }),
  describe: ({ method, url }) => `Call ${method} ${url}`,

  async run({ method, url, headers = {}, json, body, status, save = {} }, context) {
    if (context.hasNoServer) return context.skip('The run has recorded traffic in place of a server.');
    const what = `${method} ${url} failed.`;
    const hasType = json === undefined || Object.keys(headers).some((name) => /^content-type$/i.test(name));
    const request = {
      method,
      url: pageUrl(url, context.baseUrl),
      headers: { ...(!hasType && { 'content-type': 'application/json' }), ...headers },
      body: json === undefined ? body : JSON.stringify(json),
      timeout: context.settings.navigationTimeout,
    };
    const answer = await context.stage.tools.send(request).catch((error: unknown) => {
      throw refusal(
        'app-error',
        what,
        messageOf(error).split('\n')[0] ?? '',
        'Check its URL and headers, and that the app is running.',
      );
    });
    if (status ? answer.status !== status : answer.status < 200 || answer.status > 299) {
      const why = `The server answered ${answer.status || 'with a redirect'}${status ? `, not ${status}` : ''}.`;
      throw refusal(
        'assertion-failed',
        what,
        why,
        'Check that the flow is signed in by then, or give the step that status.',
      );
    }
    for (const [variable, path] of Object.entries(save)) {
      const value = partAt(parseBody(answer.body), path);
      if (value === undefined)
        throw refusal('assertion-failed', what, `Its answer has no "${path}".`, 'Correct "save".');
      await context.setVariable(variable, value, looksSecret(variable) || looksSecret(path));
    }
  },
});

export const cleanUp = defineCommand({
  name: 'cleanUp',
  summary: 'The steps from here on also run after a failure.',
  access: 'read',
  flowOnly: true,
  input: z.strictObject({}),
  describe: () => 'Clean up, also after a failure',
  run: async () => undefined,
});
