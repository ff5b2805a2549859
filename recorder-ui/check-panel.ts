import { html, nothing, type TemplateResult } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { documentOf } from '../sdk/dom/frames.js';
import type { Recorder } from '../sdk/record/recorder.js';
import { elementOptions, pageOptions, type CheckField, type CheckOption } from './check-options.js';
import type { Highlight } from './highlight.js';
import { realEvent } from './overlay.js';
import type { Picker } from './picker.js';

export interface CheckPanelOptions {
  recorder: Recorder;
  picker: Picker;
  highlight: Highlight;
  /** Asks the toolbar to draw itself again. */
  update(): void;
}

/** The part of the toolbar in which the person picks an element and says what to check. */
export class CheckPanel {
  readonly #host: CheckPanelOptions;
  #heading = '';
  #options: CheckOption[] = [];
  #chosen: CheckOption | undefined;
  /** Tells the answer to the present pick from that to one which was cancelled. */
  #round = 0;

  constructor(host: CheckPanelOptions) {
    this.#host = host;
  }

  get isOpen(): boolean {
    return this.#options.length > 0;
  }

  async open(): Promise<void> {
    const { recorder, picker, highlight } = this.#host;
    const { context } = recorder;
    const page = documentOf(context.tabs[context.currentTab]);
    if (!page) return;
    const round = ++this.#round;
    context.suspendedBy.add('picking');
    this.#show('Click an element to check it, or check the page:', pageOptions(recorder, page), undefined);
    const element = await picker.pick((pointed) => highlight.show(pointed, 'picking'));
    if (round !== this.#round) return;
    context.suspendedBy.delete('picking');
    if (!element) return this.close();
    highlight.show(element, 'picking');
    const options = elementOptions(context, element);
    this.#show(`Check ${context.targetOf(element).target.name}`, options, options[0]);
  }

  close(): void {
    this.#stopPicking();
    this.#host.highlight.show(undefined);
    this.#show('', [], undefined);
  }

  #stopPicking(): void {
    this.#round++;
    this.#host.picker.cancel();
    this.#host.recorder.context.suspendedBy.delete('picking');
  }

  #show(heading: string, options: CheckOption[], chosen: CheckOption | undefined): void {
    this.#heading = heading;
    this.#options = options;
    this.#chosen = chosen;
    this.#host.update();
  }

  #choose(option: CheckOption): void {
    this.#stopPicking();
    this.#show(this.#heading.startsWith('Click') ? 'Check the page' : this.#heading, this.#options, option);
  }

  #add(event: Event): void {
    const panel = (event.currentTarget as Element).closest('.checks');
    const inputs = [...(panel?.querySelectorAll('input') ?? [])];
    if (!this.#chosen || !inputs.every((input) => input.reportValidity())) return;
    this.#chosen.add(this.#chosen.fields.map(({ value }) => value));
    this.close();
  }

  #field(field: CheckField, index: number): TemplateResult {
    const onInput = ({ target }: Event): void => {
      const { value } = target as HTMLInputElement;
      const changes = { [index]: value, ...field.fills?.(value) };
      if (this.#chosen)
        this.#chosen.fields = this.#chosen.fields.map((old, at) => ({ ...old, value: changes[at] ?? old.value }));
      this.#host.update();
    };
    const onKey = (event: Event): void => {
      const { key, isComposing } = realEvent<KeyboardEvent>(event);
      if (key === 'Enter' && !isComposing) this.#add(event);
    };
    const control = field.choices
      ? html`<select @input=${onInput}>
          ${field.choices.map((choice) => html`<option .selected=${live(choice === field.value)}>${choice}</option>`)}
        </select>`
      : html`<input
          .value=${live(field.value)}
          pattern=${field.pattern ?? nothing}
          ?required=${!!field.pattern}
          @input=${onInput}
          @keydown=${onKey}
        />`;
    return html`<label>${field.label} ${control}</label>`;
  }

  render(): TemplateResult {
    const chosen = this.#chosen;
    return html`<div class="checks">
      <p class="heading">${this.#heading}</p>
      <div class="chips">
        ${this.#options.map((option) => html`<button aria-pressed=${option === chosen} @click=${() => this.#choose(option)}>${option.label}</button>`)}
      </div>
      ${chosen?.fields.map((field, index) => this.#field(field, index))}
      <div class="actions">
        <button @click=${() => this.close()}>Cancel</button>
        ${chosen ? html`<button class="primary" @click=${(event: Event) => this.#add(event)}>Add</button>` : nothing}
      </div>
    </div>`;
  }
}
