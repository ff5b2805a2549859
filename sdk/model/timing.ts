/** The longest that a step keeps a key or a button down. */
export const MAX_HOLD_MS = 60_000;
/** A shorter hold is replayed too, but people call it a click. */
export const LONG_HOLD_MS = 500;

export const MAX_PAUSE_MS = 30_000;
/** Nobody waits for the app in less. */
const MIN_PAUSE_MS = 200;

/** A person's pause before a step, as it is stored. */
export const pauseOf = (milliseconds: number): number | undefined =>
  milliseconds < MIN_PAUSE_MS ? undefined : Math.min(MAX_PAUSE_MS, Math.ceil(milliseconds / 100) * 100);
