import { css, html, type TemplateResult } from 'lit';
import { aiSettings } from '../settings/ai-settings.js';
import { environmentSettings } from '../settings/environments.js';
import { checkSettings, healingSettings, saver, timingSettings } from '../settings/run-settings.js';
import { settingRow } from '../settings/setting-row.js';
import { fileSettings, historySettings, readStorageState, trashSettings } from '../settings/storage-settings.js';
import { define } from '../ui/define.js';
import { Part, screenStyles } from '../ui/part.js';
import { segments } from '../ui/parts.js';
import { Query } from '../ui/query.js';

const THEMES = [
  ['system', 'System'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const;

const section = (title: string, rows: unknown): TemplateResult =>
  html`<section class="card">
    <div class="card-title"><h2>${title}</h2></div>
    ${rows}
  </section>`;

@define('heal-settings-screen')
export class SettingsScreen extends Part {
  static override styles = [
    screenStyles,
    css`
      .columns {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr));
        gap: 16px;
      }
      .columns > .stack {
        gap: 16px;
      }
      .setting {
        flex-wrap: wrap;
        gap: 6px 16px;
        padding: 10px 16px;
      }
      .setting > .grow {
        flex-basis: 180px;
      }
      .setting + .setting {
        border-top: 1px solid var(--heal-line);
      }
      .setting h3 {
        font-weight: 500;
      }
      .setting input[type='number'] {
        width: 88px;
      }
      .setting input.wide {
        width: 240px;
      }
      .setting textarea {
        width: 200px;
        font: 12px/1.5 var(--heal-mono);
      }
      .unit {
        width: 32px;
      }
    `,
  ];

  readonly #storage = new Query(this, ['flows', 'runs'], readStorageState);

  override render(): TemplateResult {
    const { app } = this;
    const theme = segments('Theme', THEMES, app.preferences.theme, (value) => saver(app)({ theme: value }));
    return html`<div class="heading">
        <h1>Settings</h1>
        <span class="help">Changes are saved at once, in this browser.</span>
      </div>
      <div class="columns">
        <div class="stack">
          ${section('Healing', healingSettings(app))} ${section('Timeouts and retries', timingSettings(app))}
          ${section('AI, as a last resort', aiSettings(app))} ${section('Environments', environmentSettings(app))}
          ${section('Look', settingRow('Theme', 'Of this page, not of the app.', theme))}
        </div>
        <div class="stack">
          ${section('Checks after each step', checkSettings(app))}
          ${this.#storage.render((state) => [
            section(
              'Files',
              fileSettings(app, state, () => this.#storage.reload()),
            ),
            section('History', historySettings(app, state)),
            section('Trash', trashSettings(app, state)),
          ])}
        </div>
      </div>`;
  }
}
