import { onDatabaseWiped } from '../../sdk/store/database.js';
import { noteFlows, putBack, takeCopy, type StoreCopy } from '../../sdk/store/wipe-recovery.js';
import { onStoreChange } from '../../sdk/store/changes.js';
import type { AppState } from './app-state.js';

/** The app under test shares our origin and can delete our database. This keeps the flows in memory meanwhile. */
export class Rescue {
  /** `restored`: deleted while this tab held a copy. `lost`: deleted at some other time. */
  wiped: 'restored' | 'lost' | undefined;
  /** Resolves once a copy that is being put back is in place. */
  settled: Promise<unknown> = Promise.resolve();
  #copy: Promise<StoreCopy | undefined> | undefined;

  constructor(
    private readonly app: AppState,
    private readonly onWipe: () => void,
  ) {}

  start(signal: AbortSignal): void {
    const stops = [
      onDatabaseWiped(() => {
        this.settled = this.app.notices.attempt(() => this.#restore());
      }),
      onStoreChange((topic) => {
        if (topic === 'flows') void noteFlows().catch(() => undefined);
        if (this.#copy && topic !== 'runs') this.hold();
      }),
    ];
    signal.addEventListener('abort', () => stops.forEach((stop) => stop()));
    noteFlows().then(
      ({ lost }) => lost && this.#report('lost'),
      () => undefined,
    );
  }

  /** From now on, keeps a copy. Called before the app is opened. */
  hold(): void {
    const earlier = this.#copy ?? Promise.resolve(undefined);
    this.#copy = Promise.all([earlier, this.settled]).then(([copy]) => takeCopy(copy).catch(() => copy));
  }

  dismiss(): void {
    this.#report(undefined);
  }

  async #restore(): Promise<void> {
    this.onWipe();
    const copy = await this.#copy;
    if (copy) await putBack(copy);
    this.#report(copy ? 'restored' : 'lost');
  }

  #report(wiped: Rescue['wiped']): void {
    this.wiped = wiped;
    this.app.changed.notify();
  }
}
