import type { AppWindow } from '../../dom/composed.js';
import { documentOf } from '../../dom/frames.js';

/** As in browsers. Some apps fill their storage to find its size. */
const MAX_CHARACTERS = 5 * 1024 * 1024;
const METHODS = ['key', 'getItem', 'setItem', 'removeItem', 'clear'] as const;

type Area = 'localStorage' | 'sessionStorage';
type Methods = Pick<Storage, (typeof METHODS)[number] | 'length'>;

/** A replay's localStorage or sessionStorage. All of its windows share it. */
export class MemoryStorage {
  readonly #area: Area;
  readonly #items: Map<string, string>;
  readonly #windows = new Map<AppWindow, Storage>();
  #characters: number;

  constructor(area: Area, items: Record<string, string>) {
    this.#area = area;
    this.#items = new Map(Object.entries(items));
    this.#characters = [...this.#items].flat().join('').length;
  }

  /** Each window but `writer` gets a `storage` event for a change. */
  methods(writer?: AppWindow): Methods {
    const items = this.#items;
    return {
      get length() {
        return items.size;
      },
      key: (index) => [...items.keys()][index] ?? null,
      getItem: (key: unknown) => items.get(String(key)) ?? null,
      setItem: (key: unknown, value: unknown) => this.#write(String(key), String(value), writer),
      removeItem: (key: unknown) => this.#write(String(key), null, writer),
      clear: () => {
        if (items.size) this.#announce({ key: null }, writer);
        items.clear();
        this.#characters = 0;
      },
    };
  }

  #write(key: string, newValue: string | null, writer: AppWindow | undefined): void {
    const oldValue = this.#items.get(key) ?? null;
    if (oldValue === newValue) return;
    const size = (value: string | null): number => (value === null ? 0 : key.length + value.length);
    const characters = this.#characters + size(newValue) - size(oldValue);
    if (characters > MAX_CHARACTERS)
      throw new (writer ?? window).DOMException('The quota has been exceeded.', 'QuotaExceededError');
    this.#characters = characters;
    if (newValue === null) this.#items.delete(key);
    else this.#items.set(key, newValue);
    this.#announce({ key, oldValue, newValue }, writer);
  }

  #announce(change: StorageEventInit, writer: AppWindow | undefined): void {
    const url = documentOf(writer)?.URL;
    for (const [reader, storage] of this.#windows) {
      if (reader.closed) this.#windows.delete(reader);
      else if (reader !== writer) {
        setTimeout(() => {
          if (reader.closed || !documentOf(reader) || this.#windows.get(reader) !== storage) return;
          const event = new reader.StorageEvent('storage', { ...change, url });
          reader.dispatchEvent(Object.defineProperty(event, 'storageArea', { value: storage }));
        });
      }
    }
  }

  /** The methods stay on `Storage.prototype`, where apps wrap them. */
  install(window: AppWindow): void {
    const { prototype } = window.Storage;
    const [items, methods] = [this.#items, this.methods(window)];
    const isItem = (key: string | symbol): key is string =>
      typeof key === 'string' && items.has(key) && !(key in prototype);
    const storage = new Proxy(Object.create(prototype) as Storage, {
      get: (target, key): unknown =>
        key === 'length' ? items.size : isItem(key) ? items.get(key) : Reflect.get(target, key),
      set: (target, key, value: string) =>
        typeof key === 'symbol' || (key in prototype && typeof value === 'function')
          ? Reflect.set(target, key, value)
          : (methods.setItem(key, value), true),
      has: (target, key) => isItem(key) || key in target,
      deleteProperty: (_, key) => (methods.removeItem(String(key)), true),
      ownKeys: () => [...items.keys()],
      getOwnPropertyDescriptor: (_, key) =>
        isItem(key) ? { value: items.get(key), enumerable: true, configurable: true, writable: true } : undefined,
    });
    for (const name of METHODS) {
      const apply: ProxyHandler<() => unknown>['apply'] = (method, self, args): unknown =>
        Reflect.apply(self === storage ? methods[name] : method, self, args);
      Reflect.set(prototype, name, new Proxy(Reflect.get(prototype, name) as () => unknown, { apply }));
    }
    Object.defineProperty(window, this.#area, { get: () => storage, configurable: true, enumerable: true });
    this.#windows.set(window, storage);
  }
}
