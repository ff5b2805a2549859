import type { Flow } from '../model/flow.js';
import { database } from './database.js';

/** Stores a flow that has just been recorded. */
export async function addFlow(flow: Flow): Promise<void> {
  await (await database()).put('flows', { flow, updatedAt: Date.now() }, flow.id);
}
