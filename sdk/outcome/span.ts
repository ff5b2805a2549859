import type { Outcome, Write } from '../model/outcome.js';
import type { Step } from '../model/step.js';
import type { Call } from './calls.js';
import type { Input, Reading } from './inputs.js';

/** What a call followed at once: the step's input, the answer to another request, or neither. */
export type Trigger = 'input' | 'answer' | 'later';

export interface Caused {
  call: Call;
  trigger: Trigger;
}

/** What is known of a span and may outlive its page. It holds none of the app's data. */
export interface SpanNotes {
  reading?: Reading;
  /** Its outcome, before the app's background writes are told from its own. */
  seen?: Outcome;
  /** By step: how often the text that it typed showed at the end of this span. */
  counts?: Record<string, number | undefined>;
}

/** A step that gave the app input, and all that the app did until the next. */
export interface Span {
  step: Step;
  input: Input;
  notes: SpanNotes;
  calls: Caused[];
  /** Its writes from a page that has gone. */
  earlierWrites?: Write[] | undefined;
  textsBefore?: string[] | undefined;
}
