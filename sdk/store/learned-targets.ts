import type { Flow } from '../model/flow.js';
import { learnTargets } from '../flow/learn-targets.js';
import type { Run } from '../model/run.js';
import { sameData } from '../util/same-data.js';
import { announce } from './changes.js';
import { EDIT_STORES, putEdit } from './flow-edits.js';
import { write } from './writing.js';
import { withOutcomes } from '../flow/outcomes.js';

const withLearned = (flow: Flow, run: Run): Flow => withOutcomes(learnTargets(flow, run), run.learnedOutcomes);

/** Stores the fingerprints and outcomes that a run took for steps that had none, if the stored steps are those that ran. */
export async function keepLearnedTargets(ran: Flow, run: Run): Promise<void> {
  if (withLearned(ran, run) === ran) return;
  await write([...EDIT_STORES], async (writing) => {
    const flow = (await writing.objectStore('flows').get(ran.id))?.flow;
    if (!flow || !sameData([flow.steps, flow.components], [ran.steps, ran.components])) return;
    await putEdit(writing, { before: flow, after: withLearned(flow, run) }, true);
  });
  announce('flows');
}
