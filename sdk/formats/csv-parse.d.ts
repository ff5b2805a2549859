// The part of csv-parse that Heal uses. Its own types would bring Node's globals into the browser's code.

export class CsvError extends Error {
  code: string;
  records: number;
  empty_lines: number;
}

export function parse(
  text: string,
  options: {
    delimiter: string;
    trim: boolean;
    relax_quotes: boolean;
    relax_column_count: boolean;
    skip_empty_lines: boolean;
    on_record(cells: string[], info: { records: number; empty_lines: number }): null;
  },
): string[][];
