import type { Fingerprint } from '../../model/fingerprint.js';
import { NotExportable } from './arguments.js';

/** For an element whose text varies, where no selector holds that text. One of several would always be the recorded one. */
export function requireAlone({ context, namesakes, twins }: Fingerprint): void {
  if (context?.row || namesakes || twins)
    throw new NotExportable('Its element is one of several, and none of its selectors holds the text that varies.');
}
