import { isAmong, originOf, secretRefused, type SecretGuard } from '../flow/secret-origins.js';
import type { SessionVariables } from './session-variables.js';

/** Where a session's secrets may go, and where they have gone. */
export class SessionOrigins {
  readonly #used = new Map<string, Set<string>>();
  /** The base URL, or else the first URL that was opened. */
  #home: string | undefined;

  constructor(
    private readonly variables: SessionVariables,
    private readonly allowed: readonly string[],
    baseUrl: string | undefined,
  ) {
    this.#home = baseUrl;
  }

  noteOpened(url: string): void {
    this.#home ??= originOf(url);
  }

  /** A secret that the user gave stays with the app. One that the agent spelled out itself is the agent's to place. */
  readonly guard: SecretGuard = (names, url) => {
    const origin = originOf(url);
    if (!origin) return;
    const given = names.find((name) => this.variables.isGiven(name));
    if (given && !isAmong(origin, [this.#home, ...this.allowed]))
      throw secretRefused(given, origin, `start Heal with --secret-origin ${origin}. Only the user can`);
    this.noteSent(names, url);
  };

  noteSent(names: readonly string[], url: string): void {
    const origin = originOf(url);
    if (origin) for (const name of names) this.#used.set(name, (this.#used.get(name) ?? new Set()).add(origin));
  }

  /** For a saved flow: by secret, the origins besides the app's that it went to. */
  usedBy(secrets: readonly string[], baseUrl: string | undefined): Record<string, string[]> {
    const others = (name: string): string[] =>
      [...(this.#used.get(name) ?? [])].filter((one) => !isAmong(one, [baseUrl]));
    return Object.fromEntries(secrets.flatMap((name) => (others(name).length ? [[name, others(name)]] : [])));
  }
}
