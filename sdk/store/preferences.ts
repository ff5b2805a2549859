import { preferencesSchema, type Preferences } from '../model/preferences.js';
import { announce } from './changes.js';
import { database } from './database.js';
import { write } from './writing.js';

const KEY = 'preferences';

const parse = (stored: unknown): Preferences => preferencesSchema.safeParse(stored).data ?? preferencesSchema.parse({});

export async function readPreferences(): Promise<Preferences> {
  return parse(await (await database()).get('settings', KEY));
}

/** `change` sees what is stored now, so that a change from another tab to another entry stays. */
export async function updatePreferences(change: (now: Preferences) => Partial<Preferences>): Promise<Preferences> {
  const saved = await write(['settings'], async (writing) => {
    const now = parse(await writing.objectStore('settings').get(KEY));
    const next = preferencesSchema.parse({ ...now, ...change(now) });
    await writing.objectStore('settings').put(next, KEY);
    return next;
  });
  announce('settings');
  return saved;
}
