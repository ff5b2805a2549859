import { csvFormatRows } from 'd3-dsv';
import * as z from 'zod/mini';
import { refusal } from '../../model/problem.js';
import { targetSchema, type Target } from '../../model/target.js';
import type { ElementHandle } from '../../injected/remote.js';
import type { CommandContext } from '../command.js';
import { rootOf } from '../page-scripts.js';
import { help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, limit, named } from './browser-command.js';

const MAX_SAVED_ROWS = 50_000;

const target = z.optional(targetSchema);

const partOf = (target: Target | undefined, context: CommandContext): Promise<ElementHandle> =>
  target ? context.locate(target) : rootOf(undefined, context);

/** A spreadsheet runs a cell that starts like a formula. A plain number such as -5 is none. */
const asText = (cell: string): string =>
  /^[\s"]*[=+\-@＝＋－＠]/.test(cell) && !/^[+-]\d[\d.,]*%?$/.test(cell) ? `'${cell}` : cell;

/** Where the list separator is a semicolon, a spreadsheet starts a new cell after one, even inside our quotes. */
const withoutFormulas = (cell: string): string => cell.split(';').map(asText).join(';');

export const scrapeMenu = defineBrowserCommand({
  name: 'scrapeMenu',
  summary: "Read the page's navigation menus as trees, with closed submenus that are in the markup.",
  access: 'read',
  agent: { query: ['partial'], returns: 'page-text' },
  input: z.strictObject({ target }),
  describe: ({ target }) => `Read the menus of ${target?.name ?? 'the page'}`,

  /** `{ menus: [{ name, items: [{ text, url?, current?, hidden?, items? }] }], truncated? }`. */
  run: async ({ target }, context) => (await partOf(target, context)).call('scrapeMenus', !!target),
});

export const scrapePage = defineBrowserCommand({
  name: 'scrapePage',
  summary: "Read the page's headings, forms, tables and filters. The values of private fields are masked.",
  access: 'read',
  agent: { query: ['partial'], returns: 'page-text' },
  input: z.strictObject({ target, rows: limit(50, 'rows of each table') }),
  describe: ({ target }) => `Read the forms and tables of ${target?.name ?? 'the page'}`,

  /** `{ title, url, headings, forms: [{ name, fields, buttons }], tables: [{ name, headers, rows, rowCount }], filters }`. */
  run: async ({ target, rows }, context) => (await partOf(target, context)).call('scrapePage', rows),
});

export const saveTable = defineBrowserCommand({
  name: 'saveTable',
  summary: 'Save a table as a CSV file, in which no cell can run as a formula.',
  access: 'read',
  input: z.strictObject({
    path: named('The file to write.'),
    target,
    index: help(z._default(z.int().check(z.gte(0)), 0), 'Which table of the page or the target, from 0.'),
  }),
  describe: ({ target, path }) => `Save ${target?.name ?? 'the table'} to ${quote(path)}`,

  async run({ path, target, index }, context) {
    const table = await (await partOf(target, context)).call('scrapeTable', index, MAX_SAVED_ROWS);
    const what = 'Could not save the table.';
    if (!table) {
      const why = `${target?.name ?? 'The page'} shows no table${index ? ` with the index ${index}` : ''}.`;
      throw refusal('target-missing', what, why, 'See its tables with scrapePage.');
    }
    if (table.rowCount > MAX_SAVED_ROWS)
      throw refusal('invalid-step', what, `It has more than ${MAX_SAVED_ROWS} rows.`, 'Filter it first.');
    const rows = await context.stage.tools.hideSecrets(
      table.headers.length ? [table.headers, ...table.rows] : table.rows,
    );
    // Without the byte order mark, Excel does not read it as UTF-8.
    const csv = `\ufeff${csvFormatRows(rows.map((row) => row.map(withoutFormulas)))}\n`;
    return { path: await context.files.write(path, csv), rows: table.rows.length, columns: rows[0]?.length ?? 0 };
  },
});
