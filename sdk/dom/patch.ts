// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the only type that every method fits
type Method = (...args: any[]) => unknown;

/**
 * Replaces a method or a class until `signal` aborts. If the app has wrapped or kept ours by then, ours stays where it is and
 * only passes calls on.
 */
export function patch<Owner extends object, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  wrap: (original: Owner[Key]) => Owner[Key] & ThisType<Owner>,
  signal: AbortSignal,
): void {
  const original = owner[key];
  if (typeof original !== 'function' || signal.aborted) return;
  const wasOwn = Object.hasOwn(owner, key);
  const replacement = wrap(original) as Method;
  const patched = new Proxy(original as Method, {
    apply: (method, self, args): unknown => Reflect.apply(signal.aborted ? method : replacement, self, args),
    construct: (type, args, subclass) =>
      Reflect.construct(signal.aborted ? type : replacement, args, subclass) as object,
  });
  if (!Reflect.set(owner, key, patched)) return;
  signal.addEventListener('abort', () => {
    try {
      if (owner[key] !== patched) return;
      if (wasOwn) owner[key] = original;
      else Reflect.deleteProperty(owner, key);
    } catch {
      // The window has moved on to another origin, and the patch went with its old page.
    }
  });
}

/** Listens before the app can: in the capture phase. */
export function onCapture<Name extends keyof WindowEventMap>(
  target: EventTarget,
  names: Name | readonly Name[],
  listener: (event: WindowEventMap[Name]) => void,
  signal: AbortSignal,
): void {
  for (const name of [names].flat()) {
    target.addEventListener(name, listener as EventListener, { capture: true, passive: false, signal });
  }
}

/**
 * Runs `listener` when the app has had its say and before the browser acts, also where the app stops the event on its
 * way. Call it from a capturing listener on the window.
 */
export function afterHandlers(event: Event, listener: () => void): void {
  const done = new AbortController();
  for (const node of event.composedPath()) {
    const check = (seen: Event): void => {
      if (seen !== event || (!event.cancelBubble && node !== event.composedPath().at(-1))) return;
      done.abort();
      listener();
    };
    node.addEventListener(event.type, check, { signal: done.signal });
  }
  setTimeout(() => done.abort());
}

/**
 * Makes an observer's callback belong to the app's window. Chromium wraps a node for the window of the first callback
 * that touches it, so with ours the app's own elements would fail its `instanceof HTMLElement`.
 */
export const ownedBy = <Args extends unknown[]>(
  window: typeof globalThis,
  callback: (...args: Args) => void,
): typeof callback => window.Function.prototype.call.bind(callback, null);
