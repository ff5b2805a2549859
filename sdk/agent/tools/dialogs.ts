import * as z from 'zod/mini';
import { flag, help } from '../../commands/schemas.js';
import { mapStrings } from '../../secrets/redactor.js';
import { expand } from '../../model/variables.js';
import { defineTool } from '../tool.js';

export const handleDialog = defineTool({
  name: 'handleDialog',
  summary: 'Answer the alert, confirm or prompt that is open, or else the next one.',
  access: 'input',
  worksDuringDialog: true,
  input: z.strictObject({
    accept: help(z._default(z.boolean(), true), 'False is Cancel.'),
    promptText: help(z.optional(z.string()), 'What to enter in a prompt.'),
    always: flag('Answer all later ones like this too.'),
  }),

  async run({ accept, promptText, always }, { dialogs, live: { variables }, note }) {
    const text = promptText && expand(variables.template(promptText), variables.values);
    if (!dialogs.answer({ accept, ...(text !== undefined && { text }) }, always))
      note(
        `No dialog is open. ${always ? 'All that come' : 'The next one'} will be ${accept ? 'accepted' : 'dismissed'}.`,
      );
  },
});

export const getDialog = defineTool({
  name: 'getDialog',
  summary: 'Read the dialog that is open, or else the last one. Null if there has been none.',
  access: 'read',
  worksDuringDialog: true,
  input: z.strictObject({}),

  async run(_, { dialogs: { open, last }, live }) {
    const dialog = open ? { ...open, open: true } : last && { ...last, open: false };
    return mapStrings(dialog ?? null, live.variables.redactor.pageText);
  },
});
