import { html } from 'lit';
import { Overlay, shield } from './overlay.js';
import { panelStyles } from './panel.styles.js';

export interface LauncherActions {
  record(): void;
  openRunner(): void;
}

/** The small control that the script tag shows while nothing is being recorded. */
export function showLauncher(actions: LauncherActions, signal: AbortSignal): void {
  shield(window, signal);
  new Overlay(document, panelStyles, signal, { followsDialogs: false }).show(
    html`<div class="panel actions" role="group" aria-label="Heal">
      <button @click=${() => actions.record()}><span class="dot"></span> Record</button>
      <button class="quiet" @click=${() => actions.openRunner()}>Flows</button>
    </div>`,
  );
}
