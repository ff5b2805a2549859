// What the store gives up, and what it never does.
import { expect } from '@open-wc/testing';
import { appendCapture } from './captures.js';
import { database } from './database.js';
import { saveFlow } from './flow-edits.js';
import { addFlow, listFlows, readFlow } from './flows.js';
import { DAY, pruneRuns } from './retention.js';
import { saveRun } from './runs.js';
import { emptyTrash, listTrash, restoreFlows, trashFlows } from './trash.js';

const flow = { format: 1, id: 'note', name: 'Note', secrets: [], steps: [] };
const keysOf = async (store) => (await database()).getAllKeys(store);
const flowNames = async () => (await listFlows()).map(({ name }) => name);
const rename = async (name) => saveFlow(await readFlow(flow.id), { ...flow, name });

async function addRun(id, daysAgo) {
  await saveRun({ id, flowId: flow.id, outcome: 'unfinished', startedAt: Date.now() - daysAgo * DAY }, 0, []);
  await appendCapture(id, [{ timestamp: 1 }]);
}

const { put } = IDBObjectStore.prototype;

/** Chromium frees the room of deleted records only much later, so a real quota cannot show the second try succeed. */
function refuseFlows(times) {
  IDBObjectStore.prototype.put = function (...args) {
    if (this.name === 'flows' && times-- > 0) throw new DOMException('Full', 'QuotaExceededError');
    return put.apply(this, args);
  };
}

beforeEach(async () => {
  const open = await database();
  for (const store of open.objectStoreNames) await open.clear(store);
  await addFlow(flow);
});

afterEach(() => void (IDBObjectStore.prototype.put = put));

it('gives up captures when storage is full, then old runs, and no flow', async () => {
  await addRun('older', 2);
  await addRun('newer', 1);
  refuseFlows(2);
  await rename('Made room');
  expect([await keysOf('runs'), await keysOf('captures')]).to.deep.equal([['newer', 'older'], []]);

  refuseFlows(Infinity);
  expect(await rename('No room').catch(({ message }) => message)).to.contain('no room left');
  expect([await flowNames(), await keysOf('runs')]).to.deep.equal([['Made room'], ['newer']]);
});

it('prunes old runs with their captures, except one that a waiting heal shows', async () => {
  for (const [id, daysAgo] of Object.entries({ old: 9, healed: 8, recent: 1 })) await addRun(id, daysAgo);
  await (await database()).put('heals', { id: 'heal', status: 'waiting', at: 1, flowId: flow.id, runId: 'healed' });
  await pruneRuns({ keepDays: 7, keepRuns: 10 });
  expect(await keysOf('runs')).to.deep.equal(['healed', 'recent']);
  expect((await keysOf('captures')).map(([runId]) => runId)).to.deep.equal(['healed', 'recent']);
});

it('keeps a deleted flow until its time is up, and never restores it over a newer one', async () => {
  await trashFlows([flow.id]);
  await emptyTrash(Date.now() - DAY);
  await restoreFlows([flow.id]);
  expect(await flowNames()).to.deep.equal(['Note']);

  await trashFlows([flow.id]);
  await addFlow({ ...flow, name: 'Newer' });
  await restoreFlows([flow.id]);
  expect([await flowNames(), (await listTrash()).length]).to.deep.equal([['Newer'], 1]);
  await emptyTrash(Date.now());
  expect([await flowNames(), await listTrash()]).to.deep.equal([['Newer'], []]);
});
