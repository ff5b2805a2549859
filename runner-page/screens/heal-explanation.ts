import { html, nothing } from 'lit';
import type { Workbench } from '../app/workbench.js';
import { icon } from '../ui/icons.js';

/** Shown with heals until the user has dismissed it once. */
export function healExplanation(app: Workbench): unknown {
  if (app.preferences.healExplained) return nothing;
  const dismiss = (): Promise<void> => app.notices.attempt(() => app.prefer(() => ({ healExplained: true })));
  return html`<div class="note wrap tone accent">
    ${icon('info')}
    <p class="grow">
      <strong>What is a heal?</strong> An element had changed since you recorded it, and Heal recognised it by its
      words, role and place. The flow stays as it is until you approve. Where Heal is unsure, the step fails.
    </p>
    <button class="compact" @click=${dismiss}>Got it</button>
  </div>`;
}
