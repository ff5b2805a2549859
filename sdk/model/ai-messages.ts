import { isAiPick, spendOf, type AiCall, type AiSpend } from './ai.js';

export function dollars(amount: number): string {
  if (amount > 0 && amount < 0.0001) return 'under $0.0001';
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

export function costText({ aiCost, aiUnpriced }: Omit<AiSpend, 'aiCalls'>): string {
  if (!aiUnpriced) return dollars(aiCost);
  return aiCost ? `${dollars(aiCost)} + unknown` : 'cost unknown';
}

export const spendText = (spend: AiSpend): string =>
  `${spend.aiCalls} AI ${spend.aiCalls === 1 ? 'call' : 'calls'}, ${costText(spend)}`;

export function callText(call: AiCall): string {
  const { provider, model, inputTokens, outputTokens, outcome } = call;
  const tokens =
    (inputTokens ?? outputTokens) === null
      ? 'tokens unknown'
      : `${inputTokens ?? 'unknown'} tokens in, ${outputTokens ?? 'unknown'} out`;
  return `${model} at ${provider}, ${tokens}, ${costText(spendOf([call]))}. ${outcome}`;
}

/** Neither a model's pick nor other text comes with a confidence that could be trusted. */
export function sureness(heal: {
  tier: number;
  confidence: number;
  reworded?: boolean | undefined;
  tried?: boolean | undefined;
  confirmed?: boolean | undefined;
}): string {
  if (heal.reworded) return 'with changed text';
  if (heal.tried) return heal.confirmed ? 'tried, and confirmed by its outcome' : 'tried, for its outcome to confirm';
  const sure = isAiPick(heal) ? 'picked by AI' : `${Math.floor(heal.confidence * 100 + 1e-9)}% sure`;
  return heal.confirmed ? `${sure}, confirmed by its outcome` : sure;
}
