import { cleanUpReplays } from '../../sdk/run/app-data.js';
import { onStoreChange } from '../../sdk/store/changes.js';
import { DAY } from '../../sdk/store/retention.js';
import { emptyTrash, TRASH_DAYS } from '../../sdk/store/trash.js';
import { storageFailure } from '../../sdk/store/writing.js';
import { AgentAttachment } from './agent-attachment.js';
import { AiSuggestions } from './ai-suggestions.js';
import { AppState } from './app-state.js';
import { FolderLink } from './folder-link.js';
import { offerOldBackup } from './old-backup.js';
import { Rescue } from './rescue.js';
import { Router, type Routing } from './router.js';
import { Runner } from './runner.js';

/** What the screens share, for as long as the runner page is mounted. */
export class Workbench extends AppState {
  readonly rescue = new Rescue(this, (): void => this.runner.live?.log.rewind());
  readonly suggestions = new AiSuggestions(this);
  readonly runner: Runner = new Runner(this, this.rescue, this.suggestions);
  readonly folder = new FolderLink(this, this.rescue);
  readonly agent = new AgentAttachment(this, this.rescue);
  readonly router: Router;
  readonly ready: Promise<void>;
  readonly #lifetime = new AbortController();

  constructor(routing: Routing, route: string | undefined) {
    super();
    const { signal } = this.#lifetime;
    this.router = new Router(routing, route, signal);
    this.agent.takeInvitation();
    this.router.changed.listen(() => {
      this.agent.takeInvitation();
      if (!this.slot.use && this.router.place.screen !== 'live') void this.notices.attempt(() => this.slot.close());
      this.changed.notify();
    });
    const stop = onStoreChange((topic) => {
      if (topic === 'settings') void this.notices.attempt(() => this.readSettings());
    });
    signal.addEventListener('abort', stop);
    addEventListener('pagehide', () => void this.runner.live?.log.flush(), { signal });
    this.ready = this.#start(signal).catch((error: unknown) => this.notices.fail(storageFailure(error)));
  }

  dispose(): void {
    this.#lifetime.abort();
    this.runner.stop();
    this.agent.end();
    void this.slot.close();
  }

  async #start(signal: AbortSignal): Promise<void> {
    this.rescue.start(signal);
    await Promise.all([cleanUpReplays(), this.readSettings()]);
    void this.notices.attempt(() => offerOldBackup(this.notices));
    void this.notices.attempt(async () => {
      await this.folder.start(signal);
      await emptyTrash(Date.now() - TRASH_DAYS * DAY);
    });
  }
}
