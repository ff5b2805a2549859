import { Assistant } from '../../sdk/ai/assistant.js';
import { AI_PROTOCOLS, type AiMode, type AiSettings } from '../../sdk/model/ai-settings.js';
import { usageError } from '../../sdk/model/problem.js';
import { amount, webUrl } from './option-values.js';

export interface AiFlags {
  ai: AiMode;
  aiMaxCalls: number;
  aiMaxCost?: number;
  aiTimeout: number;
}

/** A CI server sets a variable that it does not have to nothing. */
const variable = (name: string): string | undefined => process.env[`HEAL_AI_${name}`]?.trim() || undefined;

function required(name: string, example: string): string {
  const value = variable(name);
  if (value) return value;
  throw usageError(`HEAL_AI_${name} is not set.`, '--ai full needs it.', `Set it, for example to ${example}.`);
}

function protocol(): AiSettings['protocol'] {
  const isAnthropic = /^https:\/\/api\.anthropic\.com(\/|$)/.test(variable('BASE_URL') ?? '');
  const named = variable('PROVIDER')?.toLowerCase() ?? (isAnthropic ? 'anthropic' : 'openai');
  const known = AI_PROTOCOLS.find((one) => one === named);
  if (known) return known;
  const next = 'For Ollama, llama.cpp and OpenRouter, leave it out.';
  throw usageError('HEAL_AI_PROVIDER is not known.', 'It must be "openai" or "anthropic".', next);
}

function prices(): Pick<AiSettings, 'inputPrice' | 'outputPrice'> {
  const [input = '', output = ''] = [variable('INPUT_PRICE'), variable('OUTPUT_PRICE')];
  try {
    return input || output ? { inputPrice: amount(input), outputPrice: amount(output) } : {};
  } catch {
    const why = 'HEAL_AI_INPUT_PRICE and HEAL_AI_OUTPUT_PRICE must both be numbers, such as 0.25.';
    throw usageError('The AI prices cannot be read.', why, 'Give US dollars for a million tokens, or set neither.');
  }
}

/** Only the environment names the provider, so that no file in a repository can say where the key goes. */
export function assistantFor(flags: AiFlags): Assistant | undefined {
  if (flags.ai !== 'full') return undefined;
  const url = protocol() === 'openai' ? required('BASE_URL', 'http://localhost:11434/v1') : variable('BASE_URL');
  const settings: AiSettings = {
    mode: flags.ai,
    protocol: protocol(),
    baseUrl: url ? webUrl(url, 'HEAL_AI_BASE_URL').href : '',
    model: required('MODEL', "a name from your provider's list of models"),
    ...prices(),
    maxCalls: flags.aiMaxCalls,
    maxCost: flags.aiMaxCost,
    timeout: flags.aiTimeout,
    needsKey: false,
  };
  return new Assistant(settings, variable('KEY'));
}
