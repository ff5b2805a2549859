import { cleanUpReplays } from '../../sdk/run/app-data.js';
import { onStoreChange } from '../../sdk/store/changes.js';
import { setProject } from '../../sdk/store/projects.js';
import { assignEnvironments } from '../../sdk/store/results.js';
import { FlowEditor } from '../editor/flow-editor.js';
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
  /** The forms that hold an edit which is not saved yet. */
  readonly openForms = new Set<{ saveEdit(): Promise<void> }>();
  readonly #editors = new Map<string, FlowEditor>();
  readonly #lifetime = new AbortController();

  constructor(routing: Routing, route: string | undefined) {
    super();
    const { signal } = this.#lifetime;
    setProject(this.folder.served?.project);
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
    addEventListener('beforeunload', (event) => this.openForms.size && event.preventDefault(), { signal });
    addEventListener('hashchange', () => this.notices.clearProblems(), { signal });
    this.ready = this.#start(signal).catch((error: unknown) => this.notices.fail(storageFailure(error)));
  }

  /** One for each flow, so that Undo outlasts its screen. */
  editorOf(flowId: string): FlowEditor {
    const editor = this.#editors.get(flowId) ?? new FlowEditor(flowId, this.notices);
    this.#editors.set(flowId, editor);
    return editor;
  }

  /** Throws if one of them cannot be saved. It then stays open, with what was typed. */
  async saveOpenForms(): Promise<void> {
    for (const form of [...this.openForms]) await form.saveEdit();
  }

  dispose(): void {
    this.#lifetime.abort();
    this.runner.stop();
    this.agent.end();
    void this.slot.close();
  }

  async #start(signal: AbortSignal): Promise<void> {
    this.rescue.start(signal);
    await Promise.all([cleanUpReplays(), this.readSettings(), assignEnvironments()]);
    void this.notices.attempt(() => offerOldBackup(this.notices));
    void this.notices.attempt(async () => {
      await this.folder.start(signal);
      await emptyTrash(Date.now() - TRASH_DAYS * DAY);
    });
  }
}
