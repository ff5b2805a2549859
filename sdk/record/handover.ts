import { jsonOf } from '../util/json.js';
import { recordedSteps } from '../store/recordings.js';
import type { RecordingState } from './recorder.js';

// A recorder that lives in the app's page ends with it. It leaves its state in sessionStorage for the next page: that is
// written at once, where a write to IndexedDB may be cut off.

const KEY = 'heal:recording';

export interface Handover extends Omit<RecordingState, 'steps'> {
  /** Unset where they are only in IndexedDB. */
  steps?: RecordingState['steps'] | undefined;
  /** How many frames deep the recorded page is. Frames share the tab's sessionStorage, and must not take over. */
  depth: number;
  toolbar: boolean;
  /** A pop-up was open. The next page has no hold on it, so it is recorded no further. */
  lostPopup?: boolean;
}

export const frameDepth = (page: Window = window): number => (page === page.parent ? 0 : 1 + frameDepth(page.parent));

export function leaveHandover(handover: Handover): void {
  try {
    sessionStorage.setItem(KEY, jsonOf(handover));
  } catch {
    // Too large, as with an upload in it.
    if (handover.steps) leaveHandover({ ...handover, steps: undefined });
  }
}

/** For this tab, or for a pop-up, which starts with a copy of its opener's sessionStorage. */
export function clearHandover(page: Window = window): void {
  try {
    page.sessionStorage.removeItem(KEY);
  } catch {
    // A page without storage has none to clear.
  }
}

export function readHandover(): Handover | undefined {
  try {
    const handover = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Handover | null;
    return handover?.head.id && handover.depth === frameDepth() ? handover : undefined;
  } catch {
    return undefined;
  }
}

/** Calls `resume` at once where it can, so that no event is missed. */
export async function withSteps(handover: Handover, resume: (state: RecordingState) => void): Promise<void> {
  const steps = handover.steps ?? (await recordedSteps(handover.head.id)).map((step) => ({ ...step, at: Date.now() }));
  resume({ ...handover, steps });
}
