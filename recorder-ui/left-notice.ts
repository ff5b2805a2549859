import { html } from 'lit';
import { Overlay } from './overlay.js';
import { panelStyles } from './panel.styles.js';

/** A notice in another window that outlasts this page. No script is left to dismiss it, so presses pass through it. */
export function leaveNotice(page: Document, text: string): void {
  new Overlay(page, panelStyles, new AbortController().signal, { followsDialogs: false }).show(
    html`<section class="panel notice warning left" role="alert"><p>${text}</p></section>`,
  );
}
