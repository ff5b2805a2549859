import * as z from 'zod/mini';
import { help } from '../../commands/schemas.js';
import { defineTool } from '../tool.js';
import { flowRequestShape } from './flow-request.js';

export const listSteps = defineTool({
  name: 'listSteps',
  summary: 'List the actions and checks that have passed, as a saved flow would hold them.',
  access: 'read',
  worksDuringDialog: true,
  input: z.strictObject({
    from: help(z.optional(z.int().check(z.gte(1))), '1 lists those of earlier browsers and recordings too.'),
  }),
  run: async ({ from }, { live }) => ({ steps: live.history.list(from) }),
});

export const startRecording = defineTool({
  name: 'startRecording',
  summary: 'Begin the next flow here. Without this, it begins where the browser was opened.',
  access: 'read',
  input: z.strictObject({}),
  run: async (_, { live }) => live.history.startAnew(),
});

export const stopRecording = defineTool({
  name: 'stopRecording',
  summary: 'Return the steps so far as a flow, and begin the next one.',
  access: 'read',
  input: z.strictObject(flowRequestShape),

  async run(request, { live }) {
    const made = live.flow(request);
    live.history.startAnew();
    return made;
  },
});

export const close = defineTool({
  name: 'close',
  summary: 'Close the browser. The next command opens a new one. The steps so far can still be saved until then.',
  access: 'input',
  worksDuringDialog: true,
  input: z.strictObject({}),
  run: (_, { live }) => live.close(),
});
