import * as z from 'zod/mini';
import { HealError } from '../model/problem.js';
import { defineCommand } from './command.js';
import { text } from './schemas.js';

export const unsupported = defineCommand({
  name: 'unsupported',
  summary: 'Stands for something that could not be recorded or imported. It fails, so that no run passes without it.',
  access: 'read',
  flowOnly: true,
  recorder: { passive: false },
  input: z.strictObject({ what: text('What is missing.'), why: text('Why.'), next: text('What to do about it.') }),
  describe: ({ what }) => `Missing: ${what}`,
  run: (problem) => Promise.reject(new HealError({ code: 'not-recordable', ...problem })),
});
