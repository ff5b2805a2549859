import * as z from 'zod/mini';
import { stepSchema } from './step.js';

/** The command of a step that stands for a component's steps. */
export const USE_COMPONENT = 'useComponent';

/** Steps that several flows share. Each of those flows carries a copy, so that its file runs alone. */
export const componentSchema = z.strictObject({
  id: z.string().check(z.minLength(1)),
  name: z.string(),
  /** Variables that a use can set, with the values they have where it does not. */
  parameters: z.optional(z.record(z.string(), z.string())),
  steps: z.array(stepSchema),
});

export const componentUseSchema = z.strictObject({
  component: z.string().register(z.globalRegistry, { description: "The id of one of the flow's components." }),
  with: z.optional(z.record(z.string(), z.string())).register(z.globalRegistry, { description: 'Its parameters.' }),
});

export type Component = z.infer<typeof componentSchema>;
