import * as z from 'zod/mini';
import { maskUrls } from '../../secrets/url-masking.js';
import type { CommandContext } from '../command.js';
import { defineBrowserCommand } from './browser-command.js';

const SECURITY_HEADERS = [
  'content-security-policy',
  'strict-transport-security',
  'x-content-type-options',
  'x-frame-options',
  'referrer-policy',
  'permissions-policy',
  'cross-origin-opener-policy',
  'cross-origin-embedder-policy',
  'cross-origin-resource-policy',
];

const nothing = z.strictObject({});

const ASKED_AGAIN = {
  without: 'browser-logs',
  reason: "A script cannot read its page's headers, so these are from a second request for its URL.",
} as const;

async function readHeaders({ stage }: CommandContext) {
  const all = (await stage.tools.pageHeaders()) ?? (await stage.call('fetchOwnHeaders'));
  const present = SECURITY_HEADERS.filter((name) => all[name] !== undefined);
  return {
    url: maskUrls(await stage.call('url')),
    headers: Object.fromEntries(present.map((name) => [name, all[name] ?? ''])),
    missing: SECURITY_HEADERS.filter((name) => !present.includes(name)),
  };
}

async function readMixedContent({ stage }: CommandContext) {
  const { https, insecure } = await stage.call('insecureContent');
  return {
    https,
    mixed: https && insecure.length > 0,
    insecure: insecure.map(({ type, url }) => ({ type, url: maskUrls(url) })),
  };
}

export const webVitals = defineBrowserCommand({
  name: 'webVitals',
  summary: "Read the page's LCP, CLS, INP, FCP and TTFB so far, each with its rating. Null is not measured.",
  access: 'read',
  degraded: {
    without: 'real-input',
    reason:
      'The page shares its thread with Heal. Simulated input gives no INP, and the layout shifts that it causes count towards CLS.',
  },
  input: nothing,
  describe: () => 'Measure the Web Vitals',

  /** `{ LCP, CLS, INP, FCP, TTFB }`, each `{ value, rating }` or null. */
  async run(_, { stage }) {
    // A paint is reported with the frame after it.
    await stage.nextFrame();
    await stage.nextFrame();
    return stage.call('webVitals');
  },
});

export const timing = defineBrowserCommand({
  name: 'timing',
  summary: "Read how many milliseconds each phase of the page's load took, and how much it fetched.",
  access: 'read',
  input: nothing,
  describe: () => "Measure the page's load",

  /** `{ redirect, dns, connect, request, response, domInteractive, domContentLoaded, load, bytes, resources }`. */
  run: (_, { stage }) => stage.call('timing'),
});

export const securityHeaders = defineBrowserCommand({
  name: 'securityHeaders',
  summary: 'List the security headers that the page came with, and those that it lacks.',
  access: 'read',
  degraded: ASKED_AGAIN,
  input: nothing,
  describe: () => 'Read the security headers',
  run: (_, context) => readHeaders(context),
});

export const mixedContent = defineBrowserCommand({
  name: 'mixedContent',
  summary: 'List what the page loads from, or submits to, other origins over plain HTTP.',
  access: 'read',
  input: nothing,
  describe: () => 'Look for mixed content',
  run: (_, context) => readMixedContent(context),
});

export const securityReport = defineBrowserCommand({
  name: 'securityReport',
  summary: "Report on the page's HTTPS, security headers, mixed content and cookie flags.",
  access: 'read',
  degraded: { ...ASKED_AGAIN, reason: `${ASKED_AGAIN.reason} HttpOnly cookies are not seen.` },
  input: nothing,
  describe: () => 'Report on security',

  async run(_, context) {
    const { url, headers, missing } = await readHeaders(context);
    const { https, mixed, insecure } = await readMixedContent(context);
    const host = `.${new URL(url).hostname}`;
    const cookies = (await context.stage.tools.cookies())
      .filter(({ domain }) => host.endsWith(domain.replace(/^\.?/, '.')))
      .map(({ name, httpOnly, secure, sameSite }) => ({ name, httpOnly, secure, sameSite }));
    const policy = headers['content-security-policy'];
    const exposed = https ? cookies.filter(({ secure }) => !secure) : [];
    const findings = [
      !https && 'The page is not served over HTTPS.',
      https && !headers['strict-transport-security'] && 'No Strict-Transport-Security header keeps it on HTTPS.',
      !policy && 'No Content-Security-Policy header limits its scripts.',
      !headers['x-frame-options'] && !policy?.includes('frame-ancestors') && 'Any site may show it in a frame.',
      !/nosniff/i.test(headers['x-content-type-options'] ?? '') && 'X-Content-Type-Options is not "nosniff".',
      mixed && `It uses plain HTTP for ${insecure.length} of its URLs.`,
      ...exposed.map(({ name }) => `The cookie "${name}" is not marked Secure.`),
    ].filter(Boolean);
    return { url, https, headers, missing, mixed, insecure, cookies, findings };
  },
});
