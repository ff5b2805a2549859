import { parse, printParseErrorCode, visit, type ParseErrorCode, type ParseOptions } from 'jsonc-parser';
import { refuseMergeConflict } from './merge-conflict.js';
import { HealError } from './problem.js';
import { decodeText } from './text-file.js';

export const MAX_FILE_BYTES = 50 * 1024 * 1024;
const MAX_NESTING = 40;
const MAX_ENTRIES = 100_000;

export const invalidFile = (fileName: string, why: string, next: string): HealError =>
  new HealError({ code: 'invalid-file', what: `${fileName} could not be opened.`, why, next });

export function requireSize(size: number, maxBytes: number, fileName: string): void {
  if (size <= maxBytes) return;
  const why = `It is larger than ${maxBytes / 1024 / 1024} MB.`;
  throw invalidFile(fileName, why, 'Split it, or check that it is the right file.');
}

function faultAt(text: string, offset: number, code: ParseErrorCode): string {
  if (offset >= text.trimEnd().length) return 'it ends too early';
  if (/[\]}]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(','))
    return 'a comma too many before the bracket';
  if (text.startsWith('```', offset)) return 'remove the lines with ``` around it';
  const name = printParseErrorCode(code);
  const word =
    name === 'InvalidSymbol' && /^(NaN|Infinity|undefined|None|True|False)\b/.exec(text.slice(offset, offset + 10));
  if (word) return `it has no value ${word[0]}`;
  return name === 'InvalidCommentToken' ? 'it can hold no comments' : name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}

/** Browsers word JSON errors differently and some give no place, so a parser of its own finds the fault. */
function refuseFaults(text: string, fileName: string, syntax: ParseOptions): void {
  const open: { keys: Set<string>; entries: number }[] = [];
  const refuse = (fault: string, line: number, column: number): never => {
    throw invalidFile(
      fileName,
      `Line ${line + 1}, column ${column + 1}: ${fault}.`,
      'Correct it there and open it again.',
    );
  };
  const count = (line: number, column: number): void => {
    const parent = open.at(-1);
    if (parent && ++parent.entries > MAX_ENTRIES)
      refuse(`a list or an object has more than ${MAX_ENTRIES.toLocaleString('en')} entries`, line, column);
  };
  const enter = (_offset: number, _length: number, line: number, column: number): void => {
    count(line, column);
    if (open.push({ keys: new Set(), entries: 0 }) > MAX_NESTING)
      refuse(`it is nested more than ${MAX_NESTING} deep`, line, column);
  };
  const leave = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onLiteralValue: (_value, _offset, _length, line, column) => count(line, column),
      onObjectProperty(key, _offset, _length, line, column) {
        // JSON.parse would drop the first without a word.
        if (open.at(-1)?.keys.has(key)) refuse(`the key ${JSON.stringify(key)} stands twice`, line, column);
        open.at(-1)?.keys.add(key);
      },
      onError(code, offset, _length, line, column) {
        refuse(`it is not valid JSON (${faultAt(text, offset, code)})`, line, column);
      },
    },
    syntax,
  );
}

function checkedText(bytes: Uint8Array, fileName: string, maxBytes: number, syntax: ParseOptions): string {
  requireSize(bytes.length, maxBytes, fileName);
  const text = decodeText(bytes, fileName);
  if (!text.trim()) throw invalidFile(fileName, 'It is empty.', 'Check that it is the right file.');
  refuseMergeConflict(text, fileName);
  refuseFaults(text, fileName, syntax);
  return text;
}

/** Throws a `HealError` that names the place and the cause. */
export const readJsonFile = (bytes: Uint8Array, fileName: string, maxBytes = MAX_FILE_BYTES): unknown =>
  JSON.parse(checkedText(bytes, fileName, maxBytes, { disallowComments: true }));

/** The same with comments and trailing commas, for a file that Heal never writes back. */
export function readJsoncFile(bytes: Uint8Array, fileName: string): unknown {
  const syntax = { allowTrailingComma: true };
  return parse(checkedText(bytes, fileName, MAX_FILE_BYTES, syntax), [], syntax);
}
