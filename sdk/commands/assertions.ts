import * as z from 'zod/mini';
import { matchesText } from '../dom/text.js';
import { matchesPattern, matchesWildcards, relativeUrl, withoutBaseFolder } from '../model/url.js';
import { matchesPage } from '../model/query-pattern.js';
import { targetSchema, type Target } from '../model/target.js';
import { maskUrls } from '../secrets/url-masking.js';
import type { ElementHandle } from '../injected/remote.js';
import { MASK } from '../secrets/redactor.js';
import { defineCommand, type Attempt, type CommandContext, type LocateOptions } from './command.js';
import { flag, help, text } from './schemas.js';
import { isGone, untilAbsent, verdict } from './verdict.js';
import { excerpt, quote } from './descriptions.js';
import { requestFailed } from '../model/step-events.js';

const textMatch = help(z._default(z.enum(['exact', 'contains']), 'exact'), 'The whole text, or a part of it.');
type TextMatch = z.output<typeof textMatch>;

const fits = (actual: string, expected: string, match: TextMatch): boolean =>
  matchesText(actual, expected, { exact: match === 'exact' });

const verb = (match: TextMatch, exact = 'is'): string => (match === 'exact' ? exact : 'contains');

/** Retries until `judge` says that the assertion holds; it also says what it saw instead. */
function about(
  target: Target,
  claim: string,
  { withElement }: CommandContext,
  judge: (element: ElementHandle) => Promise<[holds: boolean, instead: string]>,
  options?: LocateOptions,
): Promise<undefined> {
  const attempt = async (element: ElementHandle): Promise<Attempt<undefined>> => {
    const [holds, instead] = await judge(element);
    return verdict(holds, `Expected ${target.name} to ${claim}.`, instead);
  };
  return withElement(target, attempt, { ...options, allowTransient: true });
}

export const assertVisible = defineCommand({
  name: 'assertVisible',
  summary: 'Check that an element is shown, waiting for it.',
  access: 'read',
  kind: 'assertion',
  recorder: { needsHovers: true },
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Check that ${target.name} is visible`,
  run: ({ target }, context) =>
    about(target, 'be visible', context, async (element) => [
      await element.call('isShown'),
      'It is on the page, but hidden.',
    ]),
});

export const assertHidden = defineCommand({
  name: 'assertHidden',
  summary: 'Check that an element is gone or hidden, waiting for it to go.',
  access: 'read',
  kind: 'assertion',
  agent: { query: ['first', 'partial'], expectsGone: () => true },
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Check that ${target.name} is not visible`,

  run({ target }, context) {
    const what = `Expected ${target.name} not to be visible.`;
    return untilAbsent(context, what, async () => {
      // Looking with the healer's eyes keeps an element that merely changed from counting as gone.
      const found = await context.look(target, { forAbsence: true });
      if (!('element' in found)) return isGone(target, found, what);
      const why = found.status === 'healed' ? 'It has changed, but it is still shown.' : 'It is still shown.';
      return verdict(!(await found.element.call('isShown')), what, why);
    });
  },
});

/** For an element that is named by the very text that is checked: where it stands, unless its name says so. */
function placeOf({ name, fingerprint }: Target, ownText: string): string {
  const { caption, row, section } = fingerprint?.context ?? {};
  const isOther = (text: string | undefined): text is string =>
    !!text && quote(text) !== ownText && !text.includes(MASK);
  if (name !== ownText) return '';
  if (isOther(caption)) return ` beside ${quote(caption)}`;
  if (isOther(row)) return ` in the ${quote(row)} row`;
  return isOther(section) ? ` under ${quote(section)}` : '';
}

export const assertText = defineCommand({
  name: 'assertText',
  summary: 'Check the text that an element shows.',
  access: 'read',
  kind: 'assertion',
  recorder: { needsHovers: true },
  input: z.strictObject({
    text: text('Runs of white space count as one space.'),
    match: textMatch,
    target: targetSchema,
  }),
  describe: ({ target, text, match }) =>
    target.name.startsWith(quote(text))
      ? `Check the text ${target.name}${placeOf(target, quote(text))}`
      : `Check that ${target.name} ${verb(match, 'says')} ${quote(text)}`,

  run: ({ target, text, match }, context) => {
    const judge = async (element: ElementHandle): Promise<[boolean, string]> => {
      const actual = await element.call('text');
      return [fits(actual, text, match), actual ? `It says ${excerpt(actual)}.` : 'It shows no text.'];
    };
    return about(target, `${match === 'exact' ? 'say' : 'contain'} ${excerpt(text)}`, context, judge, {
      ignoreText: true,
    });
  },
});

