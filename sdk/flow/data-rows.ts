// How the columns of a flow's data become its variables.
import type { DataSet } from '../model/data-set.js';
import type { Flow } from '../model/flow.js';
import { usageError } from '../model/problem.js';
import { placeholder, variablesIn, type Variables } from '../model/variables.js';
import { namesUsedBy } from './used-variables.js';

/** "First name", "first_name" and "firstName" are one name. */
export const foldName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

export function columnFor(name: string, columns: readonly string[]): string | undefined {
  if (columns.includes(name)) return name;
  const [column, other] = columns.filter((one) => foldName(one) === foldName(name));
  if (other === undefined) return column;
  throw usageError(
    `Two columns could fill ${placeholder(name)}.`,
    `They are "${column}" and "${other}".`,
    'Rename one.',
  );
}

/** The row under the names that the flow's steps use. `secrets` has the name of the secret for each that is one. */
export function readRow(
  flow: Flow,
  row: Variables,
  used: readonly string[] = namesUsedBy(flow),
): { values: Variables; secrets: Variables } {
  const columns = Object.keys(row);
  const isSecret = (column: string): boolean => !!flow.data?.secrets?.includes(column);
  const cells = [...new Set([...used, ...flow.secrets])].flatMap((name) => {
    const column = columnFor(name, columns);
    return column === undefined ? [] : [[name, column] as const];
  });
  const open = [...columns.map((column) => [column, column] as const), ...cells].filter(([, one]) => !isSecret(one));
  const secret = cells.filter(([, column]) => isSecret(column));
  return {
    values: Object.fromEntries(open.map(([name, column]) => [name, row[column] ?? ''])),
    secrets: Object.fromEntries(secret.map(([name, column]) => [name, variablesIn(row[column] ?? '')[0] ?? name])),
  };
}

/** Takes the values of these columns out of the data. Where they differ, each row keeps the name of its own. */
export function withoutSecrets(data: DataSet, columns: readonly string[]): { data: DataSet; values: Variables } {
  const values = new Map<string, string>();
  const rows = data.rows.map((row) => new Map(Object.entries(row)));
  const secrets = [...(data.secrets ?? [])];
  for (const column of columns.filter((one) => !secrets.includes(one) && rows.some((row) => row.has(one)))) {
    const differs = new Set(rows.map((row) => row.get(column))).size > 1;
    for (const [index, row] of rows.entries()) {
      const name = differs ? `${column.replace(/[${}]/g, '')}_${index + 1}` : column;
      values.set(name, row.get(column) ?? '');
      if (differs) row.set(column, placeholder(name));
      else row.delete(column);
    }
    if (differs) secrets.push(column);
  }
  return {
    data: { ...data, ...(secrets.length && { secrets }), rows: rows.map((row) => Object.fromEntries(row)) },
    values: Object.fromEntries(values),
  };
}
