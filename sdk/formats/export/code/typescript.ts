import { DEFAULT_VIEWPORT } from '../../../model/flow.js';
import {
  escapeUnseen,
  given,
  indented,
  oneLine,
  type Code,
  type Dialect,
  type Options,
  type TestParts,
} from './dialect.js';
import { PAGE_SCRIPTS } from './page-scripts.js';
import { TYPESCRIPT_HELPERS as HELPERS } from './typescript-helpers.js';
import { TYPESCRIPT_WATCHER } from './typescript-watcher.js';

const KEYWORDS =
  'arguments async await break case catch class const continue debugger default delete do else enum eval export extends ' +
  'false finally for function if implements import in instanceof interface let new null of package private protected ' +
  'public return static super switch this throw true try typeof undefined var void while with yield console process test';

/** The text between the quotes of a JSON string, with double quotes bare. */
const inner = (text: string): string =>
  escapeUnseen(JSON.stringify(text).slice(1, -1)).replace(/\\./g, (escape) => (escape === '\\"' ? '"' : escape));

const string = (text: string): Code =>
  text.includes("'") && !text.includes('"') ? `"${inner(text)}"` : `'${inner(text).replaceAll("'", "\\'")}'`;

const key = (name: string): Code =>
  name === '__proto__' ? `['${name}']` : /^[a-z_]\w*$/i.test(name) ? name : string(name);

const record: Dialect['record'] = (entries) =>
  entries.length
    ? `{ ${entries.map(([name, value]) => (name === value && key(name) === name && !/^(true|false|null)$/.test(name) ? name : `${key(name)}: ${value}`)).join(', ')} }`
    : '{}';

function data(value: unknown): Code {
  if (typeof value === 'string') return string(value);
  if (Array.isArray(value)) return `[${value.map(data).join(', ')}]`;
  return typeof value === 'object' && value
    ? record(Object.entries(value).map(([name, item]) => [name, data(item)]))
    : String(value);
}

const template: Dialect['template'] = (pieces) =>
  `\`${pieces.map((piece) => (typeof piece === 'string' ? inner(piece).replace(/`|\$(?=\{)/g, '\\$&') : `\${${piece.code}}`)).join('')}\``;

const argumentList = (args: readonly Code[] = [], options?: Options): Code =>
  [...args, ...(given(options).length ? [record(given(options))] : [])].join(', ');

function file({ flow, baseUrl, healer, helpers, pageScripts, body }: TestParts): string {
  const types = [
    'BrowserContext',
    'Dialog',
    'Locator',
    'Page',
    'Request',
    ...(helpers.has('sendOn') ? ['Route'] : []),
  ].map((name) => `type ${name}`);
  const settings = {
    viewport: data(flow.viewport ?? DEFAULT_VIEWPORT),
    baseURL: baseUrl && `process.env.BASE_URL ?? ${string(baseUrl)}`,
    // The project's configuration may name another.
    testIdAttribute: body.some((line) => line.includes('.getByTestId(')) ? string('data-testid') : undefined,
  };
  const tags = flow.tags?.map((tag) => `@${tag.replace(/\s+/g, '-')}`) ?? [];
  const title = flow.data ? template([`${flow.name} (row `, { code: 'index + 1' }, ')']) : string(flow.name);
  const quarantine = flow.quarantined ? ["test.fixme(true, 'This flow is quarantined.');"] : [];
  const test = [
    `test(${argumentList([title], { tag: tags.length ? data(tags) : undefined })}, async ({ page, baseURL }) => {`,
    ...indented([...quarantine, ...body], '  '),
    '});',
  ];
  const rows = flow.data && [
    'const rows: Record<string, string>[] = [',
    ...flow.data.rows.map((row) => `  ${data(row)},`),
    '];',
  ];
  const register = healer && [
    'let hasHealer = false;',
    'test.beforeAll(async ({ playwright }, { file }) => {',
    `  const path = join(dirname(file), ${string(healer.file)});`,
    `  if (!hasHealer) await playwright.selectors.register('${healer.engine}', { path });`,
    '  hasHealer = true;',
    '});',
  ];
  const sections = [
    [
      ...(helpers.has('restoreState') ? ["import { readFileSync } from 'node:fs';"] : []),
      ...(healer ? ["import { dirname, join } from 'node:path';"] : []),
      `import { ${['expect', 'test', ...types].join(', ')} } from '@playwright/test';`,
    ],
    ...[...helpers].map((name) => [HELPERS[name]]),
    ...[...pageScripts].map((name) => [`const ${name} = \`${PAGE_SCRIPTS[name]}\`;`]),
    [`test.use(${record(given(settings))});`],
    register,
    rows,
    rows ? ['for (const [index, row] of rows.entries()) {', ...indented(test, '  '), '}'] : test,
    [TYPESCRIPT_WATCHER],
  ];
  return `${sections.flatMap((lines) => lines?.join('\n') ?? []).join('\n\n')}\n`;
}

