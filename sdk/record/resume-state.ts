import { jsonOf } from '../util/json.js';
import { recordedSteps } from '../store/recordings.js';
import type { RecordingState } from './recorder.js';

// A recorder that lives in the app's page ends with it. It leaves its state in sessionStorage for the next page: that is
// written at once, where a write to IndexedDB may be cut off.

const KEY = 'heal:recording';

export interface ResumeState extends Omit<RecordingState, 'steps'> {
  /** Unset where they are only in IndexedDB. */
  steps?: RecordingState['steps'] | undefined;
  /** How many frames deep the recorded page is. Frames share the tab's sessionStorage, and must not take over. */
  depth: number;
  toolbar: boolean;
  /** A pop-up was open. The next page has no hold on it, so it is recorded no further. */
  lostPopup?: boolean;
}

export const frameDepth = (page: Window = window): number => (page === page.parent ? 0 : 1 + frameDepth(page.parent));

export function saveResumeState(saved: ResumeState): void {
  try {
    sessionStorage.setItem(KEY, jsonOf(saved));
  } catch {
    // Too large, as with an upload in it.
    if (saved.steps) saveResumeState({ ...saved, steps: undefined });
  }
}

/** For this tab, or for a pop-up, which starts with a copy of its opener's sessionStorage. */
export function clearResumeState(page: Window = window): void {
  try {
    page.sessionStorage.removeItem(KEY);
  } catch {
    // A page without storage has none to clear.
  }
}

export function readResumeState(): ResumeState | undefined {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as ResumeState | null;
    return saved?.head.id && saved.depth === frameDepth() ? saved : undefined;
  } catch {
    return undefined;
  }
}

/** Calls `resume` at once where it can, so that no event is missed. */
export async function withSteps(saved: ResumeState, resume: (state: RecordingState) => void): Promise<void> {
  const steps = saved.steps ?? (await recordedSteps(saved.head.id)).map((step) => ({ ...step, at: Date.now() }));
  resume({ ...saved, steps });
}
