import { escapePattern } from '../../../util/escape-pattern.js';
import type { Target } from '../../../model/target.js';
import { expand, variablesIn } from '../../../model/variables.js';
import { mapStrings } from '../../../secrets/redactor.js';
import { NotExportable, type ByCommand } from '../arguments.js';
import { urlPattern } from '../patterns.js';
import type { Code, Options } from './dialect.js';
import type { StepWriter } from './step-writer.js';

const LONG_TIMEOUT: Options = { timeout: '30000' };

const shown = (target: Target, isShown: boolean, { expect, find }: StepWriter, options?: Options): Code =>
  expect(find(target, isShown ? {} : { heal: 'at-once', gone: 'hidden' }), isShown ? 'toBeVisible' : 'toBeHidden', {
    options,
  });

const visibleOnly = (all: Code, { dialect, data }: StepWriter): Code =>
  dialect.call(all, 'filter', [], { visible: data(true) });

export function pageShows(words: Code, isShown: boolean, writer: StepWriter, options?: Options): Code {
  const { expect, dialect } = writer;
  return expect(visibleOnly(dialect.call('page', 'getByText', [words]), writer), 'toHaveCount', {
    args: ['0'],
    not: isShown,
    options,
  });
}

const textOrPart = (words: string, match: string, { text, scope }: StepWriter): Code =>
  match === 'exact' ? text(words) : scope.pattern(words);

