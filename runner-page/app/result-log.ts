import type { FlowVerdict } from '../../sdk/flow/attempts.js';
import type { FlowResult } from '../../sdk/store/records.js';
import { replaceResult } from '../../sdk/store/results.js';
import { sameData } from '../../sdk/util/same-data.js';

/** The result of one go at a flow, over its rows and retries. A failure is stored at once, so no Stop or reload hides it. */
export class ResultLog {
  #stored: FlowResult | undefined;
  #writes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly flowId: string,
    private readonly environmentId: string,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  stepFailed(runId: string, at: number): void {
    if (!this.#stored) void this.#store({ runId, at, outcome: 'failed', flaky: false });
  }

  verdict({ outcome, run, flaky }: FlowVerdict): Promise<unknown> {
    return this.#store(outcome === 'stopped' ? undefined : { runId: run.id, at: run.startedAt, outcome, flaky });
  }

  #store(given: FlowResult | undefined): Promise<unknown> {
    const [earlier, result] = [this.#stored, given && { ...given, environmentId: this.environmentId }];
    this.#stored = result;
    if (sameData(earlier, result)) return this.#writes;
    const write = (): Promise<void> => replaceResult(this.flowId, earlier?.runId, result).catch(this.onFailure);
    return (this.#writes = this.#writes.then(write));
  }
}
