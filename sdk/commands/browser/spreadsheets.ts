// Rows as the content of a CSV file or a workbook.
import { csvFormatRows } from 'd3-dsv';
import * as z from 'zod/mini';
import { refusal, type HealError } from '../../model/problem.js';
import { loadPart } from '../../runtime/assets.js';
import { help } from '../schemas.js';
import type * as Workbook from './workbook.lazy.js';

export const MAX_SAVED_ROWS = 50_000;
/** Excel's own limits. */
const MAX_COLUMNS = 16_384;
const MAX_CELL_LENGTH = 32_767;
const MAX_SHEET_NAME_LENGTH = 31;

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const rowsSchema = z
  .array(z.union([z.array(cell), z.record(z.string(), cell)]))
  .check(z.maxLength(MAX_SAVED_ROWS));

export const sheetSchema = z.strictObject({
  name: z.optional(z.string()),
  columns: help(
    z.optional(z.array(z.strictObject({ key: z.string(), header: z.optional(z.string()) }))),
    'The keys to take from rows that are objects, in order.',
  ),
  rows: rowsSchema,
});

export const notSaved = (why: string, next: string): HealError =>
  refusal('invalid-step', 'Could not save the table.', why, next);

/** Rows that are objects get their keys as a first row. */
export function cellsOf({ columns, rows }: z.output<typeof sheetSchema>): Workbook.CellValue[][] {
  const keys = columns?.map(({ key }) => key) ?? [
    ...new Set(rows.flatMap((row) => (Array.isArray(row) ? [] : Object.keys(row)))),
  ];
  if (keys.length > MAX_COLUMNS) throw notSaved(`It has more than ${MAX_COLUMNS} columns.`, 'Give fewer.');
  const cells = rows.map((row) =>
    Array.isArray(row) ? row : keys.map((key) => (Object.hasOwn(row, key) ? (row[key] ?? null) : null)),
  );
  return keys.length ? [columns?.map(({ key, header }) => header ?? key) ?? keys, ...cells] : cells;
}

/** A spreadsheet runs a cell that starts like a formula. A plain number such as -5 is none. */
const asText = (cell: string): string =>
  /^[\s"]*[=+\-@＝＋－＠]/.test(cell) && !/^[+-]\d[\d.,]*%?$/.test(cell) ? `'${cell}` : cell;

/** Where the list separator is a semicolon, a spreadsheet starts a new cell after one, even inside our quotes. */
const withoutFormulas = (cell: Workbook.CellValue): string =>
  typeof cell === 'string' ? cell.split(';').map(asText).join(';') : String(cell ?? '');

/** Excel refuses a whole workbook for one name that it does not allow. */
function sheetNames(wanted: readonly (string | undefined)[]): string[] {
  const taken = new Set(['history']);
  return wanted.map((name = '', index) => {
    const stem = name.replace(/[[\]/\\:*?\p{Cc}]/gu, '_').trim() || `Sheet${index + 1}`;
    for (let number = 1; ; number++) {
      const end = number > 1 ? ` ${number}` : '';
      const free = stem.slice(0, MAX_SHEET_NAME_LENGTH - end.length).replace(/^'|'$|\p{Cs}/gu, '_') + end;
      if (taken.has(free.toLowerCase())) continue;
      taken.add(free.toLowerCase());
      return free;
    }
  });
}

/** Not a literal where it is imported, so that no bundle for pages takes the library in. */
const loadWorkbook = (inNode = './workbook.lazy.js'): Promise<typeof Workbook> =>
  typeof document === 'undefined'
    ? (import(/* @vite-ignore */ inNode) as Promise<typeof Workbook>)
    : loadPart('workbook');

/** A workbook for a path that ends in .xlsx, and else CSV. */
export async function spreadsheetFor(
  path: string,
  sheets: readonly { name?: string | undefined; rows: Workbook.CellValue[][] }[],
): Promise<string | Uint8Array> {
  if (/\.(xls[bm]?|ods|numbers)$/i.test(path))
    throw notSaved('Heal does not write that format.', 'End the name in .xlsx or .csv.');
  if (!/\.xlsx$/i.test(path)) {
    if (sheets.length > 1) throw notSaved('A CSV file holds one sheet.', 'End the name in .xlsx.');
    // Without the byte order mark, Excel does not read it as UTF-8.
    return `\ufeff${csvFormatRows(sheets[0]?.rows.map((row) => row.map(withoutFormulas)) ?? [])}\n`;
  }
  const isTooLarge = (row: Workbook.CellValue[]): boolean =>
    row.length > MAX_COLUMNS || row.some((one) => String(one).length > MAX_CELL_LENGTH);
  if (sheets.some(({ rows }) => rows.some(isTooLarge)))
    throw notSaved(
      `A workbook holds ${MAX_COLUMNS} columns, and ${MAX_CELL_LENGTH} characters in a cell.`,
      'End the name in .csv.',
    );
  const names = sheetNames(sheets.map(({ name }) => name));
  return (await loadWorkbook()).workbookOf(sheets.map(({ rows }, index) => ({ name: names[index] ?? '', rows })));
}