export const assertValue = defineCommand({
  name: 'assertValue',
  summary: 'Check the value of a field.',
  access: 'read',
  kind: 'assertion',
  valueArgument: 'value',
  agent: { query: ['field', 'partial'] },
  input: z.strictObject({ value: text('The whole value.'), target: targetSchema }),
  describe: ({ target, value }) => `Check that ${target.name} holds ${quote(value)}`,

  run: ({ target, value }, context) =>
    about(target, context.secret ? 'hold the secret' : `hold ${excerpt(value)}`, context, async (element) => {
      const actual = await element.call('value');
      if (actual === undefined) return [false, 'It is not a field.'];
      const isPrivate = context.secret || (await element.call('isPrivate'));
      return [actual === value, isPrivate ? 'It holds something else.' : `It holds ${excerpt(actual)}.`];
    }),
});

export const assertChecked = defineCommand({
  name: 'assertChecked',
  summary: 'Check whether a checkbox, switch or radio button is ticked.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({
    checked: help(z._default(z.boolean(), true), 'False expects it not to be.'),
    target: targetSchema,
  }),
  describe: ({ target, checked }) => `Check that ${target.name} is ${checked ? '' : 'not '}ticked`,

  run: ({ target, checked }, context) =>
    about(target, checked ? 'be ticked' : 'be clear', context, async (element) => {
      const actual = await element.call('isChecked');
      return [
        actual === checked,
        actual === undefined ? 'It cannot be ticked.' : `It is ${actual ? 'ticked' : 'clear'}.`,
      ];
    }),
});

export const assertEnabled = defineCommand({
  name: 'assertEnabled',
  summary: 'Check whether a control is enabled.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({
    enabled: help(z._default(z.boolean(), true), 'False expects it to be disabled.'),
    target: targetSchema,
  }),
  describe: ({ target, enabled }) => `Check that ${target.name} is ${enabled ? 'enabled' : 'disabled'}`,

  run: ({ target, enabled }, context) =>
    about(target, enabled ? 'be enabled' : 'be disabled', context, async (element) => [
      (await element.call('isEnabled')) === enabled,
      `It is ${enabled ? 'disabled' : 'enabled'}.`,
    ]),
});

export const assertAttribute = defineCommand({
  name: 'assertAttribute',
  summary: 'Check an attribute of an element.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({
    name: text('Such as href or aria-expanded.'),
    value: text('Its value.'),
    match: textMatch,
    target: targetSchema,
  }),
  describe: ({ target, name, value, match }) => `Check that ${name} of ${target.name} ${verb(match)} ${quote(value)}`,

  run: ({ target, name, value, match }, context) =>
    about(target, `have ${name}${match === 'exact' ? '=' : ' with '}${excerpt(value)}`, context, async (element) => {
      const actual = await element.call('attribute', name);
      if (actual === null) return [false, 'It has no such attribute.'];
      return [
        fits(actual, value, match),
        (await element.call('isPrivate')) ? 'It is something else.' : `It is ${excerpt(actual)}.`,
      ];
    }),
});

export const assertCount = defineCommand({
  name: 'assertCount',
  summary: 'Check how many visible elements match a selector. Never heals.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({
    count: help(z.int().check(z.gte(0)), 'Exactly this many.'),
    selector: text('A CSS selector, applied inside the target.'),
    target: targetSchema,
  }),
  describe: ({ target, count }) => `Check that ${target.name} has ${count} ${count === 1 ? 'item' : 'items'}`,

  run: ({ target, count, selector }, context) => {
    const judge = async (element: ElementHandle): Promise<[boolean, string]> => {
      const actual = await element.call('count', selector);
      return [actual === count, actual === undefined ? 'That is not a CSS selector.' : `It has ${actual}.`];
    };
    return about(target, `have ${count} of "${selector}"`, context, judge, { heal: false, ignoreText: true });
  },
});

export const assertTitle = defineCommand({
  name: 'assertTitle',
  summary: "Check the page's title.",
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({ title: text('As in the tab.'), match: textMatch }),
  describe: ({ title, match }) => `Check that the title ${verb(match)} ${quote(title)}`,

  run: ({ title, match }, { until, stage }) =>
    until(async () => {
      const actual = await stage.call('title');
      return verdict(
        fits(actual, title, match),
        `Expected the title to ${match === 'exact' ? 'be' : 'contain'} ${excerpt(title)}.`,
        `It is ${excerpt(actual)}.`,
      );
    }),
});

