import * as z from 'zod/mini';
import { refusal } from '../../model/problem.js';
import { targetSchema, type Target } from '../../model/target.js';
import type { ElementHandle } from '../../injected/remote.js';
import type { CommandContext } from '../command.js';
import { rootOf } from '../page-scripts.js';
import { help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, limit, named } from './browser-command.js';
import { cellsOf, MAX_SAVED_ROWS, notSaved, rowsSchema, sheetSchema, spreadsheetFor } from './spreadsheets.js';

const target = z.optional(targetSchema);

const partOf = (target: Target | undefined, context: CommandContext): Promise<ElementHandle> =>
  target ? context.locate(target) : rootOf(undefined, context);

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

async function tableOf(target: Target | undefined, index: number, context: CommandContext) {
  const table = await (await partOf(target, context)).call('scrapeTable', index, MAX_SAVED_ROWS);
  if (!table) {
    const why = `${target?.name ?? 'The page'} shows no table${index ? ` with the index ${index}` : ''}.`;
    throw refusal('target-missing', 'Could not save the table.', why, 'See its tables with scrapePage.');
  }
  if (table.rowCount > MAX_SAVED_ROWS) throw notSaved(`It has more than ${MAX_SAVED_ROWS} rows.`, 'Filter it first.');
  return {
    name: table.name,
    rows: table.headers.length ? [table.headers, ...table.rows] : table.rows,
    count: table.rows.length,
  };
}

export const saveTable = defineBrowserCommand({
  name: 'saveTable',
  summary: "Save a page's table, or given rows, as a workbook or a CSV file. No cell can run as a formula.",
  access: 'read',
  input: z.strictObject({
    path: named('The file to write: a workbook if it ends in .xlsx, and else CSV.'),
    target,
    index: help(z._default(z.int().check(z.gte(0)), 0), 'Which table of the page or the target, from 0.'),
    rows: help(z.optional(rowsSchema), 'In place of a table: lists of cells, or objects whose keys are the columns.'),
    sheets: help(
      z.optional(z.array(sheetSchema).check(z.minLength(1), z.maxLength(100))),
      'In place of a table: several sheets of rows.',
    ),
  }),
  describe: ({ target, path, rows, sheets }) =>
    `Save ${target?.name ?? (rows || sheets ? 'the rows' : 'the table')} to ${quote(path)}`,

  async run({ path, target, index, rows, sheets }, context) {
    if ([target ?? index, rows, sheets].filter(Boolean).length > 1)
      throw notSaved('It has more than one of a table, rows and sheets.', 'Give only one.');
    const given = (sheets ?? (rows && [{ name: undefined, rows }]))?.map((one) => ({
      name: one.name,
      rows: cellsOf(one),
      count: one.rows.length,
    }));
    const all = await context.stage.tools.hideSecrets(given ?? [await tableOf(target, index, context)]);
    return {
      path: await context.files.write(path, await spreadsheetFor(path, all)),
      rows: all.reduce((sum, { count }) => sum + count, 0),
      columns: all.flatMap((one) => one.rows).reduce((most, { length }) => Math.max(most, length), 0),
    };
  },
});
