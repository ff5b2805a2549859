import type { Flow } from '../model/flow.js';
import type { CapturePoint } from '../model/run.js';
import { database, keysUnder, type RecordedStep, type Recording } from './database.js';
import { trafficKeys } from './traffic.js';

/** Stores the recording's head, and replaces its steps from index `from` on. */
export async function saveRecording(recording: Recording, from: number, steps: readonly RecordedStep[]): Promise<void> {
  const { id } = recording.flow;
  const transaction = (await database()).transaction(['recordings', 'recordedSteps'], 'readwrite');
  const stepStore = transaction.objectStore('recordedSteps');
  const writes = [
    transaction.objectStore('recordings').put(recording, id),
    stepStore.delete(IDBKeyRange.bound([id, from], [id, []])),
    ...steps.map((step, offset) => stepStore.put(step, [id, from + offset])),
  ];
  // Committing by hand lets the writes outlive a page that is unloading.
  transaction.commit();
  await Promise.all([...writes, transaction.done]);
}

export async function recordedSteps(flowId: string): Promise<RecordedStep[]> {
  return (await database()).getAll('recordedSteps', keysUnder(flowId));
}

/** Where the step is in the capture of its flow's recording. */
export async function recordedCapturePoint(flowId: string, stepId: string): Promise<CapturePoint | undefined> {
  return (await recordedSteps(flowId)).find(({ step }) => step.id === stepId)?.picture;
}

/** Recordings that never reached Finish, as flows. One of them may still be running in another tab. */
export async function unfinishedRecordings(): Promise<Flow[]> {
  const open = (await (await database()).getAll('recordings')).filter(({ finished }) => !finished);
  return Promise.all(
    open.map(async ({ flow }) => ({ ...flow, steps: (await recordedSteps(flow.id)).map(({ step }) => step) })),
  );
}

/** Removes everything that a recording left beside its flow. */
export async function deleteRecording(flowId: string): Promise<void> {
  const stores = ['recordings', 'recordedSteps', 'captures', 'startStates'] as const;
  const transaction = (await database()).transaction(stores, 'readwrite');
  await Promise.all([
    transaction.objectStore('recordings').delete(flowId),
    transaction.objectStore('recordedSteps').delete(keysUnder(flowId)),
    transaction.objectStore('captures').delete(keysUnder(flowId)),
    transaction.objectStore('captures').delete(trafficKeys(flowId)),
    transaction.objectStore('startStates').delete(flowId),
    transaction.done,
  ]);
}
