import { create, Overlay } from './overlay.js';
import { panelStyles } from './panel.styles.js';

/** A notice in another window that outlasts this page. No script is left to dismiss it, so presses pass through it. */
export function leaveNotice(page: Document, text: string): void {
  new Overlay(page, panelStyles, new AbortController().signal, { followsDialogs: false }).root.append(
    create('section', { className: 'panel notice warning left', role: 'alert' }, create('p', {}, text)),
  );
}
