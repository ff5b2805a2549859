// A step learns its target's fingerprint when it finds the element, so one that waits for it to go learns none.
import { mapStrings, type Redactor } from '../secrets/redactor.js';
import { isTarget, WHOLE_PAGE } from '../model/target.js';
import { targetName } from '../record/naming/target-name.js';
import type { RunState } from '../run/run-step.js';

/** For a ref, the fingerprint that was taken when it was given out. The check that passes is then the one that is saved. */
export async function lastingTarget(
  target: unknown,
  { stage, settings }: RunState,
  redactor: Redactor,
): Promise<unknown> {
  const ref = isTarget(target) && target.query?.ref;
  if (!ref) return target;
  const page = await stage.find(WHOLE_PAGE, { heal: false, threshold: settings.threshold });
  const fingerprints =
    'element' in page && mapStrings(await page.element.call('fingerprintsOfRef', ref), redactor.pageText);
  return fingerprints ? { name: targetName(fingerprints.fingerprint), ...fingerprints } : target;
}