export const typescript: Dialect = {
  fileName: (stem) => `${stem}.spec.ts`,
  identifier: (words) =>
    words.map((word, index) => (index ? word.charAt(0).toUpperCase() + word.slice(1) : word)).join(''),
  reserved: new Set([
    ...KEYWORDS.split(' '),
    ...Object.keys(HELPERS),
    'index',
    'rows',
    'round',
    'join',
    'dirname',
    'hasHealer',
    'readFileSync',
  ]),
  indent: '  ',
  hasSoftChecks: true,
  baseUrl: 'baseURL',
  unique: '`u${Math.random().toString(36).slice(2, 11)}`',
  noOverride: 'null',

  string,
  template,
  data,
  record,
  pattern(source, ignoreCase) {
    const [only] = source;
    const flags = ignoreCase ? ", 'i'" : '';
    if (source.length > 1 || typeof only !== 'string') return `new RegExp(${template(source)}${flags})`;
    return /^[ -~]+$/.test(only)
      ? String(new RegExp(only, ignoreCase ? 'i' : ''))
      : `new RegExp(${string(only)}${flags})`;
  },
  bytes: (text, encoding) => `Buffer.from(${text}, '${encoding}')`,
  pageFunction: (source) => source,
  comment: (text) => `// ${oneLine(text)}`,

  call: (subject, method, args, options) => `${subject}.${method}(${argumentList(args, options)})`,
  property: (subject, name) => `${subject}.${name}()`,
  field: (subject, name) => `${subject}.${name}`,
  construct: (type, args) => `new ${type}(${argumentList(args)})`,
  around(subject, method, args, action) {
    const opening = `await ${subject}.${method}(${args.map((one) => `${one}, `).join('')}`;
    const only = action.length === 1 && /^await (.*);$/.exec(action.join())?.[1];
    return only ? [`${opening}() => ${only});`] : [`${opening}async () => {`, ...indented(action, '  '), '});'];
  },
  helper: (name, ...args) => `${name}(${args.join(', ')})`,
  awaited: (call) => `await ${call}`,
  toNumber: (text) => `Number(${text})`,
  fromJson: (text) => `JSON.parse(${text})`,
  equals: (one, other) => `${one} === ${other}`,
  either: (condition, then, otherwise) => `(${condition} ? ${then} : ${otherwise})`,
  callback: (parameter, result) => `(${parameter}) => ${result}`,

  statement: (expression) => `${expression};`,
  declare: (name, value, changes) => [
    changes ? `let ${name}: any${value ? ` = ${value}` : ''};` : `const ${name} = ${value};`,
  ],
  expect: (subject, { name, args, options, not, soft }) =>
    `await expect${soft ? '.soft' : ''}(${subject})${not ? '.not' : ''}.${name}(${argumentList(args, options)});`,
  assert: (actual, relation, wanted) =>
    `expect(${actual}).${{ is: 'toBe', holds: 'toContain', matches: 'toMatch' }[relation]}(${wanted});`,
  print: (text) => `console.log(${text});`,
  fail: (message) => `throw new Error(${message});`,
  expecting: (event, name, action) => [
    `const ${name}Event = page.waitForEvent('${event}');`,
    ...action,
    `const ${name} = await ${name}Event;`,
  ],
  poll: (condition, timeout) => [
    `await expect.poll(${argumentList([`async () => ${condition}`], { timeout: timeout?.toString() })}).toBe(true);`,
  ],
  trackTabs: ['const tabs = [page];', "page.context().on('page', (tab) => tabs.push(tab));"],
  switchTab: (index) => [
    ...(index ? [`await expect.poll(() => tabs.length).toBeGreaterThan(${index});`] : []),
    `page = tabs[${index}];`,
  ],

  block: (kind, value, variable) =>
    ({
      if: `if (${value}) {`,
      elseIf: `} else if (${value}) {`,
      else: '} else {',
      while: `while (${value}) {`,
      do: 'do {',
      times: `for (let round = 0; round < ${value}; round++) {`,
      forEach: `for (${variable} of ${value}) {`,
    })[kind],
  endBlock: (repeatIf) => [repeatIf ? `} while (${repeatIf});` : '}'],
  emptyBlock: [],
  file,
};
