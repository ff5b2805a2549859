import { html, nothing } from 'lit';
import { isAiPick } from '../../sdk/model/ai.js';
import type { Heal } from '../../sdk/model/run.js';
import type { Workbench } from '../app/workbench.js';
import { icon } from '../ui/icons.js';

/** Shown with heals until the user has dismissed it once. It does not hold for a model's pick, nor for other text. */
export function healExplanation(app: Workbench, heals: readonly Heal[]): unknown {
  if (app.preferences.healExplained || heals.every((heal) => heal.reworded ?? isAiPick(heal))) return nothing;
  const dismiss = app.notices.act(() => app.prefer(() => ({ healExplained: true })));
  return html`<div class="note wrap tone accent">
    ${icon('info')}
    <p class="grow">
      <strong>What is a heal?</strong> An element had changed since you recorded it, and Heal recognised it by its text,
      role and position. The flow stays as it is until you approve. Where Heal is unsure, the step fails.
    </p>
    <button class="compact" @click=${dismiss}>Got it</button>
  </div>`;
}
