import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Problem } from '../../sdk/model/problem.js';
import { copyOnClick } from './clipboard.js';
import { icon, type IconName } from './icons.js';

export const emptyState = (name: IconName, title: string, text: string, actions: unknown = nothing): TemplateResult =>
  html`<div class="card empty">
    ${icon(name)}
    <h2>${title}</h2>
    <p>${text}</p>
    <div class="row">${actions}</div>
  </div>`;

const MAX_NAMES = 8;

export const nameList = (names: readonly string[]): TemplateResult =>
  html`<ul>
    ${names.slice(0, MAX_NAMES).map((name) => html`<li><strong>${name || 'Untitled'}</strong></li>`)}
    ${names.length > MAX_NAMES ? html`<li class="muted">And ${names.length - MAX_NAMES} more</li>` : nothing}
  </ul>`;

export const skeleton = (): TemplateResult =>
  html`<div class="stack skeleton" role="status" aria-label="Loading" aria-busy="true">
    <div></div>
    <div></div>
    <div></div>
  </div>`;

export const note = (tone: string, name: IconName, content: unknown, actions: unknown = nothing): TemplateResult =>
  html`<div class="note single tone ${tone}">
    ${icon(name)}
    <p class="grow">${content}</p>
    ${actions}
  </div>`;

/** What happened, why, and what to do next. */
export function problemNote(problem: Problem, more: { lead?: unknown; actions?: unknown } = {}): TemplateResult {
  const details = (): string => JSON.stringify({ ...problem, browser: navigator.userAgent }, null, 2);
  return html`<div class="note problem tone failed">
    <div class="stack tight grow">
      ${more.lead}
      <p><strong>${problem.what}</strong></p>
      <p>${problem.why}</p>
      <p class="muted">${problem.next}</p>
      <div class="row wrap">
        ${more.actions}
        <button type="button" class="compact" @click=${copyOnClick(details)}>${icon('copy')}Copy details</button>
      </div>
    </div>
  </div>`;
}

/** A few choices, of which one is on. */
export function segments<T extends string>(
  label: string,
  choices: readonly (readonly [value: T, text: string])[],
  current: T,
  choose: (value: T) => unknown,
): TemplateResult {
  return html`<div class="segments" role="group" aria-label=${label}>
    ${repeat(
      choices,
      ([value]) => value,
      ([value, text]) =>
        html`<button type="button" aria-pressed=${value === current} @click=${() => choose(value)}>${text}</button>`,
    )}
  </div>`;
}

/** For a decision that brings the next one under the pointer, where a double click would decide on it unseen. */
export const singleClick =
  (listener: () => void) =>
  (event: MouseEvent): void =>
    event.detail < 2 ? listener() : undefined;

export const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

export const options = (choices: readonly (readonly [value: string, text: string])[], current: string): unknown =>
  choices.map(([value, text]) => html`<option value=${value} .selected=${value === current}>${text}</option>`);

export const picker = (
  label: string,
  choices: readonly (readonly [value: string, text: string])[],
  current: string,
  choose: (value: string) => unknown,
): TemplateResult =>
  html`<select aria-label=${label} @change=${(event: Event) => choose(valueOf(event))}>
    ${options(choices, current)}
  </select>`;

export const searchBox = (label: string, value: string, search: (text: string) => unknown): TemplateResult =>
  html`<div class="search">
    ${icon('search')}
    <input
      type="search"
      aria-label=${label}
      aria-keyshortcuts="/"
      placeholder=${label}
      .value=${value}
      @input=${(event: Event) => search(valueOf(event))}
    />
  </div>`;

export const field = (label: string, control: unknown, help?: string): TemplateResult =>
  html`<div class="field">
    <label class="field">${label}${control}</label>${help ? html`<span class="help">${help}</span>` : nothing}
  </div>`;
