// What goes over the wire to each kind of provider, and what is read from its answer.
import * as z from 'zod/mini';
import type { AiSettings } from '../model/ai-settings.js';

export interface Prompt {
  system: string;
  user: string;
  /** Reasoning counts too, so this is far more than the answer needs. */
  maxTokens: number;
}

export interface Completion {
  text: string;
  /** It ran into `maxTokens`. */
  cutOff: boolean;
  /** The model or a filter turned the question down, so `text` is no answer. It holds the reason, if one was given. */
  declined?: string | undefined;
  inputTokens: number | null;
  outputTokens: number | null;
  /** Where the provider itself says what it charged. */
  cost: number | null;
}

/** OpenAI's newer models refuse the first, and Ollama knows only that. */
export type LimitField = 'max_tokens' | 'max_completion_tokens';

export interface Protocol {
  defaultBaseUrl?: string;
  /** The endpoint's path, from that of the base URL. */
  path(base: string): string;
  headers(key: string, url: URL): Record<string, string>;
  /** Without a temperature, since many models refuse all but their own. */
  body(model: string, prompt: Prompt, limitField: LimitField): object;
  /** Undefined for JSON that is no answer of this protocol. */
  read(json: unknown): Completion | undefined;
}

const figure = z.catch(z.nullable(z.number().check(z.gte(0))), null);
const blocks = z.array(z.object({ type: z.string(), text: z.optional(z.string()) }));

const textOf = (content: string | z.infer<typeof blocks>): string =>
  typeof content === 'string' ? content : content.map(({ type, text }) => (type === 'text' && text) || '').join('');

const chatCompletion = z.object({
  choices: z.array(
    z.object({
      // Gemini sends no message with an answer that it has filtered.
      message: z.nullish(
        z.object({ content: z.nullish(z.union([z.string(), blocks])), refusal: z.nullish(z.string()) }),
      ),
      finish_reason: z.nullish(z.string()),
    }),
  ),
  usage: z.nullish(
    z.object({
      prompt_tokens: figure,
      completion_tokens: figure,
      total_tokens: figure,
      completion_tokens_details: z.catch(z.nullish(z.object({ reasoning_tokens: figure })), null),
      cost: figure,
    }),
  ),
});

/** OpenAI counts reasoning inside `completion_tokens`. Gemini and xAI charge for it too, but count it only in the total. */
function outputTokensIn(usage: z.infer<typeof chatCompletion>['usage']): number | null {
  if (!usage) return null;
  const { prompt_tokens: input, completion_tokens: output, total_tokens: total } = usage;
  if (total !== null && input !== null) return Math.max(total - input, output ?? 0);
  const reasoning = usage.completion_tokens_details?.reasoning_tokens ?? 0;
  return output !== null && reasoning > output ? output + reasoning : output;
}

/** Gemini adds its own reason, as in `content_filter: PROHIBITED_CONTENT`, and gateways pass its names on. */
const FILTERED = /content_filter|refusal|safety|recitation|blocklist|prohibited|spii|guardrail/i;

const openai: Protocol = {
  path: (base) => `${base.replace(/\/chat\/completions$/, '') || '/v1'}/chat/completions`,
  headers: (key) => ({ ...(key && { authorization: `Bearer ${key}` }) }),
  body: (model, { system, user, maxTokens }, limitField) => ({
    model,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: user },
    ],
    [limitField]: maxTokens,
  }),

  read(json) {
    const { choices: [choice] = [], usage } = chatCompletion.safeParse(json).data ?? {};
    if (!choice) return undefined;
    const { message, finish_reason: end } = choice;
    const declined = message?.refusal || (end && FILTERED.test(end) ? end : undefined);
    if (!message && !declined && end !== 'length') return undefined;
    return {
      text: textOf(message?.content ?? ''),
      cutOff: end === 'length',
      declined,
      inputTokens: usage?.prompt_tokens ?? null,
      outputTokens: outputTokensIn(usage),
      cost: usage?.cost ?? null,
    };
  },
};

const message = z.object({
  content: blocks,
  stop_reason: z.nullish(z.string()),
  usage: z.nullish(z.object({ input_tokens: figure, output_tokens: figure })),
});

const anthropic: Protocol = {
  defaultBaseUrl: 'https://api.anthropic.com',
  path: (base) => `${base.replace(/\/v1(\/messages)?$/, '')}/v1/messages`,
  headers: (key, { host }) => ({
    'anthropic-version': '2026-10-21',
    // Without this, the API sends no CORS headers.
    ...(typeof document !== 'undefined' && { 'anthropic-dangerous-direct-browser-access': 'true' }),
    ...(key && { authorization: `Bearer ${key}` }),
    // Gateways may know only the older header.
    ...(key && host !== 'api.anthropic.com' && { 'x-api-key': key }),
  }),
  body: (model, { system, user, maxTokens }) => ({
    model,
    system,
    messages: [{ role: 'user', content: user }],
    max_tokens: maxTokens,
  }),

  read(json) {
    const answer = message.safeParse(json).data;
    return (
      answer && {
        text: textOf(answer.content),
        cutOff: ['max_tokens', 'model_context_window_exceeded'].includes(answer.stop_reason ?? ''),
        declined: answer.stop_reason === 'refusal' ? 'refusal' : undefined,
        inputTokens: answer.usage?.input_tokens ?? null,
        outputTokens: answer.usage?.output_tokens ?? null,
        cost: null,
      }
    );
  },
};

export const PROTOCOLS: Record<AiSettings['protocol'], Protocol> = { openai, anthropic };

const errorBody = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });

/** Both protocols put the cause in `error.message`. Ollama's own routes give `error` as text, and Gemini wraps it in a list. */
export function errorIn(json: unknown): string | undefined {
  const error = errorBody.safeParse(Array.isArray(json) ? json[0] : json).data?.error;
  return typeof error === 'object' ? error.message : error;
}
