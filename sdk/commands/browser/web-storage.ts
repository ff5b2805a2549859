import * as z from 'zod/mini';
import { help, text } from '../schemas.js';
import { quote } from '../wording.js';
import { defineBrowserCommand, optionalText } from './browser-command.js';

const area = help(z._default(z.enum(['local', 'session']), 'local'), 'localStorage or sessionStorage.');

export const getStorage = defineBrowserCommand({
  name: 'getStorage',
  summary: 'Read one item of localStorage or sessionStorage, or all of them.',
  effect: 'read',
  input: z.strictObject({ area, key: optionalText('Without it, all items are returned.') }),
  describe: ({ area, key }) => `Read ${key === undefined ? '' : `${quote(key)} from `}${area} storage`,

  /** `{ value }`, which is null for a missing key, or `{ items }`. */
  run: (args, { stage }) => stage.call('readStorage', args),
});

export const setStorage = defineBrowserCommand({
  name: 'setStorage',
  summary: 'Set an item of localStorage or sessionStorage.',
  effect: 'input',
  input: z.strictObject({ area, key: text("The item's name."), value: text('Its text.') }),
  describe: ({ area, key }) => `Set ${quote(key)} in ${area} storage`,

  async run(args, { stage }) {
    await stage.call('writeStorage', args);
    return { key: args.key };
  },
});

export const deleteStorage = defineBrowserCommand({
  name: 'deleteStorage',
  summary: 'Delete one item of localStorage or sessionStorage, or all of them.',
  effect: 'input',
  input: z.strictObject({ area, key: optionalText('Without it, all items go.') }),
  describe: ({ area, key }) => `${key === undefined ? 'Clear' : `Delete ${quote(key)} from`} ${area} storage`,
  run: async (args, { stage }) => ({ deleted: await stage.call('deleteStorage', args) }),
});
