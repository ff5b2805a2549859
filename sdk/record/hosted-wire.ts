import type { RecordingState } from './recorder.js';

/** What a page gets when it asks its host whether to record. */
export interface Assignment {
  state: RecordingState;
  secrets: Record<string, string>;
  testIdAttributes?: readonly string[] | undefined;
}

/** A recording's state, with only the steps from index `from` on. */
export interface Progress {
  state: RecordingState;
  from: number;
  secrets: Record<string, string>;
}

/** With no argument it asks for the assignment, which is null once the recording has ended. */
export type RecorderBinding = (progress?: Progress) => Promise<Assignment | null>;