/** The commands that look at the app, wait for it, or work on variables. */
export const CHECKS = {
  assertVisible: ({ target }, writer) => shown(target, true, writer),
  assertHidden: ({ target }, writer) => shown(target, false, writer),
  assertPresent: ({ target }, { expect, find }) => expect(find(target), 'toBeAttached'),
  assertText({ target, text: words, match }, { expect, find, text, data }) {
    // Only `innerText` has the gaps between blocks that Heal sees, but it has the letter case that CSS gives it.
    const options = /\s/.test(words.trim()) ? { useInnerText: data(true), ignoreCase: data(true) } : {};
    return expect(find(target, { readsText: true }), match === 'exact' ? 'toHaveText' : 'toContainText', {
      args: [text(words)],
      options,
    });
  },
  assertValue({ target, value }, { expect, find, text, data }) {
    const isField = ['input', 'textarea', 'select', 'label'].includes(target.fingerprint?.tag ?? 'input');
    return expect(find(target), isField ? 'toHaveValue' : 'toHaveText', {
      args: [text(value)],
      options: isField ? {} : { useInnerText: data(true) },
    });
  },
  assertChecked: ({ target, checked }, { expect, find }) => expect(find(target), 'toBeChecked', { not: !checked }),
  assertEnabled: ({ target, enabled }, { expect, find }) =>
    expect(find(target), enabled ? 'toBeEnabled' : 'toBeDisabled'),
  assertAttribute: ({ target, name, value, match }, writer) =>
    writer.expect(writer.find(target), 'toHaveAttribute', {
      args: [writer.text(name), textOrPart(value, match, writer)],
    }),
  assertCount({ target, selector, count }, writer) {
    const { expect, find, dialect, text } = writer;
    const parent = find(target, { readsText: true, heal: 'never' });
    const counted = expect(visibleOnly(dialect.call(parent, 'locator', [text(selector)]), writer), 'toHaveCount', {
      args: [String(count)],
    });
    return count ? counted : [expect(parent, 'toBeAttached'), counted];
  },
  assertProperty({ target, property, value, not }, { expect, find, text, data, dialect }) {
    const element = find(target, { readsText: true, ...(not && { heal: 'never' }) });
    if (property === 'editable') {
      const isEditable = (value === 'true') === !not;
      // `toBeEditable` throws for a button, which Selenium IDE is often asked about.
      if (target.fingerprint?.kind === 'text') return expect(element, 'toBeEditable', { not: !isEditable });
      return expect(
        dialect.call(element, 'locator', [data(`:scope:${isEditable ? 'not' : 'is'}(:disabled, [readonly])`)]),
        'toBeAttached',
      );
    }
    const args = [text(value)];
    if (property === 'value') return expect(element, 'toHaveValue', { args, not });
    if (property === 'text') return expect(element, 'toHaveText', { args, not, options: { useInnerText: data(true) } });
    return expect(dialect.call(element, 'locator', [data('option:checked')]), 'toHaveText', { args, not });
  },
  assertMatches({ locators: all, frameLocators, operator, count, attributes = {}, properties = {}, not }, writer) {
    const { expect, dialect, locators, text, data } = writer;
    const matches = locators.matches(locators.inFrames(frameLocators), all);
    const nth = (index: number): Code => dialect.call(matches, 'nth', [String(index)]);
    const plainly = (words: string): string => (variablesIn(words).length ? words : expand(words, {}));
    const more = Array.from({ length: Math.min(Math.max(count, 1), 20) }, (_, index) => [
      ...Object.entries(attributes).map(([name, value]) =>
        expect(nth(index), 'toHaveAttribute', { args: [data(name), text(value)] }),
      ),
      ...Object.entries(mapStrings(properties, plainly)).map(([name, value]) =>
        expect(nth(index), 'toHaveJSProperty', { args: [data(name), data(value)] }),
      ),
    ]).flat();
    if (more.length && (not || operator === '<='))
      throw new NotExportable('Playwright has no check for that count together with attributes.');
    if (operator === '==') return [expect(matches, 'toHaveCount', { args: [String(count)], not }), ...more];
    if (operator === '<=') return expect(nth(count), 'toBeAttached', { not: !not });
    return [...(count || not ? [expect(nth(count - 1), 'toBeAttached', { not })] : []), ...more];
  },
  assertTitle: ({ title, match }, writer) =>
    writer.expect('page', 'toHaveTitle', { args: [textOrPart(title, match, writer)] }),
  assertUrl({ url, match }, { expect, scope, dialect, pageUrl }) {
    if (match !== 'pattern')
      return expect('page', 'toHaveURL', { args: [match === 'exact' ? pageUrl(url) : scope.pattern(url)] });
    const { text, isPath, ...pattern } = urlPattern(url);
    const folder = isPath ? [{ code: scope.helper('folderPattern', dialect.baseUrl) }] : [];
    return expect('page', 'toHaveURL', {
      args: [scope.pattern(text, { ...pattern, before: [pattern.before, ...folder] })],
    });
  },
  assertPageText: ({ text, shown }, writer) => pageShows(writer.text(text), shown, writer),
  assertRequest({ method, url, status }, { dialect, scope, data, wrapAction }) {
    const escape = (path: string): string => escapePattern(path).replaceAll('\\*', '[^/]*');
    const path = url.replace(/^\w+:\/\/[^/]*|[?#].*/g, '');
    const request = scope.pattern(path, { before: `^${escapePattern(method.toUpperCase())} .*`, after: '$', escape });
    wrapAction((lines) => dialect.around('app', 'expectRequest', [request, '[]', data(status ?? 'ok')], lines));
    return [];
  },
  assertDownload({ name }, { dialect, scope, text, eventBefore }) {
    const actual = dialect.property(eventBefore('download'), 'suggestedFilename');
    const escape = (words: string): string => escapePattern(words).replaceAll('\\*', '.*');
    return name.includes('*')
      ? dialect.assert(actual, 'matches', scope.pattern(name, { before: '^', after: '$', escape }))
      : dialect.assert(actual, 'is', text(name));
  },
  assertDialog: ({ message }, { dialect, text }) =>
    dialect.assert(dialect.field('app', 'messages'), 'holds', text(message)),
  assertVariable: ({ variable, value }, { dialect, scope, text }) =>
    dialect.assert(scope.textOf(variable), 'is', text(value)),

  waitForText: ({ text, gone }, writer) => pageShows(writer.text(text), !gone, writer, LONG_TIMEOUT),
  waitForElement: ({ target, gone }, writer) => shown(target, !gone, writer, LONG_TIMEOUT),
  waitForScript: (args, { dialect, condition, step }) => dialect.poll(condition(args), step.timeout),
  wait: ({ seconds }, { act }) => act('page', 'waitForTimeout', [String(Math.round(seconds * 1000))]),

  save: ({ variable, from, target }, { assign, read, find }) =>
    assign(variable, read(find(target, { readsText: true }), from === 'text' ? 'innerText' : 'inputValue')),
  saveProperty: ({ variable, attribute, target }, { assign, read, find, text }) =>
    assign(
      variable,
      read(
        find(target, { readsText: true }),
        attribute ? 'getAttribute' : 'innerText',
        attribute ? [text(attribute)] : [],
      ),
    ),
  saveCount: ({ variable, locators: all, frameLocators }, { assign, read, locators }) =>
    assign(variable, read(locators.matches(locators.inFrames(frameLocators), all), 'count')),
  saveTitle: ({ variable }, { assign, read }) => assign(variable, read('page', 'title')),
  setVariable: ({ variable, value, json }, { assign, text, dialect }) =>
    assign(variable, json ? dialect.fromJson(text(value)) : text(value)),
  log: ({ text: words }, { dialect, text }) => dialect.print(text(words)),
} satisfies Partial<ByCommand<StepWriter, Code | Code[]>>;
