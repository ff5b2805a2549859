import type { Position, Target } from '../../../model/target.js';
import { NotExportable, type ByCommand } from '../arguments.js';
import { awaitsResult, DEBOUNCE_MS, isPlainField, mayDebounce, needsKeys } from '../debounce.js';
import type { Code } from './dialect.js';
import type { StepWriter } from './step-writer.js';

interface Press {
  target: Target;
  position?: Position | undefined;
  button?: string | undefined;
  modifiers?: string[] | undefined;
  hold?: number | undefined;
}

const press =
  (method: string) =>
  ({ target, position, button, modifiers, hold }: Press, { act, find, optional, point }: StepWriter): Code =>
    act(find(target, { points: true }), method, [], {
      button: optional(button === 'left' ? undefined : button),
      modifiers: optional(modifiers?.length ? modifiers : undefined),
      position: point(target, position),
      delay: optional(hold),
    });

const holding = (keys: readonly string[] = [], { act, data }: StepWriter, lines: Code[]): Code[] => [
  ...keys.map((key) => act('page.keyboard', 'down', [data(key)])),
  ...lines,
  ...keys.toReversed().map((key) => act('page.keyboard', 'up', [data(key)])),
];

const keysOf = (chord: string): string[] => chord.split(/\+(?!$)/);

const rest = (milliseconds: number | undefined, { act }: StepWriter): Code[] =>
  milliseconds ? [act('page', 'waitForTimeout', [String(Math.round(milliseconds))])] : [];

const selectText = (field: Code, start: number, end: number, { run }: StepWriter): Code =>
  run('selectText', field, String(start), String(end));

/** Playwright would press Enter for a line break. */
function typeInto(target: Target, text: string, via: string | undefined, { act, find, typed }: StepWriter): Code[] {
  const [field, value] = [find(target), typed(text, target)];
  if ((via ?? 'keys') === 'keys' && !/[\n\r\t]/.test(text)) return [act(field, 'pressSequentially', [value])];
  return [act(field, 'focus'), act('page.keyboard', 'insertText', [value])];
}

const debounce = ({ act, dialect }: StepWriter): Code[] => [
  dialect.comment('The app may take the text only after a pause.'),
  act('page', 'waitForTimeout', [String(DEBOUNCE_MS)]),
];

const list = (items: readonly Code[]): Code => (items.length === 1 ? items.join() : `[${items.join(', ')}]`);

