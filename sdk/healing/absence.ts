import { Reader } from '../fingerprint/reader.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { judge } from './judge.js';
import { isOtherAction } from './other-action.js';
import { resolve, type Resolution, type ResolveOptions } from './resolve.js';
import { searchFor } from './search.js';
import { isMuchAsRecorded } from './rules/proof.js';

/** For a check that it has gone: an element that was only reworded is still there. Nothing may act on the result. */
export function resolveForAbsence(recorded: Fingerprint, options: ResolveOptions): Resolution {
  const resolution = resolve(recorded, options);
  if ('element' in resolution || !resolution.reworded) return resolution;
  const { reworded } = resolution;
  const search = searchFor(recorded, new Reader(options.root, options), options.ignoreText);
  const verdict = judge(search).find(({ candidate }) => candidate.element === reworded.element);
  const isStillThere = verdict && isMuchAsRecorded(verdict.signals) && !isOtherAction(search, verdict.candidate);
  return isStillThere ? reworded : resolution;
}
