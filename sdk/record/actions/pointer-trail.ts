import { MAX_HOLD_MS } from '../../model/timing.js';
import type { Point } from '../../dom/frames.js';
import type { Waypoint } from '../../stage/drag-path.js';

export const DRAG_THRESHOLD_PX = 4;
/** An ordinary click or key takes less, and no app calls that a long press. */
const MIN_HOLD_MS = 200;
/** Folders and menus open under a drag that rests this long. */
const MIN_REST_MS = 400;
const MAX_WAYPOINTS = 200;

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** A duration for a step. Unset if it is too short to matter. */
export const holdOf = (milliseconds: number, least = MIN_HOLD_MS): number | undefined =>
  milliseconds < least ? undefined : Math.min(MAX_HOLD_MS, Math.round(milliseconds / 10) * 10);

function offLine(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return distance(point, { x: from.x + dx * share, y: from.y + dy * share });
}

/** Ramer, Douglas and Peucker's simplification, which also keeps each rest. The first point is left out. */
function corners(points: readonly Waypoint[], tolerance: number): Waypoint[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return [];
  const offsets = points.slice(1, -1).map((point) => (point.wait ? Infinity : offLine(point, first, last)));
  const farthest = offsets.reduce((a, b) => Math.max(a, b), 0);
  if (farthest <= tolerance) return [last];
  const at = offsets.indexOf(farthest) + 1;
  return [...corners(points.slice(0, at + 1), tolerance), ...corners(points.slice(at), tolerance)];
}

/** Where a pressed pointer went, and where it rested. */
export class PointerTrail {
  readonly #start: Point;
  readonly #points: Waypoint[];
  #arrivedAt = performance.now();
  #hold: number | undefined;
  /** The farthest that it got from its start. */
  reach = 0;

  constructor(start: Point) {
    this.#start = start;
    this.#points = [{ ...start }];
  }

  /** How long it stayed at its start. */
  get hold(): number | undefined {
    return this.#points.length > 1 ? this.#hold : holdOf(performance.now() - this.#arrivedAt);
  }

  moveTo(point: Point, isEnd = false): void {
    const last = this.#points.at(-1) ?? this.#start;
    const isAtStart = this.#points.length === 1;
    this.reach = Math.max(this.reach, distance(this.#start, point));
    if (distance(last, point) <= DRAG_THRESHOLD_PX && (isAtStart || !isEnd)) return;
    if (isAtStart) this.#hold = this.hold;
    else Object.assign(last, { wait: holdOf(performance.now() - this.#arrivedAt, MIN_REST_MS) });
    if (!isAtStart && distance(last, point) <= DRAG_THRESHOLD_PX) Object.assign(last, point);
    else this.#points.push({ ...point });
    this.#arrivedAt = performance.now();
  }

  /** The time that the recorder took is no rest. */
  discount(milliseconds: number): void {
    this.#arrivedAt += milliseconds;
  }

  /** In pixels from the start. Unset for a straight line, within `tolerance` pixels, that ends at once. */
  path(tolerance: number): Waypoint[] | undefined {
    const kept = corners(this.#points, tolerance);
    if (kept.length > MAX_WAYPOINTS && tolerance < 100) return this.path(tolerance * 2);
    if (kept.length === 1 && !kept[0]?.wait) return undefined;
    return kept
      .slice(-MAX_WAYPOINTS)
      .map(({ x, y, wait }) => ({ x: Math.round(x - this.#start.x), y: Math.round(y - this.#start.y), wait }));
  }
}
