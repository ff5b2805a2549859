import { framesAround } from '../dom/frames.js';
import { fingerprint, type FingerprintOptions } from '../fingerprint/fingerprint.js';
import type { Target } from '../model/target.js';
import { targetName } from './naming/target-name.js';
import type { Identity } from '../model/fingerprint.js';

/** The element as a step's target. `top` is the window of its tab. `atRest` is what it was before the pointer or the focus came. */
export function targetFor(element: Element, top: Window, options: FingerprintOptions = {}, atRest?: Identity): Target {
  const frames = framesAround(element, top).map((frame) => fingerprint(frame, options));
  const now = fingerprint(element, options);
  const described = atRest ? fingerprint(element, { ...options, assume: atRest }) : now;
  return {
    name: targetName(described),
    ...(frames.length && { frames }),
    fingerprint: described,
    ...(atRest && { hovered: now }),
  };
}
