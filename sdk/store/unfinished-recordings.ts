import type { Flow } from '../model/flow.js';
import { announce } from './changes.js';
import { addFlowIfNew, putFlow } from './flows.js';
import { unfinishedRecordings } from './recordings.js';
import { write } from './writing.js';

/** Makes a flow of a recording whose tab was closed before Finish. */
export async function keepUnfinishedRecording(flow: Flow): Promise<void> {
  await write(['recordings', 'flows', 'flowHeads'], async (writing) => {
    const recording = await writing.objectStore('recordings').get(flow.id);
    if (!recording || recording.finished) return;
    await writing.objectStore('recordings').put({ ...recording, finished: true }, flow.id);
    await putFlow(writing, flow);
  });
  announce('flows');
}

/** Does nothing if Finish has stored the flow already. */
export async function ensureRecordingStored(flow: Flow): Promise<void> {
  await keepUnfinishedRecording(flow);
  await addFlowIfNew(flow);
}

/** The recordings that have more than the step that opens their page. */
export const recoverableRecordings = async (): Promise<Flow[]> =>
  (await unfinishedRecordings()).filter(({ steps }) => steps.length > 1);
