import type { StorageBuckets } from '../../store/storage-buckets.js';

export interface StorageScope {
  /** Starts the name of every database, cache, lock and channel of one replay. */
  prefix: string;
  /** The user's files and caches are copied when the app first asks for them. */
  inherits: boolean;
}

/**
 * Gives a window or a worker its own IndexedDB, Cache Storage, OPFS, locks and channels. Returns a function that closes
 * what it holds open. It must use nothing from outside itself: workers run it from its source text.
 */
export function prefixStorage(global: typeof globalThis, { prefix, inherits }: StorageScope): () => void {
  type Method = (...args: unknown[]) => unknown;
  const { caches, navigator } = global;
  const { storageBuckets: buckets } = navigator as { storageBuckets?: StorageBuckets };
  const held: { close(): void }[] = [];
  const prefixed = (name: unknown): string => prefix + String(name);
  const bare = (name: string): string => (name.startsWith(prefix) ? name.slice(prefix.length) : name);
  const ours = (names: string[]): string[] => names.filter((name) => name.startsWith(prefix)).map(bare);
  const oursOf = <Item extends { name?: string }>(items: Item[] = []): Item[] =>
    items.flatMap((item) => (item.name?.startsWith(prefix) ? { ...item, name: bare(item.name) } : []));
  const isUsers = (name: string): boolean => !/^heal[-:]/.test(name);
  const prototypeOf = (type: string): Record<string, Method> | undefined =>
    (Reflect.get(global, type) as { prototype: Record<string, Method> } | undefined)?.prototype;

  function wrap<Result>(
    type: string,
    name: string,
    call: (original: (...args: unknown[]) => Result, ...args: never[]) => unknown,
  ): void {
    const prototype = prototypeOf(type);
    if (!prototype?.[name]) return;
    prototype[name] = new Proxy(prototype[name], {
      apply: (method, self, args) => call(method.bind(self) as () => Result, ...(args as never[])),
    });
  }
  const withPrefix = (original: Method, name: unknown, ...rest: unknown[]): unknown =>
    original(prefixed(name), ...rest);

  for (const type of ['IDBDatabase', 'BroadcastChannel', 'Lock', 'StorageBucket']) {
    const prototype = prototypeOf(type);
    const real = prototype && Object.getOwnPropertyDescriptor(prototype, 'name');
    if (!real) continue;
    Object.defineProperty(prototype, 'name', {
      get(this: unknown) {
        return bare(real.get?.call(this) as string);
      },
    });
  }

  wrap<IDBOpenDBRequest>('IDBFactory', 'open', (open, name: unknown, version: unknown) => {
    const request = open(prefixed(name), version);
    request.addEventListener('success', () => held.push(request.result));
    return request;
  });
  wrap('IDBFactory', 'deleteDatabase', withPrefix);
  wrap<Promise<IDBDatabaseInfo[]>>('IDBFactory', 'databases', (list) => list().then(oursOf));
  global.BroadcastChannel = new Proxy(global.BroadcastChannel, {
    construct: (type, [name], target) => Reflect.construct(type, [prefixed(name)], target) as object,
  });

  // Plain-http pages have none of the rest.
  if (global.isSecureContext) {
    const lock = navigator.locks.request.bind(navigator.locks);
    const openBucket = buckets?.open.bind(buckets);
    const realRoot = navigator.storage.getDirectory.bind(navigator.storage);
    const real = { ...(prototypeOf('CacheStorage') as unknown as CacheStorage) };

    const copyFolder = async (
      from: FileSystemDirectoryHandle,
      to: FileSystemDirectoryHandle,
      wanted = isUsers,
    ): Promise<void> => {
      for await (const [name, entry] of from) {
        if (!wanted(name)) continue;
        if (entry.kind === 'directory')
          await copyFolder(entry, await to.getDirectoryHandle(name, { create: true }), () => true);
        else {
          const copy = await (await to.getFileHandle(name, { create: true })).createWritable();
          await copy.write(await entry.getFile());
          await copy.close();
        }
      }
    };
    const copyCaches = async (to: CacheStorage): Promise<void> => {
      for (const name of (await real.keys.call(caches)).filter(isUsers)) {
        const [cache, copy] = [await real.open.call(caches, name), await real.open.call(to, prefixed(name))];
        const requests = await cache.keys();
        await Promise.all(requests.map((request) => cache.match(request).then((hit) => hit && copy.put(request, hit))));
      }
    };

    /** Whichever window or worker comes first makes the copy. An empty cache tells the others that it is done. */
    const inherit = async (what: string, marks: CacheStorage, copy: () => Promise<void>): Promise<void> => {
      if (!inherits) return;
      const mark = prefix.slice(0, -1) + what;
      await lock(mark, async () => {
        if (await real.has.call(marks, mark)) return;
        await copy();
        await real.open.call(marks, mark);
      });
    };
    let ownCaches: Promise<CacheStorage> | undefined;
    const openCaches = async (): Promise<CacheStorage> => {
      const own = (await openBucket?.(prefix.slice(0, -1)))?.caches ?? caches;
      await inherit('caches', own, () => copyCaches(own));
      return own;
    };
    const wrapCaches = (name: string, call: (own: CacheStorage, ...args: never[]) => unknown): void =>
      wrap('CacheStorage', name, (_, ...args) => (ownCaches ??= openCaches()).then((own) => call(own, ...args)));

    for (const method of ['open', 'has', 'delete'] as const)
      wrapCaches(method, (own, name: unknown) => Reflect.apply(real[method], own, [prefixed(name)]));
    wrapCaches('keys', (own) => real.keys.call(own).then(ours));
    wrapCaches('match', async (own, request: RequestInfo, options?: MultiCacheQueryOptions) => {
      for (const name of options?.cacheName === undefined ? ours(await real.keys.call(own)) : [options.cacheName]) {
        const hit = await real.match.call(own, request, { ...options, cacheName: prefixed(name) });
        if (hit) return hit;
      }
      return undefined;
    });

    wrap('StorageManager', 'getDirectory', async () => {
      const bucket = await openBucket?.(prefix.slice(0, -1));
      const own = await (bucket?.getDirectory() ?? (await realRoot()).getDirectoryHandle(prefix, { create: true }));
      await inherit('files', bucket?.caches ?? caches, async () => copyFolder(await realRoot(), own));
      return own;
    });
    wrap<Promise<{ close(): void }>>('FileSystemFileHandle', 'createSyncAccessHandle', (create, options: unknown) =>
      create(options).then((handle) => (held.push(handle), handle)),
    );

    wrap('LockManager', 'request', withPrefix);
    wrap<Promise<LockManagerSnapshot>>('LockManager', 'query', (query) =>
      query().then((all) => ({ held: oursOf(all.held), pending: oursOf(all.pending) })),
    );
    for (const method of ['open', 'delete']) wrap('StorageBucketManager', method, withPrefix);
    wrap<Promise<string[]>>('StorageBucketManager', 'keys', (keys) => keys().then(ours));
  }

  return () => held.splice(0).forEach((handle) => handle.close());
}
