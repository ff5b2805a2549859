import { harFileOf, readHarFile, type Har } from '../../sdk/model/har-file.js';
import { usageError } from '../../sdk/model/problem.js';
import type { RecordedTraffic } from '../../sdk/traffic/recorded-server.js';
import { factsOf, readBytes, writeWhole } from '../files.js';

const MAX_HAR_BYTES = 100 * 2 ** 20;

export interface NetworkOptions {
  /** `recorded` answers the app from the `.flow.har` file beside each flow. */
  network?: 'live' | 'recorded' | undefined;
  /** Paths or URLs, with `*` for anything, that go to their server all the same. */
  live?: readonly string[] | undefined;
}

/** Undefined for a run against the server. */
export async function loadTraffic(
  flowFile: string,
  { network, live }: NetworkOptions,
): Promise<RecordedTraffic | undefined> {
  if (network !== 'recorded') return undefined;
  const file = harFileOf(flowFile);
  if (factsOf(file)) return { har: readHarFile(await readBytes(file, MAX_HAR_BYTES), file, MAX_HAR_BYTES), live };
  const next = 'Run the flow against its server once, with "heal run --save-traffic".';
  throw usageError(`${flowFile} has no recorded traffic.`, `There is no file ${file}.`, next);
}

/** Returns what to tell the user. */
export async function saveTraffic(flowFile: string, har: Har): Promise<string> {
  const file = harFileOf(flowFile);
  await writeWhole(file, `${JSON.stringify(har, null, 2)}\n`);
  return `Saved the traffic in ${file}. Secrets are masked, but it holds all other data that the app sent and got.`;
}
