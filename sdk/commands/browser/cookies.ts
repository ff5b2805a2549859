import * as z from 'zod/mini';
import { refusal } from '../../model/problem.js';
import { isOwnKey } from '../../model/own-keys.js';
import type { Stage } from '../../stage/stage.js';
import type { Cookie } from '../../stage/tools/stage-tools.js';
import { maskCookie, noteWritten } from '../../stage/tools/stored-tokens.js';
import { flag, help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, optionalText, textLike } from './browser-command.js';

const ONLY_VISIBLE = {
  without: 'http-only-cookies',
  reason: "A script reaches only this page's cookies, and none that is HttpOnly.",
} as const;

const filterSchema = z.strictObject({
  name: optionalText('Only the cookie of this name.'),
  domain: optionalText('Only those of this domain and its subdomains.'),
  path: optionalText('Only those with this path.'),
});

/** A semicolon would start an attribute. */
const cookieText = textLike(/^[^;\p{Cc}]*$/u, 'must hold no semicolon or line break').check(z.maxLength(4096));

async function cookiesFitting({ name, domain, path }: z.output<typeof filterSchema>, stage: Stage): Promise<Cookie[]> {
  const dotted = (host: string): string => host.toLowerCase().replace(/^\.?/, '.');
  return (await stage.tools.cookies()).filter(
    (cookie) =>
      !isOwnKey(cookie.name) &&
      (name === undefined || cookie.name === name) &&
      (domain === undefined || dotted(cookie.domain).endsWith(dotted(domain))) &&
      (path === undefined || cookie.path === path),
  );
}

export const getCookies = defineBrowserCommand({
  name: 'getCookies',
  summary: 'List cookies. Tokens and HttpOnly values are masked.',
  access: 'read',
  degraded: ONLY_VISIBLE,
  input: filterSchema,
  describe: ({ name }) => (name ? `Read the cookie ${quote(name)}` : 'List the cookies'),

  run: async (filter, { stage }) => ({
    cookies: (await cookiesFitting(filter, stage)).map((one) => ({ ...one, value: maskCookie(one, stage) })),
  }),
});

export const setCookie = defineBrowserCommand({
  name: 'setCookie',
  summary: 'Set a cookie.',
  access: 'input',
  agent: { page: 'not-needed' },
  input: z.strictObject({
    name: help(textLike(/^[^;=\s\p{Cc}]+$/u, 'must be one word without ; or ='), "The cookie's name."),
    value: help(cookieText, 'Its value, as the server gets it.'),
    domain: help(z.optional(cookieText), "By default the current page's host. A leading dot includes subdomains."),
    path: help(z._default(cookieText.check(z.startsWith('/')), '/'), 'The folder that it is sent to.'),
    expires: help(z.optional(z.number().check(z.gte(-1), z.lt(1e11))), 'Seconds since 1970. By default the session.'),
    httpOnly: flag('Hide it from scripts. Needs the Playwright stage.'),
    secure: flag('Send it only over HTTPS.'),
    sameSite: help(z.optional(z.enum(['Strict', 'Lax', 'None'])), 'Whether requests from other sites carry it.'),
  }),
  describe: ({ name }) => `Set the cookie ${quote(name)}`,

  async run(cookie, { stage, baseUrl }) {
    const what = `Could not set the cookie ${quote(cookie.name)}.`;
    if (isOwnKey(cookie.name)) throw refusal('invalid-step', what, "The name is one of Heal's own.", 'Choose another.');
    if (cookie.httpOnly && !stage.capabilities.has('http-only-cookies'))
      throw refusal('capability-missing', what, 'No script can set an HttpOnly cookie.', 'Use the Playwright stage.');
    const { url } = await stage.activity();
    await stage.tools.setCookie(cookie, /^https?:/.test(url) ? url : baseUrl);
    noteWritten(stage, cookie.value);
    return { name: cookie.name };
  },
});

export const deleteCookies = defineBrowserCommand({
  name: 'deleteCookies',
  summary: 'Delete the matching cookies, or all of them.',
  access: 'input',
  agent: { page: 'not-needed' },
  degraded: ONLY_VISIBLE,
  input: filterSchema,
  describe: ({ name }) => (name ? `Delete the cookie ${quote(name)}` : 'Delete the cookies'),

  async run(filter, { stage }) {
    const cookies = await cookiesFitting(filter, stage);
    await stage.tools.deleteCookies(cookies);
    return { deleted: cookies.length };
  },
});
