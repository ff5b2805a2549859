import * as z from 'zod/mini';

/** A table of variables. Its flow runs once for each row. */
export const dataSetSchema = z.strictObject({
  /** The file that it came from. */
  name: z.optional(z.string()),
  /** Columns in which each row names a secret of its own, as `${password_2}` does. */
  secrets: z.optional(z.array(z.string())),
  rows: z.array(z.record(z.string(), z.string())),
});

export type DataSet = z.infer<typeof dataSetSchema>;

/** The variables of each run that a flow with this data makes: one empty set where it has none. */
export const rowsOf = (data: DataSet | undefined): Record<string, string>[] => (data?.rows.length ? data.rows : [{}]);
