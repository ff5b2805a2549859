import { aiSettingsSchema, type AiSettings } from '../../sdk/model/ai-settings.js';
import { preferencesSchema, type Environment, type Preferences } from '../../sdk/model/preferences.js';
import { withProjectSettings, type ProjectSettings } from '../../sdk/model/project-settings.js';
import { cleanUpReplays } from '../../sdk/run/app-data.js';
import { readAiSettings, updateAiSettings } from '../../sdk/store/ai.js';
import { onStoreChange } from '../../sdk/store/changes.js';
import { readPreferences, updatePreferences } from '../../sdk/store/preferences.js';
import { DAY } from '../../sdk/store/retention.js';
import { emptyTrash, TRASH_DAYS } from '../../sdk/store/trash.js';
import { storageFailure } from '../../sdk/store/writing.js';
import { sameData } from '../../sdk/util/same-data.js';
import { AgentAttachment } from './agent-attachment.js';
import { AiSuggestions } from './ai-suggestions.js';
import { FolderLink } from './folder-link.js';
import { Notices } from './notices.js';
import { offerOldBackup } from './old-backup.js';
import { Rescue } from './rescue.js';
import { Router, type Routing } from './router.js';
import { Runner } from './runner.js';
import { Signal } from './signal.js';
import { StageSlot } from './stage-slot.js';

/** From the Vite plugin or from `heal start`. */
function projectSettings(): ProjectSettings {
  const tag = document.querySelector<HTMLMetaElement>('meta[name=heal-settings]');
  return tag ? (JSON.parse(decodeURIComponent(tag.content)) as ProjectSettings) : {};
}

/** What the screens share, for as long as the runner page is mounted. */
export class Workbench {
  readonly changed = new Signal();
  readonly notices = new Notices();
  readonly slot = new StageSlot(this.changed);
  readonly runner = new Runner(this);
  readonly rescue = new Rescue(this);
  readonly folder = new FolderLink(this);
  readonly agent = new AgentAttachment(this);
  readonly suggestions = new AiSuggestions(this);
  readonly router: Router;
  /** Resolves once the settings are read and the app's data is as the user left it. Never rejects. */
  readonly ready: Promise<void>;
  preferences: Preferences = preferencesSchema.parse({});
  ai: AiSettings = aiSettingsSchema.parse({});
  readonly #lifetime = new AbortController();

  constructor(routing: Routing, route: string | undefined) {
    const { signal } = this.#lifetime;
    this.router = new Router(routing, route, signal);
    this.agent.takeInvitation();
    this.router.changed.listen(() => {
      this.agent.takeInvitation();
      if (!this.slot.use && this.router.place.screen !== 'live') void this.notices.attempt(() => this.slot.close());
      this.changed.notify();
    });
    const stop = onStoreChange((topic) => {
      if (topic === 'settings') void this.notices.attempt(() => this.#readPreferences());
    });
    signal.addEventListener('abort', stop);
    addEventListener('pagehide', () => void this.runner.live?.log.flush(), { signal });
    this.ready = this.#start(signal).catch((error: unknown) => this.notices.fail(storageFailure(error)));
  }

  get environment(): Environment | undefined {
    return this.preferences.environments.find(({ name }) => name === this.preferences.environment);
  }

  get baseUrl(): string {
    return this.environment?.baseUrl || location.origin;
  }

  async prefer(change: (now: Preferences) => Partial<Preferences>): Promise<void> {
    const wanted = { ...this.preferences, ...change(this.preferences) };
    if (!sameData(withProjectSettings(wanted, projectSettings()), wanted))
      this.notices.say('heal.config.json sets this. Change it there, and reload this page.');
    this.preferences = withProjectSettings(await updatePreferences(change), projectSettings());
    this.changed.notify();
  }

  async setAi(change: Partial<AiSettings>): Promise<void> {
    this.ai = await updateAiSettings(change);
    this.changed.notify();
  }

  dispose(): void {
    this.#lifetime.abort();
    this.runner.stop();
    this.agent.end();
    void this.slot.close();
  }

  async #start(signal: AbortSignal): Promise<void> {
    this.rescue.start(signal);
    await Promise.all([cleanUpReplays(), this.#readPreferences()]);
    void this.notices.attempt(() => offerOldBackup(this.notices));
    void this.notices.attempt(async () => {
      await this.folder.start(signal);
      await emptyTrash(Date.now() - TRASH_DAYS * DAY);
    });
  }

  async #readPreferences(): Promise<void> {
    const [own, ai] = await Promise.all([readPreferences(), readAiSettings()]);
    [this.preferences, this.ai] = [withProjectSettings(own, projectSettings()), ai];
    this.changed.notify();
  }
}
