// Playwright's locators behind a proxy, which notes how each was made and lets the session plan its actions.
import type { Locator } from '@playwright/test';
import { chainOf, MAKERS, methodOf, pageOf, plainOf, track, type Chain, type Link } from './chain.js';
import { defaultTimeoutOf } from './page-settings.js';
import { plannedCall, timeoutIn, whenReady, withTimeout, type Ready } from './planned-call.js';
import { ACTIONS, actionPurpose } from './purposes.js';
import { Session, type Plan } from './session.js';

type Method = (...args: unknown[]) => unknown;

/** A link for the call of `callee` that is running. */
export function linkFor(callee: Method, method: string, args: unknown[]): Link {
  const origin = {};
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 1;
  Error.captureStackTrace(origin, callee);
  Error.stackTraceLimit = stackTraceLimit;
  return { method, args, origin };
}

/** A method such as `getByRole`, whose result is tracked as the next link of the chain. */
export function maker(owner: object, original: Method, method: string, { root, links }: Chain): Method {
  return function make(...args) {
    const made = plainOf(original.apply(owner, args) as object);
    return tracked(made, { root, links: [...links, linkFor(make, method, args)] });
  };
}

const bound = (locator: Locator, method: string, args: unknown[]): Ready =>
  methodOf(locator, method).bind(locator, ...args);

/** `plain` makes the call as the test wrote it, with these arguments. */
export function act(
  chain: Chain,
  method: string,
  args: unknown[],
  plain: (args: unknown[]) => Ready,
): Promise<unknown> {
  const [session, purpose] = [Session.current, actionPurpose(method, args)];
  const healed = typeof purpose === 'string' && session?.standIn(chain, purpose);
  if (!session || typeof purpose !== 'object')
    return whenReady(Promise.resolve(healed ? bound(healed, method, args) : plain(args)));

  const timeout = (): number =>
    timeoutIn(args[purpose.options]) ?? defaultTimeoutOf(pageOf(chain.root)) ?? session.options.actionTimeout;
  const holdsOn = (locator: Locator): Promise<boolean> => locator.isVisible().catch(() => false);
  const request = {
    chain,
    method,
    purpose,
    timeout,
    typed: args[0],
    holdsOn: method === 'waitFor' ? holdsOn : undefined,
  };
  const drop = method === 'dragTo' ? chainOf(args[0]) : undefined;
  async function plans(): Promise<(Plan | undefined)[]> {
    const own = await session?.plan(request);
    return drop ? [own, await session?.plan({ ...request, chain: drop, method: 'dropOn' })] : [own];
  }
  return plannedCall({
    ...{ session, timeout, plans },
    bind([own, target], left) {
      const given = target?.healed ? args.with(0, target.healed) : args;
      const all = left ? withTimeout(given, purpose.options, left) : given;
      return own?.healed ? bound(own.healed, method, all) : plain(all);
    },
  });
}

function tracked(plain: object, chain: Chain): object {
  const proxy: object = new Proxy(plain, {
    get(target, name): unknown {
      const value: unknown = Reflect.get(target, name);
      if (typeof name !== 'string' || typeof value !== 'function') return value;
      if (MAKERS.has(name)) return maker(target, value as Method, name, chain);
      if (!ACTIONS.has(name) && !actionPurpose(name, [])) return value;
      // `all` makes its locators with `this.nth`, so they are tracked too.
      const owner = (name === 'all' ? proxy : target) as Locator;
      return (...args: unknown[]) => act(chain, name, args, (all) => (value as Method).bind(owner, ...all));
    },
  });
  track(proxy, plain, chain);
  return proxy;
}
