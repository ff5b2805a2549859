import * as z from 'zod/mini';
import { refusal } from '../../model/problem.js';
import { maskUrls } from '../../secrets/url-masking.js';
import type { ServiceWorkerState } from '../../injected/service-worker-functions.js';
import { flag, help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, named, optionalText } from './browser-command.js';

const ECHO = 'onmessage = ({ data }) => postMessage(data);';

const name = help(z._default(z.string(), 'default'), 'What the commands call this worker.');
const scope = optionalText('Only the service worker with this scope.');

export const startWorker = defineBrowserCommand({
  name: 'startWorker',
  summary: 'Start a web worker that lasts as long as the page. With no code, it sends each message back.',
  access: 'script',
  input: z.strictObject({
    name,
    url: optionalText("The worker's script, relative to the page."),
    script: optionalText('Its code, in place of a URL.'),
    module: flag('The code is an ES module.'),
  }),
  describe: ({ name }) => `Start the worker ${quote(name)}`,

  async run({ name, url, script, module }, { stage }) {
    if (url !== undefined && script !== undefined)
      throw refusal('invalid-step', 'Could not start the worker.', 'It has a url and a script.', 'Give only one.');
    await stage.call('startWorker', { name, url, script: script ?? ECHO, module });
    return { name };
  },
});

export const postToWorker = defineBrowserCommand({
  name: 'postToWorker',
  summary: 'Send a message to a worker from startWorker, and return its reply.',
  access: 'input',
  input: z.strictObject({
    name,
    message: help(z.nonoptional(z.json()), 'What the worker gets.'),
    reply: help(z._default(z.boolean(), true), 'False waits for no reply.'),
  }),
  describe: ({ name }) => `Send a message to the worker ${quote(name)}`,

  async run({ name, message, reply }, { stage, until }) {
    await stage.call('postToWorker', name, message);
    if (!reply) return {};
    return until<{ reply: unknown }>(async () => {
      const answer = await stage.call('workerReply', name);
      if (answer) return { done: answer };
      const [what, next] = [`The worker ${quote(name)} did not reply.`, 'If it never does, set "reply" to false.'];
      return { notYet: { code: 'timeout', what, why: 'It posted no message in time.', next } };
    });
  },
});

export const stopWorker = defineBrowserCommand({
  name: 'stopWorker',
  summary: 'End a worker from startWorker.',
  access: 'input',
  input: z.strictObject({ name }),
  describe: ({ name }) => `Stop the worker ${quote(name)}`,

  async run({ name }, { stage }) {
    await stage.call('stopWorker', name);
    return { name };
  },
});

export const listWorkers = defineBrowserCommand({
  name: 'listWorkers',
  summary: "List the page's web workers. Those from startWorker have a name.",
  access: 'read',
  degraded: { without: 'browser-logs', reason: 'A script cannot see the workers that the app itself has started.' },
  input: z.strictObject({}),
  describe: () => 'List the workers',

  async run(_, { stage }) {
    const started = await stage.call('listWorkers');
    const others = (await stage.tools.workers()).filter((url) => !started.some((worker) => worker.url === url));
    const workers = [...started, ...others.map((url) => ({ url }))];
    return { workers: workers.map((worker) => ({ ...worker, url: maskUrls(worker.url) })) };
  },
});

export const registerServiceWorker = defineBrowserCommand({
  name: 'registerServiceWorker',
  summary: 'Register a service worker for the page. It needs HTTPS or localhost.',
  access: 'script',
  input: z.strictObject({
    url: named("The service worker's script, relative to the page."),
    scope: optionalText("The pages that it serves. By default the script's folder."),
    module: flag('The script is an ES module.'),
  }),
  describe: ({ url }) => `Register the service worker ${url}`,

  /** `{ scope, url, state }`. */
  run: (args, { stage }) => stage.call('registerServiceWorker', args),
});

export const serviceWorkerStatus = defineBrowserCommand({
  name: 'serviceWorkerStatus',
  summary: "List the origin's service workers with their states, and say whether one controls the page.",
  access: 'read',
  input: z.strictObject({}),
  describe: () => 'Read the state of the service workers',

  /** `{ supported, controlled, registrations: [{ scope, url, state }] }`. */
  run: (_, { stage }) => stage.call('serviceWorkers', {}),
});

export const unregisterServiceWorker = defineBrowserCommand({
  name: 'unregisterServiceWorker',
  summary: "Unregister the origin's service workers.",
  access: 'input',
  input: z.strictObject({ scope }),
  describe: () => 'Unregister the service workers',
  run: async (args, { stage }) => ({ unregistered: await stage.call('unregisterServiceWorkers', args) }),
});

export const waitForServiceWorker = defineBrowserCommand({
  name: 'waitForServiceWorker',
  summary: 'Wait until a service worker is active, for as long as a page may take to load.',
  access: 'read',
  kind: 'wait',
  input: z.strictObject({ scope }),
  describe: () => 'Wait for the service worker',

  run(args, { stage, until, allow, settings }) {
    allow(settings.navigationTimeout);
    return until<ServiceWorkerState>(async () => {
      const { registrations } = await stage.call('serviceWorkers', args);
      const active = registrations.find(({ state }) => state === 'activated');
      if (active) return { done: active };
      const why = registrations[0] ? `It is ${registrations[0].state}.` : 'None is registered.';
      const next = 'Look for its errors with consoleMessages.';
      return { notYet: { code: 'timeout', what: 'No service worker became active.', why, next } };
    });
  },
});
