import { css, html, svg, type TemplateResult } from 'lit';
import type { DayTotals } from '../../sdk/store/records.js';

const KINDS = ['passed', 'healed', 'failed'] as const;

export const trendStyles = css`
  .trend {
    display: block;
    width: 100%;
    height: 132px;
    overflow: visible;
  }
  .trend text {
    fill: var(--heal-muted);
    font-size: 11px;
  }
  .trend line {
    stroke: var(--heal-line);
  }
  .fill-passed {
    fill: var(--heal-passed-fill);
  }
  .fill-healed {
    fill: var(--heal-healed-fill);
  }
  .fill-failed {
    fill: var(--heal-failed-fill);
  }
`;

export const trendLegend = (): TemplateResult =>
  html`<div class="row small muted">
    ${KINDS.map(
      (kind) =>
        html`<svg width="8" height="8" aria-hidden="true">
            <rect class="fill-${kind}" width="8" height="8" rx="2"></rect></svg
          >${kind}`,
    )}
  </div>`;

/** Runs per day, as stacked bars. */
export function trendChart(days: readonly (DayTotals & { date: Date })[]): TemplateResult {
  const [top, bottom] = [16, 112];
  const totalOf = (day: DayTotals): number => day.passed + day.healed + day.failed;
  const scale = (bottom - top) / Math.max(1, ...days.map(totalOf));
  const slot = 100 / days.length;
  const dates = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
  const summary = (day: (typeof days)[number]): string =>
    `${dates.format(day.date)}: ${KINDS.map((kind) => `${day[kind]} ${kind}`).join(', ')}`;

  const bars = days.map((day, index) => {
    let y = bottom;
    const pieces = KINDS.filter((kind) => day[kind]).map((kind) => {
      const height = Math.max(3, day[kind] * scale);
      y -= height;
      return svg`<rect class="fill-${kind}" x="${(index + 0.2) * slot}%" width="${0.6 * slot}%" y=${y} height=${height - 1} rx="2"></rect>`;
    });
    const middle = `${(index + 0.5) * slot}%`;
    const label = index === days.length - 1 ? 'Today' : index % 2 ? dates.format(day.date) : '';
    return svg`<g><title>${summary(day)}</title>${pieces}
      <text x=${middle} y=${y - 4} text-anchor="middle">${totalOf(day) || ''}</text>
      <text x=${middle} y=${bottom + 17} text-anchor="middle">${label}</text></g>`;
  });
  return html`<svg class="trend" role="img" aria-label="Runs per day. ${days.filter(totalOf).map(summary).join('. ')}">
    <line x1="0" x2="100%" y1=${bottom} y2=${bottom}></line>
    ${bars}
  </svg>`;
}
