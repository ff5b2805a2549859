import * as z from 'zod/mini';

export const selectorSchema = z.object({ kind: z.string(), value: z.string() });

/** What is remembered about an element. */
export const fingerprintSchema = z.object({
  selectors: z.array(selectorSchema),
  tag: z.string(),
  role: z.optional(z.string()),
  name: z.optional(z.string()),
  text: z.optional(z.string()),
  navigation: z.optional(z.object({ page: z.optional(z.string()), leadsTo: z.optional(z.string()) })),
});

export type Selector = z.infer<typeof selectorSchema>;
export type Fingerprint = z.infer<typeof fingerprintSchema>;
