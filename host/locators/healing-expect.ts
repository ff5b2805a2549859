// Playwright's `expect`, with its assertions on a tracked locator planned by the session.
import type { Expect, Locator } from '@playwright/test';
import { chainOf, methodOf, plainOf, type Chain } from './chain.js';
import { plannedCall, timeoutIn, whenReady, withTimeout, type Ready } from './planned-call.js';
import { isLocatorMatcher, matcherPurpose } from './purposes.js';
import { Session } from './session.js';

interface Assertion {
  expect: Expect;
  locator: Locator;
  chain: Chain;
  /** The second argument of `expect`. */
  message: string | undefined;
  isNot: boolean;
}

/** For a look at a message that is about to go. */
const GLIMPSE_MS = 250;

/** Only a matcher is told the timeout that the config and `expect.configure` have set. */
function timeoutOf(expect: Expect): number {
  let timeout = 0;
  const asking = expect.extend({
    tellHealTheTimeout() {
      timeout = this.timeout;
      return { pass: true, message: () => '' };
    },
  });
  asking(undefined).tellHealTheTimeout();
  return timeout;
}

function bound({ expect, message, isNot }: Assertion, locator: Locator, name: string, args: unknown[]): Ready {
  const matchers = isNot ? expect(locator, message).not : expect(locator, message);
  return methodOf(matchers, name).bind(matchers, ...args);
}

function assert(assertion: Assertion, name: string, args: unknown[]): Promise<unknown> {
  const { expect, chain, locator, isNot } = assertion;
  const [session, purpose] = [Session.current, matcherPurpose(name, args, isNot)];
  if (!session || typeof purpose !== 'object') {
    const healed = typeof purpose === 'string' ? session?.standIn(chain, purpose) : undefined;
    return whenReady(Promise.resolve(bound(assertion, healed ?? locator, name, args)));
  }
  let known: number | undefined;
  const timeout = (): number => (known ??= timeoutIn(args[purpose.options]) ?? session.quietly(timeoutOf, expect));
  async function holdsOn(other: Locator): Promise<boolean> {
    const hard = { ...assertion, expect: expect.configure({ soft: false }) };
    const tried = bound(hard, other, name, withTimeout(args, (purpose as { options: number }).options, GLIMPSE_MS))();
    return Promise.resolve(tried).then(
      () => true,
      () => false,
    );
  }
  return plannedCall({
    ...{ session, timeout },
    plans: async () => [await session.plan({ chain, method: name, purpose, timeout, holdsOn })],
    bind: ([plan], left) =>
      bound(assertion, plan?.healed ?? locator, name, left ? withTimeout(args, purpose.options, left) : args),
  });
}

function matchersFor(plain: object, assertion: Assertion): object {
  return new Proxy(plain, {
    get(target, name): unknown {
      if (typeof name === 'string' && isLocatorMatcher(name))
        return (...args: unknown[]) => assert(assertion, name, args);
      const value: unknown = Reflect.get(target, name);
      return name === 'not' ? matchersFor(value as object, { ...assertion, isNot: !assertion.isNot }) : value;
    },
  });
}

export function healing<T extends object>(given: T): T {
  const expect = given as Expect;
  return new Proxy(given, {
    apply(_, __, [actual, message]: [object, string | undefined]): unknown {
      const [matchers, chain] = [expect(actual, message), chainOf(actual)];
      if (!chain) return matchers;
      return matchersFor(matchers, { expect, chain, message, locator: plainOf(actual as Locator), isNot: false });
    },
    get(target, name): unknown {
      if (name === 'soft') return healing(expect.configure({ soft: true }));
      const value: unknown = Reflect.get(target, name);
      if (name !== 'configure' && name !== 'extend') return value;
      return (...args: unknown[]) => healing(methodOf(target, name).apply(target, args) as object);
    },
  });
}
