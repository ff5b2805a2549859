import * as z from 'zod/mini';
import { refusal } from '../../model/problem.js';
import { maskHeaders } from '../../observe/log-masking.js';
import { flag, help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, optionalText } from './browser-command.js';

const headerName = z.string().check(z.regex(/^[\w!#$%&'*+.^`|~-]+$/));
const headerValue = z.string().check(z.regex(/^[\t -~\xa0-\xff]*$/));
const headerMap = () => z.optional(z.record(headerName, headerValue));

const ONLY_SCRIPTS = {
  without: 'network-control',
  reason:
    'This holds only for fetch and XMLHttpRequest. Pages, images, scripts, sockets and workers still reach the network.',
} as const;

export const route = defineBrowserCommand({
  name: 'route',
  summary: 'Answer matching requests with a mock, fail them, or change their headers. The newest route wins.',
  // A mocked script or page is code.
  access: 'script',
  agent: { page: 'not-needed' },
  degraded: ONLY_SCRIPTS,
  input: z.strictObject({
    pattern: help(
      z.string().check(z.minLength(1), z.maxLength(500)),
      'A URL or a path, such as **/api/*.{json,xml}. * stands for anything but a slash, ** for anything.',
    ),
    method: optionalText('Only requests with this method.'),
    status: help(z.optional(z.int().check(z.gte(200), z.lte(599))), "The mock's status. By default 200."),
    body: help(z.optional(z.string().check(z.maxLength(5_000_000))), "The mock's text."),
    contentType: help(z.optional(headerValue), 'By default JSON if the body is JSON, else plain text.'),
    headers: help(headerMap(), "The mock's headers."),
    abort: flag('Fail the request, as a broken connection does.'),
    requestHeaders: help(headerMap(), 'Instead of a mock: send the request on with these headers.'),
    removeRequestHeaders: help(z.optional(z.array(headerName)), 'Instead of a mock: send it on without these.'),
  }),
  describe: ({ pattern, abort }) => `${abort ? 'Fail' : 'Route'} requests to ${quote(pattern)}`,

  async run(route, { stage }) {
    const mocks = [route.status, route.body, route.contentType, route.headers].some((part) => part !== undefined);
    const changes = !!(route.requestHeaders ?? route.removeRequestHeaders);
    if ([mocks, changes, route.abort].filter(Boolean).length > 1) {
      const why = 'It asks for more than one of a mock, a failure and changed request headers.';
      throw refusal('invalid-step', 'Could not add the route.', why, 'Keep the arguments of one of them.');
    }
    await stage.tools.addRoute(route);
    return { pattern: route.pattern };
  },
});

export const unroute = defineBrowserCommand({
  name: 'unroute',
  summary: 'Remove routes, so that their requests reach the network again.',
  access: 'input',
  input: z.strictObject({ pattern: optionalText('As it was given to route. Without it, all routes go.') }),
  describe: ({ pattern }) => (pattern ? `Stop routing ${quote(pattern)}` : 'Remove all routes'),
  run: async ({ pattern }, { stage }) => ({ removed: await stage.tools.removeRoutes(pattern ?? null) }),
});

export const listRoutes = defineBrowserCommand({
  name: 'listRoutes',
  summary: 'List the routes, and how many requests each has matched.',
  access: 'read',
  agent: { page: 'not-needed' },
  input: z.strictObject({}),
  describe: () => 'List the routes',

  run: async (_, { stage }) => ({
    routes: (await stage.tools.routes()).map(({ body, headers, requestHeaders, ...rest }) => ({
      ...rest,
      ...(body !== undefined && { bodyLength: body.length }),
      ...(headers && { headers: maskHeaders(headers) }),
      ...(requestHeaders && { requestHeaders: maskHeaders(requestHeaders) }),
    })),
  }),
});

export const setOffline = defineBrowserCommand({
  name: 'setOffline',
  summary: 'Cut the page off from the network, or connect it again.',
  access: 'input',
  agent: { page: 'not-needed' },
  degraded: ONLY_SCRIPTS,
  input: z.strictObject({ offline: help(z._default(z.boolean(), true), 'False goes back online.') }),
  describe: ({ offline }) => (offline ? 'Go offline' : 'Go online'),

  async run({ offline }, { stage }) {
    await stage.tools.setOffline(offline);
    return { offline };
  },
});
