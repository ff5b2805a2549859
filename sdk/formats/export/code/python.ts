import { DEFAULT_VIEWPORT } from '../../../model/flow.js';
import { USUAL_BASE_URL } from '../exported.js';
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
import { PYTHON_HELPERS as HELPERS } from './python-helpers.js';
import { PYTHON_WATCHER } from './python-watcher.js';

const KEYWORDS =
  'and as assert async await break class continue def del elif else except finally for from global if import in is ' +
  'lambda nonlocal not or pass raise return try while with yield base64 contextlib deadline int json len open os print pytest range re time unquote urljoin urlsplit';

const snake = (name: string): string => name.replace(/[A-Z]+/g, (capitals) => `_${capitals.toLowerCase()}`);

const doubleQuoted = (text: string): Code => escapeUnseen(JSON.stringify(text));

function string(text: string): Code {
  if (!text.includes('"') || text.includes("'")) return doubleQuoted(text);
  return `'${doubleQuoted(text)
    .slice(1, -1)
    .replace(/\\./g, (escape) => (escape === '\\"' ? '"' : escape))}'`;
}

const record: Dialect['record'] = (entries) =>
  `{${entries.map(([name, value]) => `${string(name)}: ${value}`).join(', ')}}`;

function data(value: unknown): Code {
  if (typeof value === 'string') return string(value);
  if (typeof value === 'number') return String(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(data).join(', ')}]`;
  return value ? record(Object.entries(value).map(([name, item]) => [name, data(item)])) : 'None';
}

const template: Dialect['template'] = (pieces) =>
  `f"${pieces.map((piece) => (typeof piece === 'string' ? doubleQuoted(piece).slice(1, -1).replace(/[{}]/g, '$&$&') : `{${piece.code}}`)).join('')}"`;

const argumentList = (args: readonly Code[] = [], options?: Options): Code =>
  [...args, ...given(options).map(([name, value]) => `${snake(name)}=${value}`)].join(', ');

const nameOf = (stem: string): string => `test_${stem.normalize('NFKC').replace(/[^\p{XID_Continue}]/gu, '_')}`;

function file({ flow, stem, baseUrl = USUAL_BASE_URL, healer, helpers, pageScripts, body }: TestParts): string {
  const fixture = [
    '@pytest.fixture',
    'def page():',
    '    with sync_playwright() as playwright:',
    ...(healer
      ? [
          `        healer = os.path.join(os.path.dirname(__file__), ${string(healer.file)})`,
          `        playwright.selectors.register("${healer.engine}", path=healer)`,
        ]
      : []),
    '        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROME_PATH"))',
    `        context = browser.new_context(base_url=BASE_URL, viewport=${data(flow.viewport ?? DEFAULT_VIEWPORT)})`,
    '        yield context.new_page()',
    '        browser.close()',
  ];
  const test = [
    ...(flow.quarantined ? ['@pytest.mark.xfail(reason="This flow is quarantined.")'] : []),
    ...(flow.data ? ['@pytest.mark.parametrize("row", ROWS)'] : []),
    `def ${nameOf(stem)}(page: Page${flow.data ? ', row' : ''}):`,
    ...indented([string(flow.name), ...body], '    '),
  ];
  const code = [
    ...[...helpers].flatMap((name) => HELPERS[name] ?? []),
    ...[...pageScripts].map((name) => `${name} = """${PAGE_SCRIPTS[name]}"""`),
    fixture.join('\n'),
    test.join('\n'),
    PYTHON_WATCHER,
  ].join('\n\n\n');
  const modules = ['base64', 'contextlib', 'json', 'os', 're', 'time'].filter((name) =>
    new RegExp(`\\b${name}\\.\\w`).test(code),
  );
  const head = [
    ...modules.map((name) => `import ${name}`),
    `from urllib.parse import unquote, ${helpers.has('inApp') ? 'urljoin, ' : ''}urlsplit`,
    '',
    'import pytest',
    'from playwright.sync_api import Error, Page, expect, sync_playwright',
    '',
    `BASE_URL = os.environ.get("BASE_URL", ${string(baseUrl)})`,
    ...(flow.data ? ['ROWS = [', ...flow.data.rows.map((row) => `    ${data(row)},`), ']'] : []),
  ];
  return `${head.join('\n')}\n\n\n${code}\n`;
}

export const python: Dialect = {
  fileName: (stem) => `${nameOf(stem)}.py`,
  identifier: (words) => words.join('_'),
  reserved: new Set([...KEYWORDS.split(' '), ...Object.keys(HELPERS).map(snake)]),
  indent: '    ',
  hasSoftChecks: false,
  baseUrl: 'BASE_URL',
  unique: '"u" + os.urandom(5).hex()',
  noOverride: '"null"',

  string,
  template,
  data,
  record,
  pattern(source, ignoreCase) {
    const [only] = source;
    const flags = ignoreCase ? ', re.IGNORECASE' : '';
    if (source.length > 1 || typeof only !== 'string') return `re.compile(${template(source)}${flags})`;
    return `re.compile(${/^[ !#-~]+$/.test(only) ? `r"${only}"` : string(only)}${flags})`;
  },
  bytes: (text, encoding) => (encoding === 'base64' ? `base64.b64decode(${text})` : `${text}.encode()`),
  pageFunction: string,
  comment: (text) => `# ${oneLine(text)}`,

  call: (subject, method, args, options) => `${subject}.${snake(method)}(${argumentList(args, options)})`,
  property: (subject, name) => `${subject}.${snake(name)}`,
  field: (subject, name) => `${subject}.${snake(name)}`,
  construct: (type, args) => `${type}(${argumentList(args)})`,
  around: (subject, method, args, action) => [
    `with ${subject}.${snake(method)}(${argumentList(args)}):`,
    ...indented(action, '    '),
  ],
  helper: (name, ...args) => `${name === 'escapePattern' ? 're.escape' : snake(name)}(${args.join(', ')})`,
  awaited: (call) => call,
  toNumber: (text) => `int(${text})`,
  fromJson: (text) => `json.loads(${text})`,
  equals: (one, other) => `${one} == ${other}`,
  either: (condition, then, otherwise) => `(${then} if ${condition} else ${otherwise})`,
  callback: (parameter, result) => `lambda ${parameter}: ${result}`,

  statement: (expression) => expression,
  declare: (name, value) => (value ? [`${name} = ${value}`] : []),
  expect: (subject, { name, args, options, not }) =>
    `expect(${subject}).${not ? 'not_' : ''}${snake(name.replace('JSP', 'JsP'))}(${argumentList(args, options)})`,
  assert: (actual, relation, wanted) =>
    `assert ${{ is: `${actual} == ${wanted}`, holds: `${wanted} in ${actual}`, matches: `${wanted}.search(${actual})` }[relation]}`,
  print: (text) => `print(${text})`,
  fail: (message) => `pytest.fail(${message})`,
  expecting: (event, name, action) => [
    `with page.expect_${event === 'download' ? event : 'file_chooser'}() as ${name}_info:`,
    ...indented(action, '    '),
    `${name} = ${name}_info.value`,
  ],
  poll: (condition, timeout = 5000) => [
    `deadline = time.monotonic() + ${timeout / 1000}`,
    `while not (${condition}):`,
    '    assert time.monotonic() < deadline',
    '    page.wait_for_timeout(50)',
  ],
  trackTabs: ['tabs = [page]', 'page.context.on("page", lambda tab: tabs.append(tab))'],
  switchTab: (index) => [
    ...(index ? [`while len(tabs) <= ${index}:`, '    page.context.wait_for_event("page")'] : []),
    `page = tabs[${index}]`,
  ],

  block: (kind, value, variable) =>
    ({
      if: `if ${value}:`,
      elseIf: `elif ${value}:`,
      else: 'else:',
      while: `while ${value}:`,
      do: 'while True:',
      times: `for _ in range(${value}):`,
      forEach: `for ${variable} in ${value}:`,
    })[kind],
  endBlock: (repeatIf) => (repeatIf ? [`    if not ${repeatIf}:`, '        break'] : []),
  emptyBlock: ['pass'],
  file,
};
