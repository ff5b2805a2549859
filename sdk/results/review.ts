// What the page of `heal review` and its server tell each other.
import * as z from 'zod/mini';

/** `waiting` takes a decision back. An id is a run's with `healId` or `screenshotId`. */
export const decisionSchema = z.object({
  ids: z.array(z.string()),
  status: z.enum(['approved', 'rejected', 'waiting']),
});

export type ReviewDecision = z.infer<typeof decisionSchema>;

/** By id. `outdated`: its flow's file is not here, or the step has changed since the run. */
export type ReviewState = Record<string, ReviewDecision['status'] | 'outdated'>;

export const healId = (runId: string, index: number): string => `${runId} heal ${index}`;
export const screenshotId = (runId: string, stepId: string): string => `${runId} screenshot ${stepId}`;
