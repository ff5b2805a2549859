import { framesAround } from '../dom/frames.js';
import { fingerprint, type FingerprintOptions } from '../fingerprint/fingerprint.js';
import type { Target } from '../model/target.js';
import { targetName } from './naming/target-name.js';

/** The element as a step's target. `top` is the window of its tab. */
export function targetFor(element: Element, top: Window, options: FingerprintOptions = {}): Target {
  const frames = framesAround(element, top).map((frame) => fingerprint(frame, options));
  const described = fingerprint(element, options);
  return { name: targetName(described), ...(frames.length && { frames }), fingerprint: described };
}
