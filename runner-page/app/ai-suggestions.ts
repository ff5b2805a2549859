// The two questions that a new flow gets: one when it is first opened, and one after its first run that passes.
import { assertionsQuestion, checksSeen, type PageView } from '../../sdk/ai/assertions.js';
import type { Question } from '../../sdk/ai/assistant.js';
import { maskFor, type Mask } from '../../sdk/ai/masking.js';
import { MAX_STEPS, outlineQuestion } from '../../sdk/ai/outline.js';
import { isAiPick, type AiCall, type Suggestion } from '../../sdk/model/ai.js';
import { expandComponents } from '../../sdk/flow/expand-components.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { Run } from '../../sdk/model/run.js';
import type { Variables } from '../../sdk/model/variables.js';
import type { FinishedStep } from '../../sdk/run/executor.js';
import { knownSecrets } from '../../sdk/run/secret-vault.js';
import { claimQuestion, countCall, logFlowCalls, updateFlowAi } from '../../sdk/store/ai.js';
import { readFlow, type OpenFlow } from '../../sdk/store/flows.js';
import { recordedSteps } from '../../sdk/store/recordings.js';
import { count } from '../ui/format.js';
import { assistantFor } from './ai-access.js';
import type { AppState } from './app-state.js';

/** Watches one run, and asks about it if it passes. */
export interface RunWatch {
  afterStep(finished: FinishedStep): Promise<void>;
  finish(run: Run): Promise<void>;
}

const flowMask = (flow: Flow, variables?: Variables): Mask =>
  maskFor(expandComponents(flow).steps, { ...flow.variables, ...knownSecrets(flow.id), ...variables });

export class AiSuggestions {
  /** The flows about which a model is thinking. */
  readonly waiting = new Set<string>();

  constructor(private readonly app: AppState) {}

  get #isReady(): boolean {
    return this.app.ai.mode !== 'off' && typeof assistantFor(this.app.ai) !== 'string';
  }

  /** New is what this browser has recorded and not yet run. Any other flow waits for the user to ask. */
  async askIfNew(opened: OpenFlow): Promise<void> {
    const { flow, head } = opened;
    if (!this.#isReady || head.ai?.asked.length || head.results.length || !flow.steps.length) return;
    if ((await recordedSteps(flow.id)).length) await this.ask(flow);
  }

  async ask(flow: Flow): Promise<void> {
    await this.#put(flow.id, outlineQuestion(flow, flowMask(flow)));
  }

  /** For a question that got no answer. The second is put again after the next run. */
  async retry(flow: Flow, purpose: AiCall['purpose']): Promise<void> {
    await updateFlowAi(flow.id, ({ asked }) => ({ asked: asked.filter((one) => one !== purpose), failure: undefined }));
    if (purpose === 'suggestions') await this.ask(flow);
  }

  /** Undefined unless the flow has had its first question and not its second. */
  async watch(flow: Flow, given: { baseUrl: string; variables: Variables }): Promise<RunWatch | undefined> {
    const asked = this.#isReady ? (await readFlow(flow.id))?.head.ai?.asked : undefined;
    if (!asked?.includes('suggestions') || asked.includes('assertions')) return undefined;
    const views: PageView[] = [];
    const variables = { ...flow.variables, ...given.variables };
    // What a step reads from the page into a variable may be a secret, and is not known here.
    const firstRead = expandComponents(flow).steps.findIndex(({ args }) => 'variable' in args);
    const end = Math.min(MAX_STEPS, flow.secrets.length && firstRead >= 0 ? firstRead - 1 : Infinity);
    return {
      async afterStep({ index, stage }) {
        if (index >= end) return;
        const looks = Promise.all([stage.call('url'), stage.call('title'), stage.call('shownLines')]);
        // The page may be on its way out, which is no fault of the step.
        await looks.then(([url, title, lines]) => views.push({ index, url, title, lines })).catch(() => undefined);
      },
      finish: async (run) => {
        if (run.status !== 'passed' || run.heals.some(isAiPick)) return;
        const checks = checksSeen(flow, views, { baseUrl: given.baseUrl, variables });
        if (!checks.length) return void (await claimQuestion(flow.id, 'assertions'));
        const made = await this.#put(flow.id, assertionsQuestion(flow, checks, flowMask(flow, variables)));
        if (made) this.app.notices.say(`AI suggests ${count(made, 'check')}. Open "${flow.name}" to see.`);
      },
    };
  }

  /** Returns how many suggestions came of it. */
  async #put(flowId: string, question: Question<Suggestion[]>): Promise<number> {
    const assistant = assistantFor(this.app.ai);
    const { purpose } = question;
    if (!this.#isReady || typeof assistant === 'string' || !(await claimQuestion(flowId, purpose))) return 0;
    this.waiting.add(flowId);
    this.app.changed.notify();
    try {
      const reply = await assistant.ask(question);
      await updateFlowAi(flowId, ({ suggestions }) =>
        'answer' in reply
          ? { suggestions: [...suggestions, ...reply.answer] }
          : { failure: { purpose, reason: reply.failure } },
      );
      if (reply.call) await Promise.all([logFlowCalls(flowId, [reply.call]), countCall(reply.call)]);
      return 'answer' in reply ? reply.answer.length : 0;
    } finally {
      this.waiting.delete(flowId);
      this.app.changed.notify();
    }
  }
}
