import { prefixStorage, type StorageScope } from './prefix-storage.js';

export interface WorkerScope extends StorageScope {
  /** `heal-isolation-worker.js`, if it is on this origin. */
  loaderUrl: string | undefined;
  /** A function of a scope and the worker's own URL that prepares a worker. */
  source: string;
}

// Workers run these functions from their source text, so each must use nothing from outside itself.

/**
 * Starts each worker through a loader that isolates it first. The loader is a blob or, where the page's policy forbids
 * that, Heal's file. If neither starts, the worker runs as it is, and `onUnisolated` is told.
 */
export function wrapWorkers(
  global: typeof globalThis,
  scope: WorkerScope,
  sharedLoaders = new Map<string, string>(),
  onUnisolated?: (url: string) => void,
): void {
  const READY = 'heal:isolated';
  const { URL, Blob, Worker, SharedWorker } = global;
  if (!(Worker as unknown)) return;
  const blobUrl = (code: string): string => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  const absolute = (url: unknown): URL =>
    new URL(String(url), (global.document as Document | undefined)?.baseURI ?? global.location.href);

  // Apps revoke a worker's URL at once, and the loader reads it later.
  const inUse = new Set<string>();
  const revoke = URL.revokeObjectURL.bind(URL);
  URL.revokeObjectURL = (url) => (inUse.has(url) ? undefined : revoke(url));

  const real = {
    postMessage: Reflect.get(Worker.prototype, 'postMessage'),
    terminate: Reflect.get(Worker.prototype, 'terminate'),
  };
  const redirected = new WeakMap<Worker, Pick<Worker, 'postMessage' | 'terminate'>>();
  for (const name of ['postMessage', 'terminate'] as const) {
    Worker.prototype[name] = function (this: Worker, ...args: unknown[]) {
      Reflect.apply((redirected.get(this) ?? real)[name], this, args);
    };
  }

  function fileLoaderFor(url: string, options: WorkerOptions | undefined): string | undefined {
    const request = { prefix: scope.prefix, inherits: scope.inherits, url, type: options?.type };
    inUse.add(url);
    return scope.loaderUrl && `${scope.loaderUrl}#${encodeURIComponent(JSON.stringify(request))}`;
  }

  function blobLoaderFor(url: string, options: WorkerOptions | undefined): string {
    const prepare = `(${scope.source})(${JSON.stringify(scope)}, ${JSON.stringify(url)});`;
    inUse.add(url);
    return blobUrl(
      options?.type === 'module'
        ? `import "${blobUrl(prepare)}"; import ${JSON.stringify(url)};`
        : `${prepare} importScripts(${JSON.stringify(url)});`,
    );
  }

  function start(args: [unknown, WorkerOptions?], target: unknown): Worker {
    const [given, options] = args;
    const { href: url, origin } = absolute(given);
    const create = (from: unknown): Worker =>
      Reflect.construct(Worker, [from, options], target as typeof Worker) as Worker;
    if (origin !== global.origin) return create(given);
    const fallbacks = [fileLoaderFor(url, options), given].filter(Boolean);
    let worker: Worker;
    try {
      worker = create(blobLoaderFor(url, options));
    } catch {
      // Trusted Types allow only the app's own URL.
      onUnisolated?.(url);
      return create(given);
    }

    // The app keeps the first worker. A policy's refusal comes later, so messages wait until one has started.
    let running: Worker | undefined = worker;
    let waiting: [unknown, Transferable[]][] | undefined = [];
    const post = (message: unknown, transfer: Transferable[]): void =>
      void (running && real.postMessage.call(running, message, { transfer }));
    const flush = (): void => {
      for (const message of waiting ?? []) post(...message);
      waiting = undefined;
    };
    const listen = (candidate: Worker): void => {
      const onEvent = (event: Event): void => {
        if (!event.isTrusted) return;
        const failed = event.type === 'error' && waiting && running;
        if (failed || (event as MessageEvent).data === READY) event.stopImmediatePropagation();
        if (failed) {
          event.preventDefault();
          listen((running = Reflect.construct(Worker, [fallbacks.shift(), options]) as Worker));
          if (fallbacks.length) return;
          onUnisolated?.(url);
          flush();
        } else if ((event as MessageEvent).data === READY) flush();
        else if (candidate !== worker) worker.dispatchEvent(new (event.constructor as typeof Event)(event.type, event));
      };
      for (const type of ['message', 'messageerror', 'error']) candidate.addEventListener(type, onEvent, true);
    };
    listen(worker);
    redirected.set(worker, {
      postMessage(message: unknown, more?: Transferable[] | StructuredSerializeOptions) {
        const transfer = Array.isArray(more) ? more : (more?.transfer ?? []);
        if (waiting) waiting.push(global.structuredClone([message, transfer], { transfer }));
        else post(message, transfer);
      },
      terminate() {
        if (running) real.terminate.call(running);
        running = undefined;
      },
    });
    return worker;
  }

  global.Worker = new Proxy(Worker, { construct: (_, args, target) => start(args as [unknown], target) });
  if (!(SharedWorker as unknown)) return;
  global.SharedWorker = new Proxy(SharedWorker, {
    construct(type, args: [unknown, (string | WorkerOptions)?], target) {
      const { href: url, origin } = absolute(args[0]);
      if (origin !== global.origin) return Reflect.construct(type, args, target) as object;
      const options = typeof args[1] === 'string' ? { name: args[1] } : args[1];
      // Windows share a worker only if they name the same URL.
      const loader = sharedLoaders.get(url) ?? fileLoaderFor(url, options) ?? blobLoaderFor(url, options);
      sharedLoaders.set(url, loader);
      try {
        return Reflect.construct(type, [loader, options], target) as object;
      } catch {
        onUnisolated?.(url);
        return Reflect.construct(type, args, target) as object;
      }
    },
  });
}

