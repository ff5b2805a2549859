import type { AppWindow } from '../../dom/composed.js';
import { patch } from '../../dom/patch.js';
import { HealError } from '../../model/problem.js';
import { isOwnKey } from '../../model/own-keys.js';
import { sleep } from '../../runtime/clock.js';

/** Names storage, or loads code that might. */
const MAY_STORE = /\b(caches|indexedDB|getDirectory|importScripts)\b|\bimport\s*[("'{*]|\bimport\s.*\bfrom\b/;
/** A worker gives no sign of having started. */
const START_MS = 200;

const container = (): ServiceWorkerContainer | undefined => (navigator as Partial<Navigator>).serviceWorker;
const scriptOf = ({ active, waiting, installing }: ServiceWorkerRegistration): string =>
  (active ?? waiting ?? installing)?.scriptURL ?? '';

/** Undefined if the server does not have it. */
async function sourceOf(url: string): Promise<string | undefined> {
  const response = await fetch(url, { cache: 'no-cache', signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  return response?.ok && /script/i.test(response.headers.get('content-type') ?? '') ? response.text() : undefined;
}

/** Looks like an installed worker to the app, and does nothing. */
function standIn(
  window: AppWindow,
  scriptURL: string,
  scope: string,
  remove: () => boolean,
): ServiceWorkerRegistration {
  const nothing = async (): Promise<void> => undefined;
  const active = Object.assign(new window.EventTarget(), {
    scriptURL,
    state: 'activated',
    postMessage: () => undefined,
  });
  const registration: object = Object.assign(new window.EventTarget(), {
    ...{ scope, active, installing: null, waiting: null },
    update: async () => registration,
    unregister: async () => remove(),
    showNotification: nothing,
    getNotifications: async () => [],
    pushManager: {
      getSubscription: async () => null,
      permissionState: async () => 'denied',
      subscribe: () => Promise.reject(new window.DOMException('A replay gets no push messages.', 'NotAllowedError')),
    },
  });
  return registration as ServiceWorkerRegistration;
}

/**
 * A service worker cannot be given other storage than the user's, and would answer from the user's caches. So a replay
 * goes round those that use storage, and installs none. The others, such as those that mock an API, run as usual.
 */
export class ServiceWorkers {
  /** The user's registrations that the replay must go round. */
  #bypassed: ServiceWorkerRegistration[] = [];
  #usersScopes = new Set<string>();
  /** What the app has registered in this replay, by scope. */
  readonly #registered = new Map<string, { url: string; real?: ServiceWorkerRegistration }>();
  readonly #onSkipped: (url: string) => void;
  #setAside: { url: string; scope: string; updateViaCache: ServiceWorkerUpdateViaCache; client?: Worker }[] = [];
  #ended = false;

  constructor(onSkipped: (url: string) => void) {
    this.#onSkipped = onSkipped;
  }

  async start(): Promise<void> {
    const all = (await container()?.getRegistrations()) ?? [];
    if (!all.length) return;
    // The installed version may be older than the server's.
    const hasCaches = !(await caches.keys()).every(isOwnKey);
    const mayStore = await Promise.all(
      all.map(async (one) => hasCaches || MAY_STORE.test((await sourceOf(scriptOf(one))) ?? 'caches')),
    );
    this.#bypassed = all.filter((_, index) => mayStore[index]);
    this.#usersScopes = new Set(all.map(({ scope }) => scope));
  }

  get areInTheWay(): boolean {
    return this.#bypassed.length > 0;
  }

  /** Whether one that was to be bypassed has loaded this page. */
  controls({ document, navigator }: AppWindow): boolean {
    const isInScope = this.#bypassed.some(({ scope }) => document.URL.startsWith(scope));
    return isInScope && !this.#ended && !!navigator.serviceWorker.controller;
  }

  /** For pages that cannot go round them: unregisters the user's workers until `end`. Their caches stay. */
  async setAside(): Promise<void> {
    const scopes = this.#bypassed.map(({ scope }) => scope);
    const present = ((await container()?.getRegistrations()) ?? []).filter(({ scope }) => scopes.includes(scope));
    for (const registration of present) {
      if (await registration.pushManager.getSubscription().catch(() => null)) {
        throw new HealError({
          code: 'capability-missing',
          what: "The app's service worker would answer in place of the server.",
          why: 'This page cannot bypass it, and unregistering it would end your push subscription.',
          next: 'Run this flow with `heal run`.',
        });
      }
    }
    for (const registration of present) {
      const { scope, updateViaCache } = registration;
      const url = scriptOf(registration);
      // Chromium revives a registration that still has a client, and does not install its worker again.
      const client = new Worker(url, { type: 'module' });
      client.onerror = (event) => event.preventDefault();
      await sourceOf(url).then(() => sleep(START_MS));
      this.#setAside.push({ url, scope, updateViaCache, client });
      await registration.unregister();
    }
  }

  install(window: AppWindow, forever: AbortSignal): void {
    if (!container()) return;
    // Chromium ties `navigator.serviceWorker` to the page that first reads it, which here may be the blank one.
    const { prototype } = window.ServiceWorkerContainer;
    const native = Object.getOwnPropertyDescriptors(prototype);
    const listReal = (): ReturnType<typeof prototype.getRegistrations> =>
      Reflect.apply(native.getRegistrations.value as () => never, window.navigator.serviceWorker, []);
    const realReady = (): unknown => native.ready.get?.call(window.navigator.serviceWorker);
    const isBypassed = (scope: string): boolean => this.#bypassed.some((one) => one.scope === scope);
    const standIns = new Map<string, ServiceWorkerRegistration>();
    const standInFor = (scope: string, url: string): ServiceWorkerRegistration => {
      const made = standIns.get(scope) ?? standIn(window, url, scope, () => this.#registered.delete(scope));
      standIns.set(scope, made);
      return made;
    };
    const list = async (): Promise<ServiceWorkerRegistration[]> => [
      ...[...this.#registered].flatMap(([scope, { url, real }]) => (real ? [] : standInFor(scope, url))),
      // A page in an embed may not ask.
      ...(await listReal().catch(() => [])).filter(({ scope }) => !isBypassed(scope)),
    ];
    const find = async (url: string | URL = ''): Promise<ServiceWorkerRegistration | undefined> =>
      (await list())
        .filter(({ scope }) => new URL(url, window.document.URL).href.startsWith(scope))
        .sort((a, b) => b.scope.length - a.scope.length)[0];

    let becomeReady: (registration: unknown) => void;
    const ready = new window.Promise((resolve) => (becomeReady = resolve));
    const checkReady = async (): Promise<void> => {
      const found = await find().catch(() => undefined);
      if (found) becomeReady(standIns.get(found.scope) === found ? found : realReady());
    };
    Object.defineProperty(prototype, 'ready', { get: () => (void checkReady(), ready), configurable: true });

    const register =
      (original: ServiceWorkerContainer['register']): typeof original =>
      async (script, options) => {
        const url = new URL(script, window.document.baseURI).href;
        const scope = options?.scope ? new URL(options.scope, window.document.baseURI).href : new URL('.', url).href;
        const source = await sourceOf(url);
        if (source === undefined)
          throw new window.TypeError(`Failed to register a ServiceWorker: ${url} is no script.`);
        const replacesUsers = this.#usersScopes.has(scope) && !(await list()).some((one) => scriptOf(one) === url);
        const runs = !this.#ended && !MAY_STORE.test(source) && !isBypassed(scope) && !replacesUsers;
        const real = runs ? await original.call(window.navigator.serviceWorker, script, options) : undefined;
        this.#registered.set(scope, { url, real });
        if (!real) this.#onSkipped(url);
        void checkReady();
        return real ?? standInFor(scope, url);
      };
    const spareUsers = (unregister: () => Promise<boolean>, scopes = this.#usersScopes): typeof unregister =>
      async function (this: ServiceWorkerRegistration) {
        return scopes.has(this.scope) || unregister.call(this);
      };
    patch(prototype, 'register', register, forever);
    patch(prototype, 'getRegistrations', () => list, forever);
    patch(prototype, 'getRegistration', () => find, forever);
    patch(window.ServiceWorkerRegistration.prototype, 'unregister', spareUsers, forever);
  }

  /** Leaves the registrations as they were. Each request goes out at once, since the page may be closing. */
  async end(): Promise<void> {
    if (this.#ended) return;
    this.#ended = true;
    const workers = container();
    const added = [...this.#registered].filter(([scope, { real }]) => real && !this.#usersScopes.has(scope));
    await Promise.allSettled([
      ...added.map(async ([scope]) =>
        (await workers?.getRegistrations())?.find((one) => one.scope === scope)?.unregister(),
      ),
      ...this.#setAside.map(async ({ url, client, ...options }) =>
        workers
          ?.register(url, options)
          .catch(() => workers.register(url, { ...options, type: 'module' }))
          .finally(() => client?.terminate()),
      ),
    ]);
  }
}
