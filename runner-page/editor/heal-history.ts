import { html, nothing, type TemplateResult } from 'lit';
import { sureness } from '../../sdk/model/ai-messages.js';
import type { HealRecord } from '../../sdk/store/records.js';
import { healsRoute } from '../app/router.js';
import { ago, capitalised } from '../ui/format.js';
import { badge } from '../ui/status.js';

export const healStatus = ({ status }: HealRecord): TemplateResult =>
  badge(capitalised(status), status === 'waiting' ? 'healed' : status === 'rejected' ? 'failed' : 'passed');

/** The heals of one step, newest first. */
export function healHistory(heals: readonly HealRecord[]): unknown {
  if (!heals.length) return nothing;
  return html`<div class="history stack tight">
    <h3>Heal history</h3>
    <ul class="stack tight">
      ${heals.map((record) => {
        const { before, after } = record.heal;
        return html`<li class="row">
          ${healStatus(record)}
          <code class="grow clip">${before.selectors[0]?.value} → ${after.selectors[0]?.value}</code>
          <span class="small muted number">${sureness(record.heal)} · ${ago(record.at)}</span>
          ${record.status === 'waiting' ? html`<a href="#${healsRoute(record.environmentId)}">Review</a>` : nothing}
        </li>`;
      })}
    </ul>
  </div>`;
}
