import { css, html, type TemplateResult } from 'lit';
import { isAiPick } from '../../sdk/model/ai.js';
import { healSentence } from '../../sdk/model/heal-messages.js';
import type { HealRecord } from '../../sdk/store/records.js';
import { capitalised, foundBy, percent } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { factsOf } from './element-facts.js';
import './player.js';
import type { RunSource, Scene } from './run-source.js';

export const comparisonStyles = css`
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 16px;
  }
  .sides heal-player {
    height: clamp(150px, 100vh - 560px, 380px);
    overflow: hidden;
    border: 1px solid var(--heal-line);
    border-radius: var(--heal-radius);
  }
  .now {
    --marker: var(--heal-healed-fill);
  }
  .sides .facts {
    margin-top: 6px;
    font-size: 13px;
  }
  .sides mark {
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--heal-sunken);
    color: inherit;
    box-decoration-break: clone;
  }
  .now mark {
    background: var(--heal-healed-soft);
    color: var(--heal-healed);
  }
  .reasons {
    gap: 2px 16px;
    font-size: 13px;
  }
  .reasons li {
    gap: 4px;
  }
  .reasons .icon {
    color: var(--heal-muted);
  }
`;

function headline(heal: HealRecord['heal']): string {
  if (heal.reworded) return 'Its text has changed, so the step failed. Check that it still does the same';
  if (isAiPick(heal)) return 'A model picked this. Check that it is the same element';
  if (heal.opener) return 'Heal opened it first. An approval adds that click as a step';
  if (heal.tried) return 'Its looks were not enough. Heal tried it, and the recorded outcome followed';
  return `${percent(heal.confidence)} sure that it is the same element${heal.confirmed ? ', and confirmed by its outcome' : ''}`;
}

/** The element as it was and as it is, with what differs marked, and why Heal takes them for the same. */
export function healComparison(
  source: RunSource,
  { heal, runId }: HealRecord,
  earlier: Scene | undefined,
): TemplateResult {
  const [was, now] = [factsOf(heal.before), factsOf(heal.after)];
  const labels = Object.keys(was).filter((label) => was[label] || now[label]);
  const side = (title: string, facts: typeof was, scene: Scene | undefined): TemplateResult =>
    html`<div class="stack tight ${title.toLowerCase()}">
      <h3>${title}</h3>
      <heal-player closeUp label="${title}: ${heal.targetName}" .source=${source} .scene=${scene}></heal-player>
      <dl class="facts">
        ${labels.map(
          (label) =>
            html`<dt>${label}</dt>
              <dd class="clip" title=${facts[label] ?? ''}>
                ${was[label] === now[label] ? facts[label] : html`<mark>${facts[label] || 'none'}</mark>`}
              </dd>`,
        )}
      </dl>
    </div>`;
  return html`<div class="stack tight">
      <p>${capitalised(healSentence(heal))}.</p>
      <h3>
        ${headline(heal)}
        <span class="help">· Found by ${foundBy(heal.tier)}</span>
      </h3>
      <ul class="reasons row wrap">
        ${heal.evidence.map((reason) => html`<li class="row">${icon('dot')}${capitalised(reason)}</li>`)}
      </ul>
    </div>
    <div class="sides">
      ${side('Was', was, earlier)} ${side('Now', now, heal.picture && { ...heal.picture, ownerId: runId })}
    </div>`;
}
