import * as z from 'zod/mini';
import { maskStored, noteWritten } from '../../stage/tools/stored-tokens.js';
import { flag, help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, limit, named } from './browser-command.js';

const database = named("The IndexedDB database's name.");
const store = named("The object store's name.");
const key = () => z.optional(z.union([z.string(), z.number()]));

const storeSchema = z.strictObject({
  name: z.string(),
  keyPath: z.optional(z.string()),
  autoIncrement: z.optional(z.boolean()),
});

export const createDatabase = defineBrowserCommand({
  name: 'createDatabase',
  summary: 'Create an IndexedDB database, or add object stores to one.',
  access: 'input',
  input: z.strictObject({
    database,
    version: help(z.optional(z.int().check(z.gte(1))), 'By default 1, or the next one if stores are added.'),
    stores: help(z.optional(z.array(storeSchema)), 'Each as { name, keyPath?, autoIncrement? }.'),
  }),
  describe: ({ database }) => `Create the database ${quote(database)}`,

  /** `{ name, version, stores }`. */
  run: (args, { stage }) => stage.call('createDatabase', args),
});

export const addRecord = defineBrowserCommand({
  name: 'addRecord',
  summary: 'Put a record into an IndexedDB store. It replaces one with the same key.',
  access: 'input',
  input: z.strictObject({
    database,
    store,
    value: help(z.nonoptional(z.json()), 'The record.'),
    key: help(key(), 'For a store that neither takes keys from its records nor generates them.'),
    createStore: flag("Create the store if it is missing, which raises the database's version."),
  }),
  describe: ({ database, store }) => `Add a record to ${quote(store)} in ${quote(database)}`,

  async run(args, { stage }) {
    noteWritten(stage, args.value);
    return { key: await stage.call('addRecord', args) };
  },
});

export const getRecords = defineBrowserCommand({
  name: 'getRecords',
  summary: 'Read the records of an IndexedDB store, or the one with a key. Tokens are masked.',
  access: 'read',
  input: z.strictObject({ database, store, key: help(key(), 'Only this record.'), limit: limit(100, 'records') }),
  describe: ({ database, store }) => `Read ${quote(store)} in ${quote(database)}`,

  /** `{ records: [{ key, value }], total }`. */
  async run(args, { stage }) {
    const { records, total } = await stage.call('readRecords', args);
    return { records: records.map(({ key, value }) => ({ key, value: maskStored(value, String(key), stage) })), total };
  },
});

export const listDatabases = defineBrowserCommand({
  name: 'listDatabases',
  summary: "List the page's IndexedDB databases, with their versions and stores.",
  access: 'read',
  input: z.strictObject({}),
  describe: () => 'List the databases',
  run: async (_, { stage }) => ({ databases: await stage.call('listDatabases') }),
});

export const deleteDatabase = defineBrowserCommand({
  name: 'deleteDatabase',
  summary: "Delete an IndexedDB database. Heal's own is refused.",
  access: 'input',
  input: z.strictObject({ database }),
  describe: ({ database }) => `Delete the database ${quote(database)}`,
  run: async ({ database }, { stage }) => ({ deleted: await stage.call('deleteDatabase', database) }),
});
