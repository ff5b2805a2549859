import { html, type TemplateResult } from 'lit';
import type { Verdict } from '../../sdk/model/run-verdict.js';
import { capitalised } from './format.js';
import { icon, type IconName } from './icons.js';

export type Status = Verdict | 'skipped' | 'warned' | 'running' | 'paused' | 'waiting';

/** Each status has a shape of its own, so that none rests on colour alone. */
const ICONS: Record<Status, IconName> = {
  passed: 'check',
  healed: 'pulse',
  failed: 'cross',
  stopped: 'stop',
  unfinished: 'clock',
  skipped: 'dash',
  warned: 'warning',
  running: 'play',
  paused: 'pause',
  waiting: 'dot',
};

export const statusMark = (status: Status): TemplateResult =>
  html`<span class="mark tone ${status}" role="img" aria-label=${status}>${icon(ICONS[status])}</span>`;

export const statusBadge = (status: Status, label = capitalised(status)): TemplateResult =>
  html`<span class="badge tone ${status}">${icon(ICONS[status])}${label}</span>`;

export const badge = (label: string, tone: Status | 'accent' | '' = ''): TemplateResult =>
  html`<span class="badge tone ${tone}">${label}</span>`;
