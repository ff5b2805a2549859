import type { Flow } from '../model/flow.js';
import type { Step } from '../model/step.js';
import type { RecorderOptions } from '../stage/tools/stage-tools.js';

/** What a host knows of a recorder's state. It hands the rest on unread. */
export interface HostedState {
  head: Flow;
  steps: { step: Step }[];
}

/** What a page gets when it asks its host whether to record. The first page gets no state. */
export interface HostedOptions extends RecorderOptions {
  state?: HostedState | undefined;
  secrets: Record<string, string>;
}

/** A recording's state, with only the steps from index `from` on. */
export interface Progress {
  state: HostedState;
  from: number;
  secrets: Record<string, string>;
}

/** With no argument it asks for the options, which are null once the recording has ended. */
export type RecorderBinding = (progress?: Progress) => Promise<HostedOptions | null>;