/** The commands that do something to the app. */
export const ACTIONS = {
  goto: ({ url }, { act, pageUrl }) => act('page', 'goto', [pageUrl(url)]),
  goBack: (_, { act }) => act('page', 'goBack'),
  goForward: (_, { act }) => act('page', 'goForward'),
  reload: (_, { act }) => act('page', 'reload'),
  switchTab: ({ tab }, { dialect }) => dialect.switchTab(tab),
  closeTab: (_, { dialect, scope }) => dialect.statement(`page = ${dialect.awaited(scope.helper('closeTab', 'page'))}`),
  setViewport: (viewport, { act, data }) => act('page', 'setViewportSize', [data(viewport)]),

  click: press('click'),
  doubleClick: press('dblclick'),
  hover: press('hover'),
  setChecked: ({ target, checked, covered }, { act, find, optional }) =>
    act(find(target), checked ? 'check' : 'uncheck', [], { force: optional(covered) }),
  drag({ target, to, position, toPosition, button, modifiers, hold, path = [] }, writer) {
    const { act, find, point, optional, data } = writer;
    const [sourcePosition, targetPosition] = [point(target, position), point(to, toPosition, 'drop')];
    // In steps, since lists pick an item up only after the pointer has moved a little.
    if (!button && !hold && !path.length)
      return holding(modifiers, writer, [
        act(find(target), 'dragTo', [find(to)], { sourcePosition, targetPosition, steps: '10' }),
      ]);
    const [, , width = 0, height = 0] = target.fingerprint?.looks?.box ?? [];
    const start = position?.pixels ? position : { x: (position?.x ?? 0.5) * width, y: (position?.y ?? 0.5) * height };
    const pass = (over: Target, position: Code | undefined): Code =>
      act(find(over), 'hover', [], { position, force: data(true) });
    return holding(modifiers, writer, [
      act(find(target), 'hover', [], { position: sourcePosition }),
      act('page.mouse', 'down', [], { button: optional(button) }),
      ...rest(hold, writer),
      ...path
        .slice(0, -1)
        .flatMap(({ x, y, wait }) => [
          pass(target, data({ x: Math.round(start.x + x), y: Math.round(start.y + y) })),
          ...rest(wait, writer),
        ]),
      pass(to, targetPosition),
      ...rest(path.at(-1)?.wait, writer),
      pass(to, targetPosition),
      act('page.mouse', 'up', [], { button: optional(button) }),
    ]);
  },
  wheel: ({ target, position, deltaX, deltaY, times, modifiers }, writer) => [
    writer.act(writer.find(target, { points: true }), 'hover', [], { position: writer.point(target, position) }),
    ...holding(
      modifiers,
      writer,
      Array<Code>(times).fill(writer.act('page.mouse', 'wheel', [String(deltaX / times), String(deltaY / times)])),
    ),
  ],
  mouse({ action, target, position }, { act, find, point, data }) {
    if (action === 'leave') return act('page.mouse', 'move', ['0', '0']);
    const hover = act(find(target), 'hover', [], {
      position: point(target, position),
      force: action === 'down' ? undefined : data(true),
    });
    return action === 'move' ? hover : [hover, act('page.mouse', action)];
  },
  scroll: ({ target, x, y }, { act, find, dialect }) =>
    target
      ? act(find(target), 'evaluate', [dialect.pageFunction(`(element) => element.scrollTo(${x}, ${y})`)])
      : act('page', 'evaluate', [dialect.pageFunction(`() => scrollTo(${x}, ${y})`)]),

  fill({ target, text: typed, becomes, via, click }, writer) {
    const { act, find, text, expect } = writer;
    const field = find(target);
    const isLive = !!target.fingerprint && awaitsResult(writer.scope.flow.steps.slice(writer.index + 1));
    const byKeys = (via ?? 'keys') === 'keys' && typed !== '' && (becomes !== undefined || isLive || needsKeys(target));
    return [
      ...(click ? [act(field, 'click')] : []),
      ...(byKeys
        ? [act(field, 'clear'), ...typeInto(target, typed, via, writer)]
        : [act(field, 'fill', [writer.typed(typed, target)])]),
      ...(becomes !== undefined && isPlainField(target)
        ? [expect(field, 'toHaveValue', { args: [text(becomes)] })]
        : []),
      ...(isLive || mayDebounce(target) ? debounce(writer) : []),
    ];
  },
  type({ target, text, at, via, click }, writer) {
    const field = writer.find(target);
    const { start, end } = typeof at === 'object' ? at : {};
    return [
      ...(click ? [writer.act(field, 'click')] : []),
      ...(at === 'end' ? [writer.run('caretToEnd', field)] : []),
      ...(start === undefined || end === undefined ? [] : [selectText(field, start, end, writer)]),
      ...(text === '' && start !== end
        ? [writer.act(field, 'press', [writer.data('Backspace')])]
        : typeInto(target, text, via, writer)),
      ...debounce(writer),
    ];
  },
  append: ({ target, text }, writer) => [
    writer.run('caretToEnd', writer.find(target), writer.data(true)),
    ...typeInto(target, text, 'keys', writer),
  ],
  press({ key, target, hold, repeats = 0 }, writer) {
    const { act, find, text, optional } = writer;
    const subject = target ? find(target) : 'page.keyboard';
    if (!repeats) return act(subject, 'press', [text(key)], { delay: optional(hold) });
    const again = act('page.keyboard', 'down', [text(keysOf(key).at(-1) ?? '')]);
    return [
      ...(target ? [act(subject, 'focus')] : []),
      ...holding(keysOf(key), writer, [...rest(hold, writer), ...Array<Code>(repeats).fill(again)]),
    ];
  },
  keyDown: ({ key, target }, { act, find, text }) => [
    ...(target ? [act(find(target), 'focus')] : []),
    ...keysOf(key).map((name) => act('page.keyboard', 'down', [text(name)])),
  ],
  keyUp: ({ key }, { act, text }) => keysOf(key).map((name) => act('page.keyboard', 'up', [text(name)])),
  selectText: ({ target, start, end, drag }, writer) => [
    selectText(writer.find(target), start, end, writer),
    ...(drag
      ? ['pointerup', 'mouseup'].map((type) => writer.act(writer.find(target), 'dispatchEvent', [writer.data(type)]))
      : []),
  ],
  setValue({ target, value }, { act, read, find, text, typed, dialect }) {
    const [choose, fill] = [
      act(find(target), 'selectOption', [], { value: text(value) }),
      act(find(target), 'fill', [typed(value, target)]),
    ];
    if (target.fingerprint) return target.fingerprint.tag === 'select' ? choose : fill;
    const isList = read(find(target), 'evaluate', [
      dialect.pageFunction("(element) => element.localName === 'select'"),
    ]);
    return [
      dialect.block('if', isList),
      dialect.indent + choose,
      dialect.block('else'),
      dialect.indent + fill,
      ...dialect.endBlock(),
    ];
  },
  select({ target, options }, { act, find, text, data, dialect }) {
    const { tag = 'select', role } = target.fingerprint ?? {};
    if (tag === 'select' || tag === 'label') return act(find(target), 'selectOption', [list(options.map(text))]);
    // The app draws this list, and `selectOption` takes only the browser's own.
    const root = role === 'listbox' ? find(target) : 'page';
    if (root === 'page' && target.frames?.length) throw new NotExportable('It chooses in a combobox inside a frame.');
    const option = (name: string): Code =>
      dialect.call(root, 'getByRole', [data('option')], { name: text(name), exact: data(true) });
    return [
      ...(root === 'page' ? [act(find(target), 'click')] : []),
      ...options.map((name) => act(option(name), 'click')),
    ];
  },
  chooseOption({ target, by, option, mode }, { act, find, text, dialect, scope }) {
    if (mode === 'only' && by !== 'id')
      return act(find(target), 'selectOption', [], {
        [by]: by === 'index' ? scope.number(option) : text(option),
      });
    const choose =
      `(list, wanted) => { [...list.options].find((one) => String(one.${by}) === wanted).selected = ${mode !== 'remove'}; ` +
      `list.dispatchEvent(new Event('change', { bubbles: true })); }`;
    return act(find(target), 'evaluate', [dialect.pageFunction(choose), text(option)]);
  },
  submit: ({ target }, { act, find, dialect }) =>
    act(find(target), 'evaluate', [dialect.pageFunction("(element) => element.closest('form').requestSubmit()")]),
  upload({ target, files }, { act, find, text, dialect, eventBefore }) {
    if (target?.fingerprint && !['input', 'label'].includes(target.fingerprint.tag))
      throw new NotExportable('It drops files on an element that is no file input.');
    const payload = files.map(({ name, type, base64, text: content = '' }) => {
      const buffer = dialect.bytes(text(base64 ?? content), base64 === undefined ? 'utf8' : 'base64');
      return dialect.record(Object.entries({ name: text(name), mimeType: text(type), buffer }));
    });
    return target
      ? act(find(target), 'setInputFiles', [list(payload)])
      : act(eventBefore('filechooser'), 'setFiles', [list(payload)]);
  },
  evaluate: ({ script: body, variable, frameLocators }, { script, assign, dialect }) =>
    variable ? assign(variable, script(body, frameLocators)) : dialect.statement(script(body, frameLocators)),
} satisfies Partial<ByCommand<StepWriter, Code | Code[]>>;
