import * as z from 'zod/mini';
import { maskStored, noteWritten } from '../../stage/tools/stored-tokens.js';
import { help, text } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, optionalText } from './browser-command.js';

const area = help(z._default(z.enum(['local', 'session']), 'local'), 'localStorage or sessionStorage.');

export const getStorage = defineBrowserCommand({
  name: 'getStorage',
  summary: 'Read one item of localStorage or sessionStorage, or all of them. Tokens are masked.',
  access: 'read',
  input: z.strictObject({ area, key: optionalText('Without it, all items are returned.') }),
  describe: ({ area, key }) => `Read ${key === undefined ? '' : `${quote(key)} from `}${area} storage`,

  /** `{ value }`, which is null for a missing key, or `{ items }`. */
  async run(args, { stage }) {
    const read = await stage.call('readStorage', args);
    if ('value' in read) return { value: maskStored(read.value, args.key ?? '', stage) };
    const items = Object.entries(read.items).map(([key, value]) => [key, maskStored(value, key, stage)] as const);
    return { items: Object.fromEntries(items) };
  },
});

export const setStorage = defineBrowserCommand({
  name: 'setStorage',
  summary: 'Set an item of localStorage or sessionStorage.',
  access: 'input',
  input: z.strictObject({ area, key: text("The item's name."), value: text('Its text.') }),
  describe: ({ area, key }) => `Set ${quote(key)} in ${area} storage`,

  async run(args, { stage }) {
    await stage.call('writeStorage', args);
    noteWritten(stage, args.value);
    return { key: args.key };
  },
});

export const deleteStorage = defineBrowserCommand({
  name: 'deleteStorage',
  summary: 'Delete one item of localStorage or sessionStorage, or all of them.',
  access: 'input',
  input: z.strictObject({ area, key: optionalText('Without it, all items go.') }),
  describe: ({ area, key }) => `${key === undefined ? 'Clear' : `Delete ${quote(key)} from`} ${area} storage`,
  run: async (args, { stage }) => ({ deleted: await stage.call('deleteStorage', args) }),
});
