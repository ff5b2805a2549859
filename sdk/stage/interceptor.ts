// The one place where a stage lets Heal decide on a request before it leaves the browser.
import type { HeaderMap } from '../observe/log-entries.js';

export interface HeldRequest {
  method: string;
  url: string;
  /** In Playwright's words: `document`, `fetch`, `xhr` and so on. */
  resourceType: string;
  headers: HeaderMap;
  /** Unset where it cannot be read as text. */
  body: string | undefined;
}

export interface Mock {
  status: number;
  headers: HeaderMap;
  body: string;
}

/** `fail` gives the app a network error. `drop` tells it nothing where it can, so that it does not try again. */
export type Decision = 'fail' | 'drop' | { mock: Mock } | { headers: HeaderMap };

/** Undefined leaves the request to the next hook. A form and a synchronous XMLHttpRequest cannot wait, so neither may a hook. */
export type RequestHook = (request: HeldRequest) => Decision | undefined;

export class Interceptor {
  #hooks: RequestHook[] = [];
  readonly #onChange: () => Promise<void> | void;

  /** Holding requests costs time and turns the HTTP cache off, so a stage does it only while there are hooks. */
  constructor(onChange: () => Promise<void> | void = () => undefined) {
    this.#onChange = onChange;
  }

  get isArmed(): boolean {
    return this.#hooks.length > 0;
  }

  /** The newest hook is asked first. */
  async add(hook: RequestHook): Promise<void> {
    if (this.#hooks.includes(hook)) return;
    this.#hooks = [hook, ...this.#hooks];
    await this.#onChange();
  }

  async remove(hook: RequestHook): Promise<void> {
    this.#hooks = this.#hooks.filter((other) => other !== hook);
    await this.#onChange();
  }

  decide(request: HeldRequest): Decision | undefined {
    for (const hook of this.#hooks) {
      const decision = hook(request);
      if (decision) return decision;
    }
    return undefined;
  }
}
