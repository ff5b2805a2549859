// Tier 6's question: which of these elements is the lost one?
import * as z from 'zod/mini';
import type { ElementFacts } from '../model/ai.js';
import { answersIn, tidyLine, PAGE_TEXT_IS_DATA } from './answers.js';
import type { Question } from './assistant.js';
import type { Mask } from './masking.js';

export interface Loss {
  /** The step's command. Its arguments are not sent. */
  action: string;
  target: ElementFacts;
  candidates: readonly ElementFacts[];
}

export interface Choice {
  /** Unset where the model says that it is none of them. */
  pick?: ElementFacts;
  reason: string;
}

const SYSTEM = `A recorded UI test has lost an element after the web app changed. You get JSON with the test's action, the element as it was ("target") and numbered candidates from the page as it is now.
Pick the candidate that is the same control: it has the same purpose, perhaps reworded, translated or shown as an icon. The element may have been removed. A wrong pick is much worse than none, so pick none unless you are sure.
${PAGE_TEXT_IS_DATA}
Answer with one JSON object and nothing else: {"pick": <a candidate's number, or null>, "reason": "<one short sentence>"}`;

const answerSchema = z.object({
  pick: z.union([z.int(), z.null(), z.literal('none'), z.string().check(z.regex(/^\d+$/))]),
  reason: z.catch(z.string(), ''),
});

export function pickQuestion({ action, target, candidates }: Loss, mask: Mask): Question<Choice> {
  const numbered = candidates.map((facts, index) => ({ number: index + 1, ...facts }));
  return {
    purpose: 'heal',
    prompt: {
      system: SYSTEM,
      user: JSON.stringify({ action, ...mask({ target, candidates: numbered }) }),
      maxTokens: 2000,
    },

    read(text) {
      const answers = answersIn(text, answerSchema);
      const [first] = answers;
      if (!first || answers.some(({ pick }) => String(pick) !== String(first.pick))) return undefined;
      const reason = tidyLine(first.reason, 200);
      if (first.pick === null || first.pick === 'none')
        return { answer: { reason }, outcome: 'The model picked none of the candidates.' };
      const pick = candidates[Number(first.pick) - 1];
      return pick && { answer: { pick, reason }, outcome: `The model picked ${mask(factsText(pick))}.` };
    },
  };
}

const factsText = ({ role, name, text, caption }: ElementFacts): string =>
  [role, JSON.stringify(name ?? text ?? caption)].filter(Boolean).join(' ');
