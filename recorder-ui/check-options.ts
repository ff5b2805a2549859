import { composedClosest, lineage } from '../sdk/dom/composed.js';
import { controlAround } from '../sdk/dom/controls.js';
import { fieldOf, fieldValue, isChecked, isEnabled } from '../sdk/dom/fields.js';
import { knownPrivate } from '../sdk/dom/known-private.js';
import { holdsPrivate, PRIVATE_SELECTOR } from '../sdk/dom/private-fields.js';
import { shownText } from '../sdk/dom/shown-text.js';
import { countVisible, isShown } from '../sdk/dom/visibility.js';
import { meaningfulClasses } from '../sdk/fingerprint/stability.js';
import { relativeUrl, routePattern } from '../sdk/model/url.js';
import { MASK, maskUrls } from '../sdk/secrets/url-masking.js';
import { placeholder } from '../sdk/model/variables.js';
import type { Recorder } from '../sdk/record/recorder.js';
import type { RecorderContext, ElementTarget } from '../sdk/record/context.js';
import { isFromScript } from '../sdk/observe/page-event.js';

export interface CheckField {
  label: string;
  value: string;
  choices?: readonly string[];
  /** A pattern that the value must match. */
  pattern?: string;
  /** The values that other fields take when this one changes, by their index. */
  fills?(value: string): Record<number, string>;
}

/** One thing that the person can check, with its fields filled in from the page. */
export interface CheckOption {
  label: string;
  fields: CheckField[];
  add(values: string[]): void;
}

const MATCH: CheckField = { label: 'Match', value: 'exact', choices: ['exact', 'contains'] };
const SOME_TEXT = '.*\\S.*';
const asMatch = (value?: string): 'exact' | 'contains' => (value === 'contains' ? value : 'exact');
/** No page shows a mask, so a check goes by the longest part that has none. */
function expectation(template: string): [text: string, match: string] {
  const [longest = ''] = template.split(MASK).sort((a, b) => b.length - a.length);
  return [longest, longest === template ? 'exact' : 'contains'];
}

function expectedFields(label: string, template: string): CheckField[] {
  const [value, match] = expectation(template);
  return [
    { label, value },
    { ...MATCH, value: match },
  ];
}

const plain = (label: string, add: () => void): CheckOption => ({ label, fields: [], add });

/** The nearest list around the element, and a selector for its items. */
function listAround(element: Element): { list: Element; selector: string } | undefined {
  const items = lineage(element).flatMap((item) => {
    const list = item.parentElement;
    const [name] = meaningfulClasses(item.getAttribute('class') ?? '');
    const selector = `:scope > ${CSS.escape(item.localName)}${name ? `.${CSS.escape(name)}` : ''}`;
    return list && list.localName !== 'html' && !item.matches('td, th') ? { item, list, selector } : [];
  });
  return (
    items.find(({ item }) => item.matches('li, tr, article, [role=row], [role=listitem], [role=option]')) ??
    items.find(({ list, selector }) => (countVisible(list, selector) ?? 0) > 1) ??
    items[0]
  );
}

function countOption(context: RecorderContext, element: Element): CheckOption[] {
  const { list, selector = '' } = listAround(element) ?? {};
  if (!list) return [];
  const count = (of: string): string => String(countVisible(list, of) ?? 0);
  const fields: CheckField[] = [
    { label: 'Count', value: count(selector), pattern: '\\d+' },
    { label: 'Selector', value: selector, pattern: SOME_TEXT, fills: (of) => ({ 0: count(of) }) },
  ];
  const elementTarget = context.targetOf(list);
  return [
    {
      label: 'Count',
      fields,
      add: ([number, of = '']) =>
        context.add(
          'assertCount',
          { count: Number(number), selector: of, target: elementTarget.target },
          elementTarget,
        ),
    },
  ];
}

function contentOptions(context: RecorderContext, elementTarget: ElementTarget): CheckOption[] {
  const { secrets } = context;
  const { element, target } = elementTarget;
  const value = fieldValue(fieldOf(element));
  const isField = value !== undefined && isChecked(element) === undefined && !element.matches('button, li');
  const isPrivate =
    !!knownPrivate.kindOf(fieldOf(element)) || !!secrets.kindOf(element, isField ? value : '') || holdsPrivate(element);
  const secret = isPrivate ? secrets.nameOf(value ?? '') : undefined;
  const from = isField ? 'value' : 'text';
  const save: CheckOption = {
    label: `Save ${from}`,
    fields: [{ label: 'Variable', value: '', pattern: '[^$\\{\\}\\s][^$\\{\\}]*' }],
    add: ([variable = '']) => context.add('save', { variable, from, target }, elementTarget),
  };
  // What a private element holds is never written into a step.
  const shown = isPrivate
    ? secret
      ? placeholder(secret)
      : ''
    : secrets.template(isField ? value : shownText(element));
  const content: CheckOption = isField
    ? {
        label: 'Value',
        fields: [{ label: 'Expected value', value: shown }],
        add: ([expected = '']) => context.add('assertValue', { value: expected, target }, elementTarget),
      }
    : {
        label: 'Text',
        fields: expectedFields('Expected text', shown),
        add: ([text = '', match]) => context.add('assertText', { text, match: asMatch(match), target }, elementTarget),
      };
  const isInPrivate = !!composedClosest(element, PRIVATE_SELECTOR);
  const names = [...element.attributes]
    .filter(({ name }) => !(isPrivate && name === 'value'))
    .filter(({ name, value }) => !isInPrivate || /^(class|id|type|role)$/.test(name) || /^(true|false|)$/.test(value))
    .map(({ name }) => name);
  const valueOf = (name = ''): string => secrets.template(element.getAttribute(name) ?? '');
  const first = names.find((name) => !/^(class|style|id)$/.test(name)) ?? names[0];
  const attribute: CheckOption = {
    label: 'Attribute',
    fields: [
      {
        label: 'Attribute',
        value: first ?? '',
        choices: names,
        fills(name) {
          const [text, match] = expectation(valueOf(name));
          return { 1: text, 2: match };
        },
      },
      ...expectedFields('Expected value', valueOf(first)),
    ],
    add: ([name = '', expected = '', match]) =>
      context.add('assertAttribute', { name, value: expected, match: asMatch(match), target }, elementTarget),
  };
  return [...(shown || isField ? [content] : []), ...(first ? [attribute] : []), save];
}

