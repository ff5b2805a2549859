import { composedClosest, composedParent } from '../../dom/composed.js';
import { nameOf } from '../../dom/name.js';
import { isVisible } from '../../dom/visibility.js';
import { publicText, within } from './reading.js';

export interface Table {
  name: string;
  headers: string[];
  rows: string[][];
  /** With those that were left out. */
  rowCount: number;
}

const MAX_COLUMNS = 200;
const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
const ROW = 'tr, [role=row]';
const CELL = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';

/** Without those of a table inside it. */
const partsOf = (whole: Element, part: string, holder: string): Element[] =>
  within(whole, part).filter((element) => {
    const parent = composedParent(element);
    return !!parent && composedClosest(parent, holder) === whole && isVisible(element);
  });

const spanOf = (cell: Element, name: 'colspan' | 'rowspan'): number =>
  Math.max(1, Math.floor(Number(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`))) || 1);

/** A cell that spans several places stands in each of them, so that the columns line up. */
function gridOf(rows: readonly Element[]): string[][] {
  const grid = rows.map((): string[] => []);
  rows.forEach((row, at) => {
    let column = 0;
    for (const cell of partsOf(row, CELL, ROW)) {
      while (grid[at]?.[column] !== undefined) column++;
      if (column >= MAX_COLUMNS) break;
      const [text, end] = [publicText(cell), Math.min(MAX_COLUMNS, column + spanOf(cell, 'colspan'))];
      for (const line of grid.slice(at, at + spanOf(cell, 'rowspan')))
        for (let place = column; place < end; place++) line[place] = text;
      column = end;
    }
  });
  const length = grid.reduce((widest, line) => Math.max(widest, line.length), 0);
  return grid.map((line) => Array.from({ length }, (_, column) => line[column] ?? ''));
}

function isHeaderRow(row: Element): boolean {
  const cells = partsOf(row, CELL, ROW);
  const heads = (cell: Element): boolean => cell.matches('th:not([scope=row]), [role=columnheader]');
  return (
    row.parentElement?.localName === 'thead' ||
    (cells.some(heads) && cells.every((cell) => heads(cell) || !publicText(cell)))
  );
}

export const tablesIn = (root: Element): Element[] =>
  within(root, TABLE).filter((table) => isVisible(table) && !table.matches('[role=presentation], [role=none]'));

export function readTable(table: Element, maxRows: number): Table {
  const all = partsOf(table, ROW, TABLE);
  const firstOfBody = all.findIndex((row) => !isHeaderRow(row));
  const depth = firstOfBody < 0 ? all.length : firstOfBody;
  const grid = gridOf(all.slice(0, depth + maxRows));
  const above = grid.slice(0, depth);
  const headers = (above[0] ?? []).map((_, column) =>
    [...new Set(above.map((line) => line[column]))].filter(Boolean).join(' '),
  );
  return { name: nameOf(table), headers, rows: grid.slice(depth), rowCount: all.length - depth };
}
