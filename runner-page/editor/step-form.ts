import { css, html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { commandNamed } from '../../sdk/commands/catalogue.js';
import type { Component } from '../../sdk/model/component.js';
import { problemOf, usageError, type Problem } from '../../sdk/model/problem.js';
import type { Step } from '../../sdk/model/step.js';
import { isTarget, type Target } from '../../sdk/model/target.js';
import { placeholder, variablesIn, type Variables } from '../../sdk/model/variables.js';
import { selectorLadder } from '../evidence/element-facts.js';
import { define } from '../ui/define.js';
import { pairsToText, textIn, textToPairs, unlessEmpty } from '../ui/form-values.js';
import { count, duration, inWords } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { Part } from '../ui/part.js';
import { field, note, problemNote } from '../ui/parts.js';
import { baseStyles } from '../ui/styles.js';
import { argumentField, argumentsOf, argumentValue, type Argument } from './argument-fields.js';

/** Edits one step. It keeps the step that it was opened with, whatever is stored meanwhile. */
@define('heal-step-form')
export class StepForm extends Part {
  static override styles = [
    baseStyles,
    css`
      .fields {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
        gap: 12px 16px;
      }
      .element {
        padding: 12px;
        border-radius: var(--heal-radius);
        background: var(--heal-page);
      }
      details[open] summary {
        margin-bottom: 12px;
      }
    `,
  ];

  @property({ attribute: false }) step!: Step;
  /** For the use of a component. */
  @property({ attribute: false }) component: Component | undefined;
  /** The step's outcome in words. */
  @property({ attribute: false }) outcome: readonly string[] = [];
  @property({ attribute: false }) pick!: (replace: Variables) => Promise<Target | undefined>;
  @property({ attribute: false }) save!: (edited: Step) => Promise<void>;
  @property({ attribute: false }) close!: () => void;
  @property({ type: Boolean }) takesFocus = true;
  @state() private picked: Record<string, Target> = {};
  /** The variables that the element went by before it was picked again, and that the new one does not show. */
  @state() private dropped: string[] = [];
  @state() private problem: Problem | undefined;

  get isEdited(): boolean {
    return this.app.openForms.has(this);
  }

  /** Whatever removes the form, such as the browser's Back, its edit is kept. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (!this.isEdited) return;
    this.app.openForms.delete(this);
    void this.app.notices.attempt(() => this.save(this.#edited()));
  }

  override firstUpdated(): void {
    if (!this.takesFocus) return;
    this.renderRoot.querySelector<HTMLElement>('input, textarea, select, button')?.focus({ preventScroll: true });
    this.scrollIntoView({ block: 'nearest' });
  }

  get #arguments(): Argument[] {
    const command = commandNamed(this.step.command);
    return command && !this.component ? argumentsOf(command) : [];
  }

  #targetOf(name: string): Target | undefined {
    const stored = this.step.args[name];
    return this.picked[name] ?? (isTarget(stored) ? stored : undefined);
  }

  #readTarget({ name, optional }: Argument, form: FormData): Target | undefined {
    const target = this.#targetOf(name);
    if (!target && !optional)
      throw usageError('The step has no element yet.', 'It needs one to act on.', 'Press "Pick the element".');
    const replace = unlessEmpty(textToPairs(textIn(form, `replace:${name}`)));
    return target && { ...target, name: textIn(form, `name:${name}`) || target.name, replace };
  }

  #readArguments(form: FormData): Step['args'] {
    if (this.component) {
      const given = Object.keys({
        ...this.component.parameters,
        ...(this.step.args.with as Variables | undefined),
      }).map((name) => [name, textIn(form, `with:${name}`)] as const);
      return { ...this.step.args, with: unlessEmpty(Object.fromEntries(given.filter(([, value]) => value))) };
    }
    const values = this.#arguments.map(
      (argument) =>
        [
          argument.name,
          argument.kind === 'target'
            ? this.#readTarget(argument, form)
            : argumentValue(argument, form, this.step.args[argument.name]),
        ] as const,
    );
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  }

  #formData(): FormData {
    return new FormData(this.renderRoot.querySelector('form') ?? undefined);
  }

  #edited(): Step {
    const form = this.#formData();
    return {
      ...this.step,
      heal: form.has('heal') ? undefined : false,
      timeout: Number(textIn(form, 'timeout')) * 1000 || undefined,
      keepPause: form.has('keepPause') || undefined,
      effect: form.has('effect') ? this.step.effect : undefined,
      // Another element does something else.
      outcome: this.picked.target ? undefined : this.step.outcome,
      checkOutcome: this.step.outcome && !form.has('checkOutcome') ? false : undefined,
      args: this.#readArguments(form),
    };
  }

  async #store(): Promise<boolean> {
    const wasEdited = this.app.openForms.delete(this);
    try {
      await this.save(this.#edited());
      return true;
    } catch (error) {
      if (wasEdited) this.app.openForms.add(this);
      this.problem = problemOf(error);
      return false;
    }
  }

  async saveEdit(): Promise<void> {
    if (this.renderRoot.querySelector('form')?.reportValidity() && (await this.#store())) return;
    this.scrollIntoView({ block: 'nearest' });
    throw usageError('The open step is not saved.', 'Its form says why.', 'Correct it, or press Cancel there.');
  }

  async #onSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await this.#store()) this.close();
  }

  #cancel(): void {
    this.app.openForms.delete(this);
    this.close();
  }

  async #pickAgain(name: string): Promise<void> {
    const namesIn = (replace: Variables = {}): string[] => Object.values(replace).flatMap(variablesIn);
    const replace = textToPairs(textIn(this.#formData(), `replace:${name}`));
    const picked = await this.pick(replace);
    if (!picked) return;
    this.picked = { ...this.picked, [name]: picked };
    this.dropped = [...new Set(namesIn(replace))].filter((one) => !namesIn(picked.replace).includes(one));
    this.app.openForms.add(this);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    this.#cancel();
  }

  #renderTarget({ name }: Argument): TemplateResult {
    const target = this.#targetOf(name);
    const pick = this.act(() => this.#pickAgain(name));
    const earlier = [
      target?.history?.length && count(target.history.length, 'earlier version'),
      target?.rejected?.length && count(target.rejected.length, 'rejected heal'),
    ].filter(Boolean);
    return html`<div class="element stack">
      <div class="row">
        <h3>${name === 'target' ? 'Element' : inWords(name)}</h3>
        <span class="help grow"
          >${this.picked[name] ? 'Picked. Save to keep it.' : target ? ['Selectors, best first', ...earlier].join(' · ') : 'None yet'}</span
        >
        <button type="button" class="compact" @click=${pick}>
          ${icon('target')}${target ? 'Pick again' : 'Pick the element'}
        </button>
      </div>
      ${this.picked[name] && this.dropped.length ? note('warned', 'warning', `This element does not show the value of ${this.dropped.map(placeholder).join(' or ')}, so the step no longer goes by it.`) : nothing}
      ${target ? selectorLadder(target) : nothing}
    </div>`;
  }

  #renderTargetOptions({ name }: Argument): unknown {
    const target = this.#targetOf(name);
    if (!target) return nothing;
    return [
      field(
        `Name of the ${name === 'target' ? 'element' : `"${name}" element`}`,
        html`<input name="name:${name}" .value=${target.name} />`,
        'What steps and reports call it.',
      ),
      field(
        'Text that varies',
        html`<textarea
          name="replace:${name}"
          rows="1"
          placeholder=${'Ada = ${customer}'}
          .value=${pairsToText(target.replace)}
        ></textarea>`,
        'Recorded text and the variable that replaces it, as in Ada = ${customer}.',
      ),
    ];
  }

  #renderParameters({ parameters = {} }: Component): unknown {
    const given = new Map(Object.entries((this.step.args.with ?? {}) as Variables));
    return [...new Set([...Object.keys(parameters), ...given.keys()])].map((name) =>
      field(
        name,
        html`<input name="with:${name}" placeholder=${placeholder(name)} value=${given.get(name) ?? ''} />`,
        Object.hasOwn(parameters, name)
          ? `Empty: the variable of that name, or else "${parameters[name]}".`
          : 'It is no longer a parameter.',
      ),
    );
  }

  #renderOutcome(): unknown {
    const { outcome, checkOutcome } = this.step;
    if (!outcome) return nothing;
    const lines = [...this.outcome, ...(outcome.message === 'error' ? [] : ['Shows no error'])];
    return html`<div class="element stack tight">
      <div class="row">
        <h3 class="grow">Outcome</h3>
        <label class="row"
          ><input type="checkbox" name="checkOutcome" ?checked=${checkOutcome !== false} />Check it</label
        >
      </div>
      ${
        this.picked.target
          ? html`<p class="help">
              Saving drops it, since the element is another. "Run and learn the outcomes" gives a new one.
            </p>`
          : html`<ul class="small">
              ${lines.map((line) => html`<li>${line}</li>`)}
            </ul>`
      }
    </div>`;
  }

  override render(): TemplateResult {
    const { step, component } = this;
    const targets = this.#arguments.filter(({ kind }) => kind === 'target');
    const values = this.#arguments.filter(({ kind }) => kind !== 'target');
    const isMain = ({ name, optional, fallback, kind }: Argument): boolean =>
      !optional ||
      (kind === 'flag' && fallback !== undefined) ||
      name === 'match' ||
      (kind !== 'json' && step.args[name] !== undefined && step.args[name] !== fallback);
    const fields = (list: Argument[]): unknown[] =>
      list.map((argument) => argumentField(argument, step.args[argument.name]));
    const main = component ? (this.#renderParameters(component) as unknown[]) : fields(values.filter(isMain));
    return html`<form
      class="stack"
      @submit=${this.#onSubmit}
      @keydown=${this.#onKey}
      @input=${() => this.app.openForms.add(this)}
    >
      ${main.length ? html`<div class="fields">${main}</div>` : nothing} ${this.#renderOutcome()}
      ${targets.map((target) => this.#renderTarget(target))}
      ${step.dialogs?.map(({ type, message, accept }) => html`<p class="help">${type === 'beforeunload' ? 'Stays when the browser asks about leaving.' : `Answers the ${type} "${message}" with ${accept ? 'OK' : 'Cancel'}.`}</p>`)}
      <details ?open=${values.length > 0 && !main.length && !targets.length}>
        <summary>More options</summary>
        <div class="fields">
          ${fields(values.filter((argument) => !isMain(argument)))}
          ${targets.map((target) => keyed(this.picked[target.name], this.#renderTargetOptions(target)))}
          ${field('Timeout in seconds', html`<input name="timeout" type="number" min="0.1" step="any" value=${step.timeout ? step.timeout / 1000 : ''} />`, 'Empty: as in Settings.')}
          <div class="field">
            <label class="row"><input type="checkbox" name="heal" ?checked=${step.heal !== false} />May heal</label>
            ${step.pause ? html`<label class="row"><input type="checkbox" name="keepPause" ?checked=${step.keepPause} />Wait ${duration(step.pause)} first, as recorded</label>` : nothing}
            ${
              step.effect
                ? html`<label class="row"
                    ><input type="checkbox" name="effect" checked />Must
                    ${step.effect === 'navigates' ? 'lead to another page' : 'change the page'}</label
                  >`
                : nothing
            }
          </div>
        </div>
      </details>
      ${this.problem ? html`<div role="alert">${problemNote(this.problem)}</div>` : nothing}
      <div class="row">
        <button class="primary">Save</button>
        <button type="button" @click=${() => this.#cancel()}>Cancel</button>
        ${main.length ? html`<span class="help">Write <code>${'${name}'}</code> for a variable.</span>` : nothing}
      </div>
    </form>`;
  }
}
