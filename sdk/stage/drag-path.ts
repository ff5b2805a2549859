import type { Point } from '../dom/frames.js';

/** A place that a drag passes, and the milliseconds that it rests there. */
export interface Waypoint extends Point {
  wait?: number | undefined;
}

const MAX_STEPS = 8;
const STEP_PX = 20;
/** Past the few pixels that sortable lists wait for before they pick an item up. */
const NUDGE_PX = 10;

const lengthOf = (from: Point, to: Point): number => Math.hypot(to.x - from.x, to.y - from.y);

const partWay = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** The recorded path, bent so that it ends at `to` where the layout has changed. */
function fitted(from: Point, to: Point, path: readonly Waypoint[]): Waypoint[] {
  const end = path.at(-1);
  if (!end) return [to];
  return path.map(({ x, y, wait }, index) => {
    const drift = partWay({ x: from.x + end.x, y: from.y + end.y }, to, (index + 1) / path.length);
    return { x: x + drift.x - end.x, y: y + drift.y - end.y, wait };
  });
}

/** The places that a drag passes. `path` is in pixels from its start. The last comes twice: many drop zones answer only a move within them. */
export function dragPath(from: Point, to: Point, path: readonly Waypoint[] = []): Waypoint[] {
  const corners = fitted(from, to, path);
  const points = corners.flatMap((corner, index): Waypoint[] => {
    const start = corners[index - 1] ?? from;
    const steps = corners.length > 1 ? Math.min(MAX_STEPS, Math.ceil(lengthOf(start, corner) / STEP_PX)) : MAX_STEPS;
    return [...Array.from({ length: steps - 1 }, (_, step) => partWay(start, corner, (step + 1) / steps)), corner];
  });
  const [first = to] = points;
  return [partWay(from, first, Math.min(1, NUDGE_PX / lengthOf(from, first))), ...points, to];
}
