import { aiSettingsSchema, type AiSettings } from '../model/ai-settings.js';
import { addSpend, NO_SPEND, spendOf, type AiCall, type FlowAi } from '../model/ai.js';
import { announce } from './changes.js';
import { database } from './database.js';
import { updateHeads } from './flows.js';
import { addSpendToDay } from './day-totals.js';
import { write } from './writing.js';

/** Apart from the preferences, which travel in files: no file switches AI on, or says where page text and the key go. */
const KEY = 'ai';
const CALLS_KEPT = 10;

export const NO_AI: FlowAi = { spend: NO_SPEND, calls: [], asked: [], suggestions: [] };

const parse = (stored: unknown): AiSettings => aiSettingsSchema.safeParse(stored).data ?? aiSettingsSchema.parse({});

export async function readAiSettings(): Promise<AiSettings> {
  return parse(await (await database()).get('settings', KEY));
}

export async function updateAiSettings(change: Partial<AiSettings>): Promise<AiSettings> {
  const saved = await write(['settings'], async (writing) => {
    const next = aiSettingsSchema.parse({ ...parse(await writing.objectStore('settings').get(KEY)), ...change });
    await writing.objectStore('settings').put(next, KEY);
    return next;
  });
  announce('settings');
  return saved;
}

export const updateFlowAi = (flowId: string, change: (now: FlowAi) => Partial<FlowAi>): Promise<void> =>
  updateHeads([flowId], ({ ai = NO_AI }) => ({ ai: { ...ai, ...change(ai) } }));

/** False if the question has been put already, perhaps by another tab. */
export async function claimQuestion(flowId: string, purpose: AiCall['purpose']): Promise<boolean> {
  let isFirst = false;
  await updateFlowAi(flowId, ({ asked }) => {
    isFirst = !asked.includes(purpose);
    return isFirst ? { asked: [...asked, purpose], failure: undefined } : {};
  });
  return isFirst;
}

export const logFlowCalls = (flowId: string, made: readonly AiCall[]): Promise<void> =>
  updateFlowAi(flowId, ({ spend, calls }) => ({
    spend: addSpend(spend, spendOf(made)),
    calls: [...made.toReversed(), ...calls].slice(0, CALLS_KEPT),
  }));

/** For a call outside a run. A run's calls are counted when it is stored. */
export async function countCall(call: AiCall): Promise<void> {
  await write(['days'], (writing) => addSpendToDay(writing, Date.now(), spendOf([call])));
  announce('runs');
}
