export const AI_TIER = 6;

/** One question to a model, answered or not. */
export interface AiCall {
  purpose: 'heal' | 'suggestions' | 'assertions' | 'test';
  /** The host that was asked. */
  provider: string;
  model: string;
  /** Null where the provider did not say. */
  inputTokens: number | null;
  outputTokens: number | null;
  /** In US dollars. Null where it is not known. */
  cost: number | null;
  /** In milliseconds. */
  duration: number;
  /** What came of it, in words. */
  outcome: string;
}

export interface AiSpend {
  aiCalls: number;
  /** Of the calls whose cost is known. */
  aiCost: number;
  /** The number of the others. */
  aiUnpriced: number;
}

/** All that a model is told about an element. */
export interface ElementFacts {
  role: string;
  name?: string;
  text?: string;
  icon?: string;
  attributes?: Record<string, string>;
  /** The text that introduces it, and the heading above it. */
  caption?: string;
  section?: string;
}

export type Suggestion =
  | { kind: 'flow-name'; name: string }
  | { kind: 'target-name'; stepId: string; was: string; name: string }
  | { kind: 'component'; name: string; firstId: string; lastId: string }
  | { kind: 'edge-case'; text: string }
  /** `basis` stands for the actions up to that step, after which the page was seen to be so. */
  | { kind: 'assertion'; afterId: string; basis: string; command: string; args: Record<string, string> };

/** What a browser keeps of a model's work on one flow. */
export interface FlowAi {
  spend: AiSpend;
  /** The latest, newest first. */
  calls: AiCall[];
  /** The questions that have been put, each of which is put once. */
  asked: AiCall['purpose'][];
  /** Those that are neither accepted nor dismissed. */
  suggestions: Suggestion[];
  /** Why the last question got no answer. */
  failure?: { purpose: AiCall['purpose']; reason: string };
}

export const NO_SPEND: AiSpend = { aiCalls: 0, aiCost: 0, aiUnpriced: 0 };

export const addSpend = (a: AiSpend, b: AiSpend): AiSpend => ({
  aiCalls: a.aiCalls + b.aiCalls,
  aiCost: a.aiCost + b.aiCost,
  aiUnpriced: a.aiUnpriced + b.aiUnpriced,
});

export const spendOf = (calls: readonly AiCall[]): AiSpend =>
  calls.reduce(
    (sum, { cost }) => addSpend(sum, { aiCalls: 1, aiCost: cost ?? 0, aiUnpriced: Number(cost === null) }),
    NO_SPEND,
  );

/** Null if the cost of any call is not known. */
export function totalCost(calls: readonly AiCall[]): number | null {
  const { aiCost, aiUnpriced } = spendOf(calls);
  return aiUnpriced ? null : aiCost;
}

export const isAiPick = ({ tier }: { tier: number }): boolean => tier === AI_TIER;
