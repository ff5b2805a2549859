import * as z from 'zod/mini';
import { help } from '../../commands/schemas.js';

const stepNumber = () => z.int().check(z.gte(1));

/** Which of the session's steps make a flow. */
export const flowRequestShape = {
  name: help(z._default(z.string().check(z.minLength(1), z.maxLength(200)), 'Recorded commands'), "The flow's name."),
  from: help(
    z.optional(stepNumber()),
    'The first step, as listSteps numbers it. Unset: since the browser opened or startRecording.',
  ),
  to: help(z.optional(stepNumber()), 'The last step.'),
  skip: help(z.optional(z.array(stepNumber())), 'Steps to leave out, such as a detour.'),
  tags: z.optional(z.array(z.string())),
};
