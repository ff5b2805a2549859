import type { Flow } from '../../../model/flow.js';
import type { PageScript } from './page-scripts.js';

/** Source text. Users' words become it only through a dialect's `string`, `template` and `comment`. */
export type Code = string;

/** Keys are in camel case. Unset ones are left out. */
export type Options = Record<string, Code | undefined>;

export type Piece = string | { code: Code };

export type Helper =
  | 'required'
  | 'runScript'
  | 'asText'
  | 'escapePattern'
  | 'selectText'
  | 'pointIn'
  | 'callInPage'
  | 'oneLine'
  | 'inApp'
  | 'folderPattern'
  | 'caretToEnd'
  | 'closeTab'
  | 'sendOn'
  | 'urlOrBase'
  | 'hostOf'
  | 'restoreState'
  | 'emulateDevice';

export interface Matcher {
  name: string;
  args?: Code[];
  options?: Options;
  not?: boolean | undefined;
  soft?: boolean | undefined;
}

export interface TestParts {
  flow: Flow;
  stem: string;
  baseUrl: string | undefined;
  /** The name of the healer's selector engine, and the file that holds it. */
  healer: { engine: string; file: string } | undefined;
  helpers: ReadonlySet<Helper>;
  pageScripts: ReadonlySet<PageScript>;
  body: Code[];
}

/** How one language spells Playwright. Methods are given by their names in JavaScript. */
export interface Dialect {
  fileName(stem: string): string;
  identifier(words: readonly string[]): string;
  reserved: ReadonlySet<string>;
  indent: string;
  hasSoftChecks: boolean;
  /** The app's URL, inside a test. */
  baseUrl: Code;
  /** A value for `${unique}`. */
  unique: Code;
  /** What takes an emulated media feature back. */
  noOverride: Code;

  string(text: string): Code;
  template(pieces: readonly Piece[]): Code;
  /** Any JSON value. */
  data: (value: unknown) => Code;
  record(entries: readonly (readonly [string, Code])[]): Code;
  pattern(source: readonly Piece[], ignoreCase?: boolean): Code;
  bytes(text: Code, encoding: 'base64' | 'utf8'): Code;
  /** A function that runs in the page. `source` is ours, never a user's. */
  pageFunction(source: string): Code;
  comment(text: string): Code;

  call: (subject: Code, method: string, args?: readonly Code[], options?: Options) => Code;
  /** A method without arguments in JavaScript that is a property in Python. */
  property(subject: Code, name: string): Code;
  field(subject: Code, name: string): Code;
  construct(type: string, args: readonly Code[]): Code;
  /** Calls a method that runs `action` and then checks what came of it. */
  around: (subject: Code, method: string, args: readonly Code[], action: readonly Code[]) => Code[];
  helper(name: Helper, ...args: Code[]): Code;
  awaited(call: Code): Code;
  toNumber(text: Code): Code;
  fromJson(text: Code): Code;
  equals(one: Code, other: Code): Code;
  either(condition: Code, then: Code, otherwise: Code): Code;
  callback(parameter: string, result: Code): Code;

  statement(expression: Code): Code;
  declare(name: string, value: Code | undefined, changes: boolean): Code[];
  expect(subject: Code, matcher: Matcher): Code;
  assert(actual: Code, relation: 'is' | 'holds' | 'matches', wanted: Code): Code;
  print(text: Code): Code;
  fail(message: Code): Code;
  /** Runs `action` while waiting for a page's event, which ends up in `name`. */
  expecting(event: 'download' | 'filechooser', name: string, action: readonly Code[]): Code[];
  /** Waits until `condition` is true. */
  poll(condition: Code, timeout: number | undefined): Code[];
  trackTabs: Code[];
  switchTab(index: number): Code[];

  /** The lines of a block's own step. `value` is a condition, a number or a list. */
  block(kind: 'if' | 'elseIf' | 'else' | 'while' | 'do' | 'times' | 'forEach', value?: Code, variable?: string): Code;
  endBlock(repeatIf?: Code): Code[];
  emptyBlock: Code[];

  file(parts: TestParts): string;
}

export const indented = (lines: readonly Code[], indent: string): Code[] => lines.map((line) => line && indent + line);

/** Nothing that a compiler or an editor takes for the end of a line, or that turns the text's direction. */
export const escapeUnseen = (quoted: string): string =>
  quoted.replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const oneLine = (text: string): string => text.replace(/[\s\p{C}]+/gu, ' ').trim();

export const given = (options: Options = {}): [string, Code][] =>
  Object.entries(options).filter((entry): entry is [string, Code] => entry[1] !== undefined);
