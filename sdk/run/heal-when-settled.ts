// When a target may heal. Nothing here knows of steps, so it serves any caller that can look at a page.
import type { Activity } from '../model/activity.js';
import type { StageLookup } from '../stage/stage.js';

/** `timer-pending` would be settled but for a timer, which may also be the one that takes a toast away. */
export type PageState = 'settled' | 'timer-pending' | 'busy';

export function pageStateOf(activity: Activity, isSettled: (activity: Activity) => boolean): PageState {
  if (isSettled(activity)) return 'settled';
  return isSettled({ ...activity, nextTimerIn: Infinity }) ? 'timer-pending' : 'busy';
}

/** The real element may still be coming, so only a settled page gets the second look, which heals. */
export async function healWhenSettled(
  look: (heal: boolean) => Promise<StageLookup>,
  pageState: () => Promise<PageState>,
): Promise<{ found: StageLookup; page?: PageState }> {
  const found = await look(false);
  if ('element' in found) return { found };
  const page = await pageState();
  return { found: page === 'settled' ? await look(true) : found, page };
}
