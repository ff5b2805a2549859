import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { foldName, withoutSecrets } from '../flow/data-rows.js';
import type { Variables } from '../model/variables.js';
import type { DataSet } from '../model/data-set.js';
import { refuseMergeConflict } from '../model/merge-conflict.js';
import { looksSecret, namesSecret } from '../secrets/secret-names.js';
import { credentialsIn } from '../secrets/secret-values.js';
import { invalidFile, requireSize } from '../model/json-file.js';
import { decodeText } from '../model/text-file.js';

export const MAX_CSV_BYTES = 5 * 1024 * 1024;
export const MAX_CSV_ROWS = 10_000;
const MAX_CSV_COLUMNS = 200;

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_LENGTH = 64_000;
const SAMPLE_ROWS = 50;
/** Spaces around a value go, unless they are inside its quotes. A quote within a value, as in `27" screen`, is text. */
const DIALECT = { trim: true, relax_quotes: true, relax_column_count: true, skip_empty_lines: true };

export interface CsvOptions {
  /** The variables that the flow uses. A column takes the spelling of the one that it matches. */
  variables?: readonly string[];
  /** The values of these columns are left out, since a data set is stored with its flow. So are those that look secret. */
  secrets?: readonly string[];
}

interface Line {
  /** From 1, as a spreadsheet numbers its rows. */
  number: number;
  cells: string[];
}

const widthOf = (cells: readonly string[]): number => cells.findLastIndex(Boolean) + 1;

/** The lines that hold a value, as far as they can be read, and what is wrong with the next. */
function linesOf(text: string, delimiter: string, limit: number): { lines: Line[]; fault?: string } {
  const lines: Line[] = [];
  try {
    parse(text, {
      ...DIALECT,
      delimiter,
      on_record(cells, { records, empty_lines }) {
        if (widthOf(cells) && lines.length < limit) lines.push({ number: records + empty_lines, cells });
        return null;
      },
    });
    return { lines };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = error.records + error.empty_lines + 1;
    const fault = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'is never closed' : 'closes before its value ends';
    return { lines, fault: `A quote in row ${row} ${fault}.` };
  }
}

/**
 * The header is the first line as wide as the table, and lines above it are titles. A line that names more of the
 * flow's variables wins over that one, unless it is a row of data that only happens to hold such a name.
 */
function findHeader(lines: readonly Line[], known: ReadonlySet<string>): { at: number; named: number } {
  const top = lines.slice(0, SAMPLE_ROWS);
  const widths = top.map(({ cells }) => widthOf(cells));
  const named = top.map(({ cells }) => cells.filter((cell) => known.has(foldName(cell))).length);
  const firstWide = widths.findIndex((width) => width > 1);
  const byShape = firstWide >= 0 && firstWide < top.length - 1 ? firstWide : 0;
  const byName = named.indexOf(Math.max(...named));
  const [names = 0, width = 0] = [named[byName], widths[byName]];
  const sure = names > 1 || (names === 1 && (width > (widths[byShape] ?? 0) || (width === 1 && firstWide < 0)));
  const at = sure ? byName : byShape;
  return { at, named: named[at] ?? 0 };
}

/** The one whose header names most variables, then the one that gives most rows the header's width. */
function guessDelimiter(text: string, known: ReadonlySet<string>): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { lines } = linesOf(text.slice(0, SAMPLE_LENGTH), delimiter, SAMPLE_ROWS);
    const { at, named } = findHeader(lines, known);
    const width = lines[at]?.cells.length ?? 0;
    const even = width > 1 ? lines.slice(at).filter(({ cells }) => cells.length === width).length : 0;
    return named * 1e6 + even * 1e3 + Math.min(width, 999);
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

/** Reads a table whose header names variables. Throws a `HealError` that names the place and the cause. */
export function readCsv(
  bytes: Uint8Array,
  fileName: string,
  { variables = [], secrets = [] }: CsvOptions = {},
): { data: DataSet; leftOut: string[]; secretValues: Variables } {
  const refuse = (why: string, next: string): never => {
    throw invalidFile(fileName, why, next);
  };
  requireSize(bytes.length, MAX_CSV_BYTES, fileName);
  const workbook =
    [0x50, 0x4b, 3, 4].every((byte, at) => bytes[at] === byte) ||
    (bytes[0] === 0xd0 && bytes[1] === 0xcf && bytes[2] === 0x11);
  if (workbook) refuse('It is a workbook, not text.', 'Save it as CSV.');
  const whole = decodeText(bytes, fileName).replace(/\r\n?/g, '\n');
  refuseMergeConflict(whole, fileName);

  const spellings = new Map([...variables, ...secrets].map((name) => [foldName(name), name]));
  const known = new Set(spellings.keys());
  const declared = /^"?sep=(.)"?\n/i.exec(whole);
  const text = declared ? whole.slice(declared[0].length) : whole;
  const delimiter = declared?.[1] ?? guessDelimiter(text, known);
  const { lines, fault } = linesOf(text, delimiter, MAX_CSV_ROWS + SAMPLE_ROWS + 1);
  if (fault) refuse(fault, 'Put quotes around the whole value, and write a quote inside it as "".');

  const fence = lines.find(({ cells }) => widthOf(cells) === 1 && /^```\w*$/.test(cells[0] ?? ''));
  if (fence) refuse(`Row ${fence.number} is a Markdown fence.`, 'Remove the lines with ``` around the table.');

  const [header, ...body] = lines.slice(findHeader(lines, known).at);
  if (!header || !body.length) return refuse('It has no rows below a header.', 'Name the variables in its first row.');
  if (body.length > MAX_CSV_ROWS) refuse(`It has more than ${MAX_CSV_ROWS} rows.`, 'Split it.');
  if (widthOf(header.cells) > MAX_CSV_COLUMNS) refuse(`It has more than ${MAX_CSV_COLUMNS} columns.`, 'Delete some.');

  const names = header.cells
    .slice(0, widthOf(header.cells))
    .map((cell) => (variables.includes(cell.trim()) ? cell.trim() : (spellings.get(foldName(cell)) ?? cell.trim())));
  const twice = names.find((name, index) => name && names.indexOf(name) !== index);
  if (twice) refuse(`Two columns are called "${twice}".`, 'Rename one.');
  // Files that were joined may spell or order their columns differently.
  const asHeader = ({ cells }: Line): string => cells.map(foldName).filter(Boolean).sort().join('\n');
  const again = body.find((line) => asHeader(line) === asHeader(header));
  if (again) refuse(`Row ${again.number} repeats the header (row ${header.number}).`, 'Delete that row.');

  const leftOut = names.filter(
    (name, index) =>
      name &&
      (secrets.includes(name) ||
        (looksSecret(name) && namesSecret(name)) ||
        body.some(({ cells }) => credentialsIn(cells[index] ?? '').length)),
  );
  const rows = body.map(({ number, cells }) => {
    const stray = cells.findIndex((cell, index) => cell.trim() && !names[index]);
    if (stray >= 0) {
      refuse(
        `Row ${number} has a value in column ${stray + 1}, which has no name in the header (row ${header.number}).`,
        'Name that column, or put quotes around a value that holds the separator.',
      );
    }
    return Object.fromEntries(names.flatMap((name, index) => (name ? [[name, cells[index] ?? '']] : [])));
  });
  const { data, values } = withoutSecrets({ name: fileName, rows }, leftOut);
  return { data, leftOut, secretValues: values };
}
