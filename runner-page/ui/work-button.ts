import { html, type TemplateResult } from 'lit';
import type { Workbench } from '../app/workbench.js';

/** A button that shows the user whatever goes wrong in its work. */
export const workButton = (app: Workbench, content: unknown, work: () => unknown, look = ''): TemplateResult =>
  html`<button class=${look} @click=${app.notices.act(work)}>${content}</button>`;
