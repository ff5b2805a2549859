import type { Point } from '../dom/frames.js';

const STEPS = 8;
/** Past the few pixels that sortable lists wait for before they pick an item up. */
const NUDGE_PX = 10;

/** The places that a drag passes. The last comes twice: many drop zones answer only a move within them. */
export function dragPath(from: Point, to: Point): Point[] {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const nudge = Math.min(1 / STEPS, NUDGE_PX / Math.hypot(across, down));
  const shares = Array.from({ length: STEPS }, (_, step) => (step + 1) / STEPS);
  return [nudge, ...shares, 1].map((share) => ({ x: from.x + across * share, y: from.y + down * share }));
}
