import type { Flow } from '../model/flow.js';
import { mapStrings } from '../secrets/redactor.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { variablesIn } from '../model/variables.js';

/** The flow keeps only the secrets that its steps use, in order of first use. */
export function flowOf(head: Flow, steps: Step[]): Flow {
  const used = new Set<string>();
  const note = (text: string): string => (variablesIn(text).forEach((name) => used.add(name)), text);
  for (const { args, dialogs } of steps) mapStrings({ args, dialogs }, note, (_, value) => isTarget(value));
  return { ...head, secrets: [...used].filter((name) => head.secrets.includes(name)), steps };
}
