import { aiSettingsSchema, type AiSettings } from '../../sdk/model/ai-settings.js';
import { environmentIdOf, preferencesSchema, type Environment, type Preferences } from '../../sdk/model/preferences.js';
import { withProjectSettings, type ProjectSettings } from '../../sdk/model/project-settings.js';
import { readAiSettings, updateAiSettings } from '../../sdk/store/ai.js';
import { readPreferences, updatePreferences } from '../../sdk/store/preferences.js';
import { sameData } from '../../sdk/util/same-data.js';
import { Notices } from './notices.js';
import type { Router } from './router.js';
import { Signal } from './signal.js';
import { StageSlot } from './stage-slot.js';

/** From the Vite plugin or from `heal start`. */
function projectSettings(): ProjectSettings {
  const tag = document.querySelector<HTMLMetaElement>('meta[name=heal-settings]');
  return tag ? (JSON.parse(decodeURIComponent(tag.content)) as ProjectSettings) : {};
}

/** What the workbench's services share: the settings, the notices, the route and the stage. */
export abstract class AppState {
  readonly changed = new Signal();
  readonly notices = new Notices();
  readonly slot = new StageSlot(this.changed);
  abstract readonly router: Router;
  /** Resolves once the settings are read and the app's data is as the user left it. Never rejects. */
  abstract readonly ready: Promise<void>;
  preferences: Preferences = preferencesSchema.parse({});
  ai: AiSettings = aiSettingsSchema.parse({});

  get environment(): Environment | undefined {
    return this.preferences.environments.find(({ name }) => name === this.preferences.environment);
  }

  get environmentId(): string {
    return environmentIdOf(this.environment);
  }

  environmentWith(id: string): Environment | undefined {
    return this.preferences.environments.find((one) => environmentIdOf(one) === id);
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

  protected async readSettings(): Promise<void> {
    const [own, ai] = await Promise.all([readPreferences(), readAiSettings()]);
    [this.preferences, this.ai] = [withProjectSettings(own, projectSettings()), ai];
    this.changed.notify();
  }
}
