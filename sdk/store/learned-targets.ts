import type { Flow } from '../model/flow.js';
import { learnTargets } from '../flow/learn-targets.js';
import type { Run } from '../model/run.js';
import { sameData } from '../util/same-data.js';
import { announce } from './changes.js';
import { putEdit } from './flows.js';
import { write } from './writing.js';

/** Stores the fingerprints that a run took for targets that had only locators, if the stored steps are those that ran. */
export async function keepLearnedTargets(ran: Flow, run: Run): Promise<void> {
  if (learnTargets(ran, run) === ran) return;
  await write(['flows', 'flowHeads'], async (writing) => {
    const flow = (await writing.objectStore('flows').get(ran.id))?.flow;
    if (!flow || !sameData([flow.steps, flow.components], [ran.steps, ran.components])) return;
    await putEdit(writing, flow, learnTargets(flow, run));
  });
  announce('flows');
}