/** The likeliest check comes first. */
export function elementOptions(context: RecorderContext, element: Element): CheckOption[] {
  const elementTarget = context.targetOf(element);
  const { target } = elementTarget;
  /** Both states, the present one first. */
  const either = (now: boolean | undefined, labels: [string, string], add: (state: boolean) => void): CheckOption[] =>
    now === undefined ? [] : [now, !now].map((state) => plain(labels[state ? 0 : 1], () => add(state)));
  const content = contentOptions(context, elementTarget);
  const enabled = controlAround(element) ? isEnabled(element) : undefined;
  return [
    ...either(isChecked(element), ['Checked', 'Not checked'], (checked) =>
      context.add('assertChecked', { checked, target }, elementTarget),
    ),
    ...content.filter(({ label }) => /^(Text|Value)$/.test(label)),
    ...either(true, ['Visible', 'Not visible'], (shown) =>
      context.add(shown ? 'assertVisible' : 'assertHidden', { target }, elementTarget),
    ),
    ...either(enabled, ['Enabled', 'Disabled'], (state) =>
      context.add('assertEnabled', { enabled: state, target }, elementTarget),
    ),
    ...countOption(context, element),
    ...content.filter(({ label }) => !/^(Text|Value)$/.test(label)),
    ...either(true, ['Wait for it', 'Wait until gone'], (shown) =>
      context.add('waitForElement', { gone: !shown || undefined, target }, elementTarget),
    ),
    plain('Hover', () => context.add('hover', { target }, elementTarget)),
  ];
}

/** The last action's requests, writes first. */
function requestOption({ context, outcomes }: Recorder): CheckOption {
  const requests = outcomes.lastRequests
    .filter((entry) => isFromScript(entry) || (entry.resourceType === 'document' && entry.request.method !== 'GET'))
    .map(
      ({ request: { method, url } }) =>
        `${method} ${context.secrets.template(routePattern(url).replace(/[?#].*/, ''))}`,
    )
    .sort((one, other) => Number(one.startsWith('GET')) - Number(other.startsWith('GET')));
  return {
    label: 'Request',
    fields: [
      { label: 'Method and path', value: requests[0] ?? '', pattern: '[A-Za-z]+ +\\S+' },
      { label: 'Status', value: 'ok', pattern: 'ok|[1-5]\\d\\d' },
      ...(requests.length > 1
        ? [
            {
              label: 'Sent',
              value: requests[0] ?? '',
              choices: [...new Set(requests)],
              fills: (one: string) => ({ 0: one }),
            },
          ]
        : []),
    ],
    add([request = '', status]) {
      const [method = '', url = ''] = request.split(/ +/);
      context.add('assertRequest', { method: method.toUpperCase(), url, status: Number(status) || undefined });
    },
  };
}

export function pageOptions(recorder: Recorder, page: Document): CheckOption[] {
  const { context, messages } = recorder;
  const template = (text: string): string => context.secrets.template(text);
  const urls: Record<string, string> = {
    pattern: routePattern(page.URL),
    // A token differs from run to run.
    ...(maskUrls(page.URL) === page.URL && { exact: relativeUrl(page.URL) }),
    contains: expectation(maskUrls(page.location.pathname))[0],
  };
  const selected: CheckField = {
    label: 'Text',
    value: expectation(template(page.getSelection()?.toString().trim() ?? ''))[0],
    pattern: SOME_TEXT,
  };
  // What has gone cannot be pointed at.
  const gone = messages.filter(({ elementTarget }) => !isShown(elementTarget.element)).slice(-2);
  return [
    {
      label: 'URL',
      fields: [
        { label: 'URL', value: template(urls.pattern ?? ''), pattern: SOME_TEXT },
        {
          label: 'Match',
          value: 'pattern',
          choices: Object.keys(urls),
          fills: (match) => ({ 0: template(urls[match] ?? '') }),
        },
      ],
      add: ([url = '', match]) =>
        context.add('assertUrl', { url, match: match === 'pattern' ? match : asMatch(match) }),
    },
    {
      label: 'Title',
      fields: expectedFields('Title', template(page.title)),
      add: ([title = '', match]) => context.add('assertTitle', { title, match: asMatch(match) }),
    },
    {
      label: 'Page text',
      fields: [selected, { label: 'It is', value: 'shown', choices: ['shown', 'absent'] }],
      add: ([text = '', state]) => context.add('assertPageText', { text, shown: state === 'shown' }),
    },
    requestOption(recorder),
    { label: 'Wait for text', fields: [selected], add: ([text = '']) => context.add('waitForText', { text }) },
    {
      label: 'Wait',
      fields: [{ label: 'Seconds', value: '1', pattern: '\\d{1,3}(\\.\\d+)?' }],
      add: ([seconds]) => context.add('wait', { seconds: Number(seconds) }),
    },
    ...gone.map(({ elementTarget: { target } }) =>
      plain(`${target.name} is gone`, () => context.add('assertHidden', { target })),
    ),
  ];
}