/** Makes a worker that a loader started resolve URLs against its own script. */
export function relocate(global: typeof globalThis, url: string): void {
  const location = new URL(url);
  const resolve = (to: unknown): unknown =>
    typeof to === 'string' && URL.canParse(to, url) ? new URL(to, url).href : to;
  const wrap = (owner: object | undefined, name: string, isUrl: (index: number) => boolean): void => {
    const original = owner && (Reflect.get(owner, name) as (() => unknown) | undefined);
    if (!original) return;
    const fix = (args: unknown[]): unknown[] => args.map((arg, index) => (isUrl(index) ? resolve(arg) : arg));
    const handler: ProxyHandler<() => unknown> = {
      apply: (method, self, args): unknown => Reflect.apply(method, self, fix(args)),
      construct: (type, args, target) => Reflect.construct(type, fix(args), target) as object,
    };
    Reflect.set(owner, name, new Proxy(original, handler));
  };
  const first = (index: number): boolean => index === 0;
  Object.defineProperty(global, 'location', { value: location, configurable: true });
  wrap(global, 'importScripts', () => true);
  for (const name of ['fetch', 'Request', 'WebSocket', 'EventSource']) wrap(global, name, first);
  wrap(global.XMLHttpRequest.prototype, 'open', (index) => index === 1);
  if (!global.isSecureContext) return;
  for (const name of ['match', 'matchAll', 'add', 'put', 'delete', 'keys']) wrap(global.Cache.prototype, name, first);
  wrap(global.CacheStorage.prototype, 'match', first);
}

export function prepareWorker(
  parts: [typeof prefixStorage, typeof wrapWorkers, typeof relocate],
  scope: WorkerScope,
  url: string,
): void {
  const ended = new BroadcastChannel(scope.prefix.slice(0, -1));
  ended.onmessage = parts[0](globalThis, scope);
  parts[1](globalThis, scope);
  parts[2](globalThis, url);
}

export const WORKER_PARTS: Parameters<typeof prepareWorker>[0] = [prefixStorage, wrapWorkers, relocate];

export const workerSource = (): string =>
  `(scope, url) => { (${prepareWorker.toString()})([${WORKER_PARTS.join()}], scope, url); self.postMessage?.('heal:isolated') }`;

/** Has the replay's workers close their databases and files. */
export function closeInWorkers({ prefix }: StorageScope): void {
  const ended = new BroadcastChannel(prefix.slice(0, -1));
  ended.postMessage(null);
  ended.close();
}
