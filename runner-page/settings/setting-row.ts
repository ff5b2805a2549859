import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { entriesOf } from '../ui/form-values.js';
import { valueOf } from '../ui/parts.js';

export const settingRow = (title: string, help: string, control: unknown): TemplateResult =>
  html`<div class="setting row">
    <div class="grow">
      <h3>${title}</h3>
      <p class="help">${help}</p>
    </div>
    <div class="row">${control}</div>
  </div>`;

export interface NumberSetting {
  value: number;
  unit: string;
  min: number;
  max: number;
  step?: number | 'any';
  save: (value: number) => unknown;
}

/** A value out of range is pointed out by the browser, and not saved. */
export function numberRow(
  title: string,
  help: string,
  { value, unit, min, max, step = 1, save }: NumberSetting,
): TemplateResult {
  const onChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.reportValidity()) save(input.valueAsNumber);
  };
  return settingRow(
    title,
    help,
    html`<input
        type="number"
        required
        aria-label=${title}
        min=${min}
        max=${max}
        step=${step}
        .value=${String(Number(value.toFixed(4)))}
        @change=${onChange}
      />
      <span class="unit help">${unit}</span>`,
  );
}

/** One entry a line. */
export const listRow = (
  title: string,
  help: string,
  example: string,
  entries: readonly string[],
  save: (entries: string[]) => unknown,
): TemplateResult =>
  settingRow(
    title,
    help,
    html`<textarea
      class="mono"
      rows="2"
      spellcheck="false"
      aria-label=${title}
      placeholder=${example}
      .value=${entries.join('\n')}
      @change=${(event: Event) => save(entriesOf(valueOf(event), /\n/))}
    ></textarea>`,
  );

export const switchRow = (title: string, help: string, on: boolean, save: (on: boolean) => unknown): TemplateResult =>
  settingRow(
    title,
    help,
    html`<input type="checkbox" aria-label=${title} .checked=${live(on)} @change=${() => save(!on)} />`,
  );
