import { printParseErrorCode, visit, type ParseErrorCode } from 'jsonc-parser';
import { refuseMergeConflict } from './merge-conflict.js';
import { HealError } from './problem.js';
import { decodeText } from './text-file.js';

export const MAX_FILE_BYTES = 50 * 1024 * 1024;
const MAX_NESTING = 40;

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
function refuseFaults(text: string, fileName: string): void {
  const keysByDepth: Set<string>[] = [];
  const refuse = (fault: string, line: number, column: number): never => {
    throw invalidFile(
      fileName,
      `Line ${line + 1}, column ${column + 1}: ${fault}.`,
      'Correct it there and open it again.',
    );
  };
  const enter = (_offset: number, _length: number, line: number, column: number): void => {
    if (keysByDepth.push(new Set()) > MAX_NESTING) refuse(`it is nested more than ${MAX_NESTING} deep`, line, column);
  };
  const leave = (): void => void keysByDepth.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line, column) {
        // JSON.parse would drop the first without a word.
        if (keysByDepth.at(-1)?.has(key)) refuse(`the key ${JSON.stringify(key)} stands twice`, line, column);
        keysByDepth.at(-1)?.add(key);
      },
      onError(code, offset, _length, line, column) {
        refuse(`it is not valid JSON (${faultAt(text, offset, code)})`, line, column);
      },
    },
    { disallowComments: true },
  );
}

/** Throws a `HealError` that names the place and the cause. */
export function readJsonFile(bytes: Uint8Array, fileName: string, maxBytes = MAX_FILE_BYTES): unknown {
  requireSize(bytes.length, maxBytes, fileName);
  const text = decodeText(bytes, fileName);
  if (!text.trim()) throw invalidFile(fileName, 'It is empty.', 'Check that it is the right file.');
  refuseMergeConflict(text, fileName);
  refuseFaults(text, fileName);
  return JSON.parse(text);
}
