import * as z from 'zod/mini';

/** People and older versions write numbers and nulls where the IDE writes text. */
const text = z.pipe(
  z.nullish(z.union([z.string(), z.number()])),
  z.transform((value) => String(value ?? '')),
);

const commandSchema = z.object({
  command: text,
  target: text,
  value: text,
  comment: text,
  /** Pairs of a locator and the strategy that made it. */
  targets: z.catch(z.array(z.array(z.string())), []),
  opensWindow: z.nullish(z.boolean()),
  windowHandleName: z.nullish(z.string()),
  skip: z.nullish(z.boolean()),
});

const testSchema = z.object({ id: text, name: z.string(), commands: z.array(commandSchema) });

export const projectSchema = z.object({
  id: text,
  /** Selenium IDE 3 writes up to 2.0, and Selenium IDE 4 writes 3.0. */
  version: text,
  url: text,
  tests: z.array(testSchema),
  suites: z._default(
    z.array(z.object({ name: z.string(), tests: z.array(z.string()), persistSession: z.nullish(z.boolean()) })),
    () => [],
  ),
});

export type SideProject = z.infer<typeof projectSchema>;
export type SideTest = z.infer<typeof testSchema>;
export type SideCommand = z.infer<typeof commandSchema>;
