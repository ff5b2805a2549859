import * as z from 'zod/mini';

export const AI_MODES = ['off', 'creation', 'full'] as const;
export const AI_PROTOCOLS = ['openai', 'anthropic'] as const;
export const DEFAULT_MAX_CALLS = 10;
export const DEFAULT_AI_TIMEOUT = 30_000;

const amount = z.optional(z.number().check(z.gte(0)));

/** The key is no part of these, so that they can be stored. */
export const aiSettingsSchema = z.object({
  mode: z._default(z.enum(AI_MODES), 'off'),
  protocol: z._default(z.enum(AI_PROTOCOLS), 'openai'),
  /** Empty: Anthropic's own URL. An OpenAI-compatible provider has no default. */
  baseUrl: z._default(z.string(), ''),
  model: z._default(z.string(), ''),
  /** In US dollars for a million tokens. */
  inputPrice: amount,
  outputPrice: amount,
  /** The budget of a run, with all its flows, rows and retries. */
  maxCalls: z._default(z.int().check(z.gte(0)), DEFAULT_MAX_CALLS),
  maxCost: amount,
  /** For one call, in milliseconds. */
  timeout: z._default(z.number().check(z.positive()), DEFAULT_AI_TIMEOUT),
  /** A key has been entered for this provider, so a tab without one need not try. */
  needsKey: z._default(z.boolean(), false),
});

export type AiSettings = z.infer<typeof aiSettingsSchema>;
export type AiMode = AiSettings['mode'];
