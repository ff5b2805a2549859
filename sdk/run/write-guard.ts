import type { Call } from '../outcome/calls.js';
import { callsOf } from '../observe/traffic.js';
import type { HeldRequest, RequestHook } from '../stage/interceptor.js';
import type { Stage } from '../stage/stage.js';

const POLL_MS = 15;

/** Holds each write while a heal is unconfirmed, and drops one that `judge` gives a reason against. */
export class WriteGuard {
  /** Once one is dropped, so are all: the app may try again. */
  reason: string | undefined;
  readonly #stage: Stage;
  readonly #appUrl: string;
  readonly #judge: (call: Call) => string | undefined;
  #isArmed = false;
  #polling: Promise<void> | undefined;

  constructor(stage: Stage, appUrl: string, judge: (call: Call) => string | undefined) {
    this.#stage = stage;
    this.#appUrl = appUrl;
    this.#judge = judge;
  }

  #lets({ resourceType, body, ...request }: HeldRequest): boolean {
    const writes = callsOf({ request, resourceType }, body, this.#appUrl).filter(({ role }) => role !== 'read');
    for (const call of writes) this.reason ??= this.#judge(call);
    return !writes.length || !this.reason;
  }

  readonly #hook: RequestHook = (request) => (request.method === 'GET' || this.#lets(request) ? undefined : 'drop');

  async #pollSockets(): Promise<void> {
    const stage = this.#stage;
    for (; this.#isArmed; await stage.sleep(POLL_MS)) {
      const held = await stage.call('heldMessages');
      const passes = held.map(({ url, text }) =>
        this.#lets({ method: 'WS', url, resourceType: 'websocket', headers: {}, body: text }),
      );
      if (held.length) await stage.call('releaseMessages', passes);
    }
    if (!this.reason) await stage.call('endHoldingMessages');
  }

  /** Holding a socket's messages slows them, so that is only for a flow that writes through one. */
  async arm(withSockets: boolean): Promise<void> {
    this.#isArmed = true;
    await this.#stage.interceptor?.add(this.#hook);
    if (!withSockets) return;
    await this.#stage.call('holdMessages');
    this.#polling ??= this.#pollSockets()
      .catch(() => undefined)
      .finally(() => (this.#polling = undefined));
  }

  async disarm(): Promise<void> {
    if (!this.#isArmed) return;
    this.#isArmed = false;
    await this.#polling;
    if (!this.reason) await this.#stage.interceptor?.remove(this.#hook).catch(() => undefined);
  }
}
