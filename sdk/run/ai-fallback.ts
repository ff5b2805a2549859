import type { Assistant } from '../ai/assistant.js';
import { maskFor } from '../ai/masking.js';
import { pickQuestion } from '../ai/pick.js';
import { targetsOf } from '../commands/catalogue.js';
import { factsOf } from '../fingerprint/facts.js';
import type { ElementFacts } from '../model/ai.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { RunEventBody } from '../model/run.js';
import type { Step } from '../model/step.js';
import type { Target } from '../model/target.js';
import type { Variables } from '../model/variables.js';

export interface AiFallbackOptions {
  /** Or why there is none although AI is on. */
  assistant: Assistant | string;
  steps: readonly Step[];
  /** The values that must not reach the model, secrets among them. */
  values(): Variables;
  signal: AbortSignal | undefined;
  emit(event: RunEventBody): void;
}

export interface AiPick {
  pick: ElementFacts;
  evidence: string[];
}

/** How many steps on either side have their elements kept off the shortlist. */
const NEIGHBOURS = 25;

const factsKey = (described: Fingerprint): string => JSON.stringify(factsOf(described, described.context));

/** The same for all steps that were recorded on one element. */
const elementKey = (described: Fingerprint): string =>
  JSON.stringify([
    factsKey(described),
    described.selectors.at(-1),
    described.context?.rowKey,
    described.navigation?.page,
  ]);

/** Tier 6 for one run of a flow. */
export class AiFallback {
  readonly #options: AiFallbackOptions;
  /** Which target each picked element stands for. No element stands for two. */
  readonly #owners = new Map<string, string>();

  constructor(options: AiFallbackOptions) {
    this.#options = options;
  }

  /** The other elements that the flow uses. One that is still as recorded was there all along, so it is not the lost one. */
  othersThan(step: Step, lost: Fingerprint): Fingerprint[] {
    const { steps } = this.#options;
    const at = steps.indexOf(step);
    const fingerprints = steps
      .slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1)
      .flatMap((other) => targetsOf(other).flatMap(([, { fingerprint }]) => fingerprint ?? []));
    const byElement = new Map(fingerprints.map((described) => [elementKey(described), described]));
    byElement.delete(elementKey(lost));
    return [...byElement.values()];
  }

  /** The model's pick, or the reason why there is none. */
  async choose(
    step: Step,
    { name, fingerprint }: Target & { fingerprint: Fingerprint },
    shortlist: readonly ElementFacts[],
  ): Promise<AiPick | string> {
    const { assistant, steps, signal } = this.#options;
    const owner = factsKey(fingerprint);
    const place = (facts: ElementFacts): string => JSON.stringify([facts, fingerprint.navigation?.page]);
    const candidates = shortlist.filter((facts) => (this.#owners.get(place(facts)) ?? owner) === owner);
    if (!candidates.length) return 'AI was not asked: no control on the page could be it.';
    if (typeof assistant === 'string') return `AI was not asked: ${assistant}`;

    const loss = { action: step.command, target: factsOf(fingerprint, fingerprint.context), candidates };
    const question = pickQuestion(loss, maskFor(steps, this.#options.values()));
    const reply = await assistant.askOnce(elementKey(fingerprint), question, signal);
    if (reply.call) {
      const call = { ...reply.call, outcome: `Looked for ${name}. ${reply.call.outcome}` };
      this.#options.emit({ type: 'ai-call', call });
    }
    if ('failure' in reply) return `AI could not help: ${reply.failure}`;
    const { pick, reason } = reply.answer;
    const said = reason ? [`the model says: "${reason}"`] : [];
    if (!pick) return `${['AI picked none of the candidates', ...said].join('; ')}.`;
    if ((this.#owners.get(place(pick)) ?? owner) !== owner) return 'AI picked the element of another step.';
    this.#owners.set(place(pick), owner);
    return { pick, evidence: ['no other tier recognised it', ...said] };
  }
}
