// A replay goes fast, and takes the person's pauses as evidence of how long the app may need.
import type { CommandDefinition } from '../commands/command.js';
import type { Activity } from '../model/activity.js';
import type { RunSettings } from '../model/settings.js';
import type { Step } from '../model/step.js';
import { MAX_WRITE_WAIT_MS } from '../observe/work.js';

/** An app may ignore presses until an animation of this length is over. Longer timers end ripples and hide toasts. */
const MAX_TIMER_MS = 400;
/** The server may be slower than it was. */
const SLOWER = 2;

export const timeoutOf = ({ timeout, pause = 0 }: Step, settings: RunSettings): number =>
  timeout ?? Math.max(settings.timeout, Math.min(pause * SLOWER, settings.navigationTimeout));

export const keepsPause = ({ keepPause }: Step, { pace }: RunSettings): boolean => !!keepPause || pace === 'recorded';

/** Whether the app is still at work that the person gave it time for, `waited` milliseconds after the step before. */
export function isCatchingUp(
  { pause }: Step,
  { access, kind }: CommandDefinition,
  { started }: Activity,
  waited: number,
): boolean {
  if (!pause || access === 'read') return false;
  if (started.requests && waited < Math.min(pause * SLOWER + 1000, MAX_WRITE_WAIT_MS)) return true;
  // Leaving the page would cancel a save that is yet to come.
  const longest = kind === 'navigation' ? pause : Math.min(pause, MAX_TIMER_MS);
  return waited < pause && (started.timer ?? Infinity) <= longest;
}
