import { isOwnKey } from '../model/own-keys.js';
import { orFail } from './page-failure.js';

export interface Item {
  area: 'local' | 'session';
  key?: string | undefined;
}

const appKeys = (storage: Storage): string[] =>
  Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '').filter((key) => !isOwnKey(key));

function inStorage<T>(view: Window, { area, key }: Item, use: (storage: Storage) => T): Promise<T> {
  const next = 'Open a page of the app first, and check the key and the size of the value.';
  return orFail({ code: 'storage-failed', what: `Could not use ${area}Storage.`, next }, () => {
    if (view.location.protocol === 'about:') throw new Error('A blank page has none.');
    if (key && isOwnKey(key)) throw new Error(`"${key}" is one of Heal's own keys.`);
    return use(view[`${area}Storage`]);
  });
}

/** Heal shares the app's storage, and its own keys stay out of reach. */
export const storageFunctions = {
  readStorage: (
    view: Window,
    item: Item,
  ): Promise<{ value: string | null } | { items: Record<string, string | null> }> =>
    inStorage(view, item, (storage) =>
      item.key === undefined
        ? {
            items: Object.fromEntries(
              appKeys(storage)
                .sort()
                .map((key) => [key, storage.getItem(key)]),
            ),
          }
        : { value: storage.getItem(item.key) },
    ),

  writeStorage: (view: Window, item: Item & { key: string; value: string }): Promise<void> =>
    inStorage(view, item, (storage) => storage.setItem(item.key, item.value)),

  deleteStorage: (view: Window, item: Item): Promise<number> =>
    inStorage(view, item, (storage) => {
      const keys = appKeys(storage).filter((key) => key === (item.key ?? key));
      for (const key of keys) storage.removeItem(key);
      return keys.length;
    }),
};
