import { create, Overlay, shield } from './overlay.js';
import { panelStyles } from './panel.styles.js';

export interface LauncherActions {
  record(): void;
  openRunner(): void;
}

/** The small control that the script tag shows while nothing is being recorded. */
export function showLauncher(actions: LauncherActions, signal: AbortSignal): void {
  shield(window, signal);
  new Overlay(document, panelStyles, signal, { followsDialogs: false }).root.append(
    create(
      'div',
      { className: 'panel actions', role: 'group', ariaLabel: 'Heal' },
      create('button', { onclick: () => actions.record() }, create('span', { className: 'dot' }), ' Record'),
      create('button', { className: 'quiet', onclick: () => actions.openRunner() }, 'Flows'),
    ),
  );
}