export const assertUrl = defineCommand({
  name: 'assertUrl',
  summary: "Check the page's URL.",
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({
    url: text('Relative to the base URL, or a full URL.'),
    match: help(
      z._default(z.enum(['exact', 'contains', 'pattern']), 'exact'),
      'In a pattern, * stands for anything but a slash, and the query counts only if the pattern has one.',
    ),
    sameQuery: flag(
      'For a pattern: the query has its parameters in any order, and no others but ids, times and tokens.',
    ),
  }),
  describe: ({ url, match }) => `Check that the URL ${match === 'contains' ? 'contains' : 'is'} ${url}`,

  run: ({ url, match, sameQuery }, { until, stage, baseUrl }) =>
    until(async () => {
      const actual = await stage.call('url');
      const holds = [actual, withoutBaseFolder(actual, baseUrl)].some((href) => {
        if (match === 'pattern') return (sameQuery ? matchesPage : matchesPattern)(href, url);
        return match === 'contains'
          ? href.includes(url)
          : URL.canParse(url, baseUrl) && href === new URL(url, baseUrl).href;
      });
      return verdict(
        holds,
        `Expected the URL to ${match === 'contains' ? 'contain' : 'be'} ${url}.`,
        `It is ${maskUrls(relativeUrl(actual))}.`,
      );
    }),
});

export const assertPageText = defineCommand({
  name: 'assertPageText',
  summary: 'Check that some text is shown anywhere on the page, or is not.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({
    text: text('A part of the page.'),
    shown: help(z._default(z.boolean(), true), 'False expects it to be absent.'),
  }),
  describe: ({ text, shown }) => `Check that the page ${shown ? 'shows' : 'does not show'} ${quote(text)}`,

  run({ text, shown }, context) {
    const what = `Expected the page ${shown ? 'to' : 'not to'} show ${excerpt(text)}.`;
    const check = async (): Promise<Attempt<undefined>> =>
      verdict(
        fits(await context.stage.call('text'), text, 'contains') === shown,
        what,
        shown ? 'It does not.' : 'It does.',
      );
    return shown ? context.until(check) : untilAbsent(context, what, check);
  },
});

export const assertRequest = defineCommand({
  name: 'assertRequest',
  summary: 'Check that the last action sent a fetch, an XHR or a form post, and how it was answered.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({
    method: help(z._default(z.string(), 'GET'), 'Such as POST.'),
    url: text('Its path. * stands for anything but a slash.'),
    status: help(z.optional(z.int().check(z.gte(100), z.lte(599))), 'Unset: any below 400.'),
  }),
  describe: ({ method, url, status }) =>
    `Check that ${method} ${url} is sent${status ? ` and answered with ${status}` : ''}`,

  run: ({ method, url, status }, { until, recentEvents, baseUrl }) =>
    until(async () => {
      const requests = recentEvents().filter((event) => event.type === 'request');
      const sent = requests.filter(
        (request) =>
          request.method === method.toUpperCase() &&
          [request.url, withoutBaseFolder(request.url, baseUrl)].some((href) => matchesPattern(href, url)),
      );
      const answers = sent.map((request) => request.status ?? request.failure).join(', ');
      const others = [
        ...new Set(requests.map((request) => `${request.method} ${new URL(request.url).pathname}`)),
      ].slice(-5);
      const why = sent.length ? `It was answered with ${answers}.` : `The app sent ${others.join(', ') || 'nothing'}.`;
      const holds = sent.some((request) => (status ? request.status === status : !requestFailed(request)));
      return verdict(holds, `Expected ${method} ${url}${status ? ` with the answer ${status}` : ''}.`, why);
    }),
});

export const assertDownload = defineCommand({
  name: 'assertDownload',
  summary: 'Check that the last action offered a file for download. The file is not saved.',
  access: 'read',
  kind: 'assertion',
  input: z.strictObject({ name: text("The file's name. * stands for anything.") }),
  describe: ({ name }) => `Check that ${quote(name)} is downloaded`,

  run: ({ name }, { until, recentEvents }) =>
    until(() => {
      const names = recentEvents().flatMap((event) => (event.type === 'download' ? event.name : []));
      const why = names.length ? `The app offered ${names.map(excerpt).join(', ')}.` : 'The app offered no file.';
      return Promise.resolve(
        verdict(
          names.some((actual) => matchesWildcards(actual, name)),
          `Expected a download of ${excerpt(name)}.`,
          why,
        ),
      );
    }),
});
