import { screenshotId, type ReviewDecision, type ReviewState } from '../../sdk/results/review.js';
import { HealError, usageError, type Problem } from '../../sdk/model/problem.js';
import { announce } from '../../sdk/store/changes.js';
import type { Decisions } from '../evidence/run-source.js';

async function send(decision?: ReviewDecision): Promise<ReviewState> {
  const response = await fetch('state', decision && { method: 'POST', body: JSON.stringify(decision) }).catch(() => {
    throw usageError(
      'The review has ended.',
      '"heal review" does not answer.',
      'Start it again, and open the URL that it prints.',
    );
  });
  const answer: unknown = await response.json();
  if (!response.ok) throw new HealError(answer as Problem);
  return answer as ReviewState;
}

/** Has `heal review` write each decision to the project's files. */
export class ReviewClient implements Decisions {
  /** The last that was read. */
  known: ReviewState = {};

  async state(): Promise<ReviewState> {
    return (this.known = await send());
  }

  async #decide(ids: readonly string[], status: ReviewDecision['status']): Promise<void> {
    this.known = await send({ ids: [...ids], status });
    announce('heals');
    announce('runs');
  }

  async decideHeals(
    ids: readonly string[],
    decision: 'approved' | 'rejected',
  ): Promise<{ decided: string[]; outdated: number }> {
    await this.#decide(ids, decision);
    const decided = ids.filter((id) => this.known[id] === decision);
    return { decided, outdated: ids.length - decided.length };
  }

  takeBackHeals(ids: readonly string[]): Promise<void> {
    return this.#decide(ids, 'waiting');
  }

  async setScreenshotsApproved(runId: string, stepIds: readonly string[], approved: boolean): Promise<void> {
    const ids = stepIds.map((stepId) => screenshotId(runId, stepId));
    await this.#decide(ids, approved ? 'approved' : 'waiting');
    if (ids.some((id) => this.known[id] === 'outdated'))
      throw usageError(
        'The baseline was not written.',
        'Its flow file is not here.',
        'Start "heal review" in the folder where the run was started.',
      );
  }
}
