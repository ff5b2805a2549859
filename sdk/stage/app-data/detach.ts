import type { AppWindow } from '../../dom/composed.js';
import { documentOf } from '../../dom/frames.js';
import { patch } from '../../dom/patch.js';
import type { PageWatcher } from '../pages/watch-pages.js';
import { storageEntries } from './app-state.js';
import { cookiePairs } from './cookies.js';
import { isOwnKey } from './own-keys.js';

function storageInMemory(real: Storage): Storage {
  const items = new Map(storageEntries(real));
  const methods = {
    get length(): number {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown) => void items.set(String(key), String(value)),
    removeItem: (key: unknown) => void items.delete(String(key)),
    clear: () => items.clear(),
  };
  return new Proxy<Storage>(methods, {
    get: (_, key): unknown => (key in methods ? Reflect.get(methods, key) : items.get(String(key))),
    set: (_, key, value) => !!items.set(String(key), String(value)),
    has: (_, key) => key in methods || items.has(String(key)),
    deleteProperty: (_, key) => (items.delete(String(key)), true),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items.has(String(key))
        ? { value: items.get(String(key)), enumerable: true, configurable: true, writable: true }
        : undefined,
  });
}

function detachWebStorage(window: AppWindow): void {
  const copies = new Map<Storage, Storage>();
  for (const name of ['localStorage', 'sessionStorage'] as const) {
    const copy = storageInMemory(window[name]);
    copies.set(window[name], copy);
    Object.defineProperty(window, name, { value: copy, configurable: true });
  }
  // For references that the app took earlier.
  for (const method of ['key', 'getItem', 'setItem', 'removeItem', 'clear'] as const) {
    Reflect.set(window.Storage.prototype, method, function (this: Storage, ...args: unknown[]): unknown {
      return Reflect.apply((copies.get(this) ?? this)[method], undefined, args) as unknown;
    });
  }
  window.addEventListener('storage', (event) => event.stopImmediatePropagation(), true);
}

function detachCookies({ document, Document }: AppWindow): void {
  const jar = cookiePairs(document.cookie);
  Object.defineProperty(document, 'cookie', {
    configurable: true,
    get: () => [...jar].map((pair) => pair.join('=')).join('; '),
    set(line: string) {
      if (isOwnKey(line)) Reflect.set(Document.prototype, 'cookie', line, document);
      for (const [name, value] of cookiePairs(line.split(';', 1).join())) jar.set(name, value);
    },
  });
}

/**
 * After a replay the app stays on show while the user's own data is put back. This cuts it off from that data: it goes on
 * with a copy of its web storage and cookies, and its database connections are closed.
 */
export class StorageDetacher implements PageWatcher {
  readonly #windows = new Set<AppWindow>();
  readonly #connections: IDBDatabase[] = [];

  globals(window: AppWindow, signal: AbortSignal): void {
    this.#windows.add(window);
    const track =
      (open: IDBFactory['open']) =>
      (...args: Parameters<IDBFactory['open']>) => {
        const request = open.apply(window.indexedDB, args);
        request.addEventListener('success', () => this.#connections.push(request.result));
        return request;
      };
    patch(window.IDBFactory.prototype, 'open', track, signal);
  }

  detach(): void {
    for (const connection of this.#connections.splice(0)) connection.close();
    for (const window of this.#windows) {
      if (window.closed || !documentOf(window)) continue;
      detachWebStorage(window);
      detachCookies(window);
    }
    this.#windows.clear();
  }
}
