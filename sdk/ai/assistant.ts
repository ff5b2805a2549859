import type { AiSettings } from '../model/ai-settings.js';
import { dollars } from '../model/ai-messages.js';
import { addSpend, NO_SPEND, spendOf, type AiCall } from '../model/ai.js';
import type { Completion, Prompt } from './protocols.js';
import { Provider, type Failure } from './provider.js';

export interface Question<T> {
  purpose: AiCall['purpose'];
  prompt: Prompt;
  /** Undefined for an answer that cannot be used. */
  read(text: string): { answer: T; outcome: string } | undefined;
}

/** Without `call`, nothing was sent. */
export type Reply<T> = { answer: T; call?: AiCall } | { failure: string; call?: AiCall };

function costOf(result: Completion | Failure, { inputPrice, outputPrice }: AiSettings): number | null {
  if ('failure' in result) return result.refused ? 0 : null;
  if (inputPrice === 0 && outputPrice === 0) return 0;
  const { inputTokens, outputTokens, cost } = result;
  if (inputPrice === undefined || outputPrice === undefined || inputTokens === null || outputTokens === null)
    return cost;
  return (inputTokens * inputPrice + outputTokens * outputPrice) / 1_000_000;
}

/** A model and its budget, for one run with all its flows, rows and retries. */
export class Assistant {
  readonly #settings: AiSettings;
  readonly #provider: Provider;
  readonly #isOn: () => boolean;
  readonly #replies = new Map<string, Promise<Reply<unknown>>>();
  #spend = NO_SPEND;
  #started = 0;
  #quietUntil = 0;
  #last: Promise<unknown> = Promise.resolve();

  /** Throws a `HealError` for settings that cannot work. */
  constructor(settings: AiSettings, key?: string, isOn = (): boolean => true) {
    this.#isOn = isOn;
    this.#settings = settings;
    this.#provider = new Provider(settings, key);
  }

  /** Never rejects. */
  ask<T>(question: Question<T>, signal?: AbortSignal): Promise<Reply<T>> {
    if (this.#settings.maxCost === undefined) return this.#call(question, signal);
    // What a call costs is known only afterwards, so under a budget in money they take turns.
    const reply = this.#last.then(() => this.#call(question, signal));
    this.#last = reply;
    return reply;
  }

  /** Whoever asks about the same subject again gets the first reply, and no call is made. */
  async askOnce<T>(subject: string, question: Question<T>, signal?: AbortSignal): Promise<Reply<T>> {
    const earlier = this.#replies.get(subject) as Promise<Reply<T>> | undefined;
    if (earlier) return { ...(await earlier), call: undefined };
    const asking = this.ask(question, signal);
    this.#replies.set(subject, asking);
    const reply = await asking;
    if (!reply.call) this.#replies.delete(subject);
    return reply;
  }

  #obstacle(signal: AbortSignal | undefined): string | undefined {
    const { mode, model, maxCalls, maxCost } = this.#settings;
    if (mode === 'off' || !this.#isOn()) return 'AI is off.';
    if (!model) return 'No model is set.';
    if (signal?.aborted) return 'The run was stopped.';
    if (this.#started >= maxCalls)
      return `The budget of ${maxCalls} AI ${maxCalls === 1 ? 'call' : 'calls'} is used up.`;
    if (maxCost !== undefined && this.#spend.aiCost >= maxCost) return `The budget of ${dollars(maxCost)} is used up.`;
    if (maxCost !== undefined && this.#spend.aiUnpriced)
      return `The cost of an earlier call is unknown, so the budget of ${dollars(maxCost)} could not be kept.`;
    const wait = Math.ceil((this.#quietUntil - Date.now()) / 1000);
    return wait > 0 ? `${this.#provider.host} has asked to wait, for another ${wait} s.` : undefined;
  }

  async #call<T>(question: Question<T>, signal: AbortSignal | undefined): Promise<Reply<T>> {
    const obstacle = this.#obstacle(signal);
    if (obstacle) return { failure: obstacle };
    this.#started++;
    const startedAt = performance.now();
    const result = await this.#provider.complete(question.prompt, signal);
    const logged = (outcome: string): AiCall => {
      const call = {
        purpose: question.purpose,
        provider: this.#provider.host,
        model: this.#settings.model,
        inputTokens: 'failure' in result ? null : result.inputTokens,
        outputTokens: 'failure' in result ? null : result.outputTokens,
        cost: costOf(result, this.#settings),
        duration: Math.round(performance.now() - startedAt),
        outcome,
      };
      this.#spend = addSpend(this.#spend, spendOf([call]));
      return call;
    };
    const failed = (failure: string): Reply<T> => ({ failure, call: logged(failure) });

    if ('failure' in result) {
      if (result.retryAfter) this.#quietUntil = Date.now() + result.retryAfter;
      return failed(result.failure);
    }
    if (result.declined) return failed(`The model declined to answer: ${result.declined}`);
    if (result.cutOff) return failed(`The model's answer was cut off at ${question.prompt.maxTokens} tokens.`);
    const read = question.read(result.text);
    return read ? { answer: read.answer, call: logged(read.outcome) } : failed("The model's answer was not usable.");
  }
}
