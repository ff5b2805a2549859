import writeXlsxFile, { type Cell } from 'write-excel-file/universal';

export type CellValue = string | number | boolean | null;

export interface Sheet {
  name: string;
  rows: CellValue[][];
}

const coded = (sign: string): string => `_x${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** Excel reads `_x0041_` as "A", and that notation is also the only one for a control character. */
function escaped(text: string): string {
  // The library keeps its texts in a plain object, where "constructor" is taken already.
  if (text in Object.prototype) return text.replace(/[a-z]/, coded);
  return text.replace(/_(?=x[\da-f]{4}_)|(?![\t\n])\p{Cc}/giu, coded);
}

/** The format `@` keeps text from becoming a number, a date or a formula, also when somebody edits the cell. */
const cellOf = (value: CellValue): Cell =>
  typeof value === 'string' ? (value ? { type: String, value: escaped(value), format: '@' } : null) : value;

export async function workbookOf(sheets: readonly Sheet[]): Promise<Uint8Array> {
  const file = writeXlsxFile(
    sheets.map(({ name, rows }) => ({ sheet: name, data: rows.map((row) => row.map(cellOf)) })),
  );
  return new Uint8Array(await (await file.toBlob()).arrayBuffer());
}
