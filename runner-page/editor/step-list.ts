import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { classMap } from 'lit/directives/class-map.js';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { saveOrOffer } from '../../recorder-ui/unsaved-recording.js';
import { blocksOf } from '../../sdk/flow/blocks.js';
import type { Component } from '../../sdk/model/component.js';
import { isSetIn, stepSources, withSteps } from '../../sdk/flow/expand-components.js';
import type { Flow } from '../../sdk/model/flow.js';
import { newId } from '../../sdk/util/id.js';
import { problemText } from '../../sdk/model/problem.js';
import type { Step } from '../../sdk/model/step.js';
import type { Target } from '../../sdk/model/target.js';
import { expand, substitute, variablesIn, type Variables } from '../../sdk/model/variables.js';
import { editConflict } from '../../sdk/store/flow-edits.js';
import { readFlow } from '../../sdk/store/flows.js';
import { sameData } from '../../sdk/util/same-data.js';
import type { StepForm } from './step-form.js';
import { withVariations } from './varying-text.js';
import type { HealRecord } from '../../sdk/store/records.js';
import type { Signal } from '../app/signal.js';
import { pickElement, recordSteps, type Moment } from '../app/stage-tasks.js';
import { define } from '../ui/define.js';
import { count, inWords } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import { Part } from '../ui/part.js';
import { note } from '../ui/parts.js';
import { badge } from '../ui/status.js';
import { baseStyles } from '../ui/styles.js';
import { chooseCommand } from './command-palette.js';
import { componentOf, editComponent, makeComponent, stepTitle, withComponentFrom } from './component-edits.js';
import { requireUnchanged, type FlowEditor } from './flow-editor.js';
import { healHistory } from './heal-history.js';
import './step-form.js';
import { stepListStyles } from './step-list-styles.js';
import { StepRange } from './step-range.js';
import { describeOutcome } from '../../sdk/outcome/describe.js';
import { typedText } from '../../sdk/flow/vary.js';
import { varyDialog } from './vary-dialog.js';

/** What all the lists of one flow's screen share. */
export interface StepListContext {
  editor: FlowEditor;
  flow: Flow;
  heals: readonly HealRecord[];
  /** The expanded id of the step that failed in the last run. */
  failed?: string;
  /** The expanded id of the step whose card is open. */
  open?: string;
  show: (expandedId: string | undefined) => void;
}

const within = (id: string | undefined, outer: string): boolean => id === outer || !!id?.startsWith(`${outer}/`);

function inserted(steps: readonly Step[], afterId: string | undefined, added: readonly Step[]): Step[] {
  const at = steps.findIndex(({ id }) => id === afterId);
  return steps.toSpliced(at < 0 ? steps.length : at + 1, 0, ...added);
}

/** How many branches and loops each step is in. */
function depthsOf(steps: readonly Step[]): number[] {
  const { at } = blocksOf(steps);
  let open = 0;
  return steps.map((_, index) => {
    const parts = at.get(index)?.parts;
    if (parts?.[0] === index) return open++;
    if (parts?.at(-1) === index) return --open;
    return parts ? open - 1 : open;
  });
}

/** The cards of a flow's steps, or of a component's. */
@define('heal-step-list')
export class StepList extends Part {
  static override styles = [baseStyles, stepListStyles];

  @property({ attribute: false }) context!: StepListContext;
  @property({ attribute: false }) component: Component | undefined;
  /** For a component: the expanded id of its use. */
  @property() useId = '';
  /** For a component: the number of its use, with a dot. */
  @property() useNumber = '';
  /** A step that is being added. */
  @state() private draft: { step: Step; afterId: string | undefined } | undefined;
  @state() private dragged: { from: number; over: number } | undefined;
  @state() private announcement = '';
  /** The open step as its form has it. An edit holds it still. */
  #seen: Step | undefined;
  #isJustOpened = false;
  #focusNext: string | undefined;
  readonly #range = new StepRange(() => {
    this.requestUpdate();
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
  });

  protected override signals(): Signal[] {
    return [this.app.runner.progress];
  }

  get #steps(): Step[] {
    return (this.component ?? this.context.flow).steps;
  }

  #expandedId = (id: string): string => (this.useId ? `${this.useId}/${id}` : id);

  override willUpdate(): void {
    const open = this.#steps.find(({ id }) => within(this.context.open, this.#expandedId(id)));
    if (open?.id !== this.#seen?.id) {
      this.#seen = open;
      this.#isJustOpened = true;
      if (open) this.#range.following = open.id;
    } else if (
      !sameData(open, this.#seen) &&
      !this.renderRoot.querySelector<StepForm>('[data-step] heal-step-form')?.isEdited
    ) {
      this.#seen = open;
      this.#isJustOpened = false;
    }
    this.#range.fit(this.#steps);
  }

  /** Moving a card takes the focus from it, and closing a form removes what had it. */
  override updated(): void {
    if (!this.#focusNext || this.shadowRoot?.activeElement) return;
    this.renderRoot.querySelector<HTMLElement>(this.#focusNext)?.focus();
    this.#focusNext = undefined;
  }

  #edit(change: (steps: Step[], flow: Flow) => Step[], more?: (flow: Flow) => Flow): Promise<void> {
    return this.context.editor.editSteps(this.component?.id, change, more);
  }

  #update(id: string, change: (step: Step, flow: Flow) => Step[]): Promise<void> {
    return this.#edit((steps, flow) => {
      if (!steps.some((step) => step.id === id)) throw editConflict(flow.name);
      return steps.flatMap((step) => (step.id === id ? change(step, flow) : step));
    });
  }

  async #move(id: string, by: number): Promise<void> {
    this.#range.following = id;
    await this.#edit((steps) => {
      const from = steps.findIndex((step) => step.id === id);
      const to = Math.max(0, Math.min(steps.length - 1, from + by));
      this.announcement = `Moved to position ${to + 1} of ${steps.length}.`;
      return from < 0 ? steps : steps.toSpliced(from, 1).toSpliced(to, 0, ...steps.slice(from, from + 1));
    });
  }

  #onGripKey(event: KeyboardEvent, { id }: Step): void {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    this.#focusNext = `[data-step="${CSS.escape(id)}"] .grip`;
    this.act(() => this.#move(id, by))();
  }

  #onDragOver(event: DragEvent, over: number): void {
    if (!this.dragged) return;
    event.preventDefault();
    if (over !== this.dragged.over) this.dragged = { ...this.dragged, over };
  }

  #onDrop(event: DragEvent): void {
    const { from = -1, over = -1 } = this.dragged ?? {};
    const step = this.#steps[from];
    if (!step) return;
    event.preventDefault();
    this.act(() => this.#move(step.id, over - from))();
  }

  #momentAfter(afterId: string | undefined): Moment {
    return afterId === undefined ? { before: this.useId } : { after: this.#expandedId(afterId) };
  }

  async #add(afterId: string | undefined): Promise<void> {
    await this.app.saveOpenForms();
    const entry = await chooseCommand(this.app.notices);
    if (!entry) return;
    const step: Step = { id: newId(), command: entry.command, args: {} };
    if (!entry.source) {
      this.context.show(this.useId || undefined);
      this.#range.following = afterId;
      this.draft = { step, afterId };
      return;
    }
    const use = { ...step, args: { component: entry.source.componentId } };
    this.#range.following = use.id;
    const source = (await readFlow(entry.source.flowId))?.flow ?? this.context.flow;
    await this.#edit(
      (steps) => inserted(steps, afterId, [use]),
      (flow) => withComponentFrom(source, use, flow),
    );
  }

  async #record(afterId: string | undefined): Promise<void> {
    await this.app.saveOpenForms();
    const opened = await this.context.editor.read();
    const recorded = await recordSteps(this.app, opened, this.#momentAfter(afterId));
    if (!recorded?.steps.length) return;
    const withSecrets = (flow: Flow): Flow => ({
      ...flow,
      secrets: [...new Set([...flow.secrets, ...recorded.secrets])],
    });
    this.#range.following = recorded.steps[0]?.id;
    const save = (): Promise<unknown> => this.#edit((steps) => inserted(steps, afterId, recorded.steps), withSecrets);
    const whole = withSecrets(
      withSteps(
        opened.flow,
        this.component?.id,
        inserted((this.component ?? opened.flow).steps, afterId, recorded.steps),
      ),
    );
    if (await saveOrOffer(whole, save)) this.app.notices.say(`Added ${count(recorded.steps.length, 'step')}.`);
  }

  #close(id: string): void {
    this.#focusNext = `[data-step="${CSS.escape(id)}"] .line`;
    this.#range.following = id;
    this.draft = undefined;
    this.context.show(this.useId || undefined);
  }

  #menuOf(step: Step, index: number): (MenuItem | false)[] {
    const { app, context } = this;
    const { controls } = app.runner;
    const [id, expandedId] = [step.id, this.#expandedId(step.id)];
    const item = (label: string, work: () => unknown): MenuItem => ({
      label,
      choose: this.act(() => app.saveOpenForms().then(work)),
    });
    const typed = typedText(step);
    return [
      item('Add a step after', () => this.#add(id)),
      item('Record from here on', () => this.#record(id)),
      item('Duplicate', () => this.#update(id, (now) => [now, { ...now, id: newId() }])),
      index > 0 && item('Move up', () => this.#move(id, -1)),
      index < this.#steps.length - 1 && item('Move down', () => this.#move(id, 1)),
      item(step.disabled ? 'Enable' : 'Disable', () =>
        this.#update(id, (now) => [{ ...now, disabled: !step.disabled || undefined }]),
      ),
      item(step.optional ? 'Make it required' : 'Make it optional', () =>
        this.#update(id, (now) => [{ ...now, optional: !step.optional || undefined }]),
      ),
      !!typed && item('Type a new value each run', () => varyDialog(app, context.editor, typed)),
      item(controls.hasBreakpoint(context.flow.id, expandedId) ? 'Remove the breakpoint' : 'Set a breakpoint', () =>
        controls.toggleBreakpoint(context.flow.id, expandedId),
      ),
      !this.component &&
        item('Make a component from here', () =>
          context.editor.read().then(({ flow }) => makeComponent(app.notices, context.editor, flow, index)),
        ),
      { ...item('Delete', () => this.#update(id, () => [])), danger: true },
    ];
  }

  #outcomeOf({ outcome = {} }: Step): string[] {
    return describeOutcome(outcome, (id) => {
      const at = this.#steps.findIndex((step) => step.id === id);
      return at < 0 ? undefined : `${this.useNumber}${at + 1}`;
    });
  }

  /** The new element goes by the same variables as the old, under the values that they had in the replay. */
  async #pick(stepId: string, moment: Moment, replace: Variables): Promise<Target | undefined> {
    const opened = await this.context.editor.read();
    const { target, variables = {} } = (await pickElement(this.app, opened, moment)) ?? {};
    const { parameters = {} } =
      stepSources(opened.flow, isSetIn(opened.flow, variables)).get(this.#expandedId(stepId)) ?? {};
    const isOpen = (name: string): boolean => Object.hasOwn(variables, name) && !opened.flow.secrets.includes(name);
    const variations = Object.values(replace).flatMap((template) => {
      const filled = substitute(template, parameters);
      return variablesIn(filled).every(isOpen) ? { text: expand(filled, variables), template } : [];
    });
    return target && withVariations(target, variations);
  }

  #renderForm(step: Step, moment: Moment, save: (edited: Step) => Promise<void>): unknown {
    const form = html`<heal-step-form
      .app=${this.app}
      .step=${step}
      .outcome=${this.#outcomeOf(step)}
      .component=${componentOf(this.context.flow, step)}
      .pick=${(replace: Variables) => this.#pick(step.id, moment, replace)}
      .save=${save}
      .close=${() => this.#close(step.id)}
      .takesFocus=${step !== this.#seen || this.#isJustOpened}
    ></heal-step-form>`;
    return keyed(step, form);
  }

  #renderBody(seen: Step, heals: readonly HealRecord[]): TemplateResult {
    const { app, context } = this;
    const expandedId = this.#expandedId(seen.id);
    const component = componentOf(context.flow, seen);
    const save = (edited: Step): Promise<void> =>
      this.#update(seen.id, (now, flow) => {
        requireUnchanged(
          flow,
          { ...seen, disabled: undefined, optional: undefined },
          { ...now, disabled: undefined, optional: undefined },
        );
        return [{ ...edited, disabled: now.disabled, optional: now.optional }];
      });
    return html`<div class="body stack">
      ${seen.warning ? note('warned', 'warning', problemText(seen.warning)) : nothing}
      ${this.#renderForm(seen, { before: expandedId }, save)}
      ${
        component
          ? html`<div class="shared stack">
              <div class="row">
                <p class="help grow">
                  These steps are shared. An edit changes every flow that uses "${component.name}".
                </p>
                <button
                  class="compact"
                  @click=${this.act(() => app.saveOpenForms().then(() => editComponent(app.notices, context.editor, component.id)))}
                >
                  Name and parameters
                </button>
              </div>
              <heal-step-list
                .app=${app}
                .context=${context}
                .component=${component}
                .useId=${expandedId}
                .useNumber=${`${this.useNumber}${this.#steps.findIndex(({ id }) => id === seen.id) + 1}.`}
              ></heal-step-list>
            </div>`
          : healHistory(heals)
      }
    </div>`;
  }

  #renderCard(step: Step, index: number, depth: number): TemplateResult {
    const { flow, failed, show } = this.context;
    const expandedId = this.#expandedId(step.id);
    const seen = this.#seen?.id === step.id ? this.#seen : undefined;
    const heals = this.context.heals.filter(({ heal }) => within(heal.stepId, expandedId));
    const component = componentOf(flow, step);
    const outcome = !seen && this.#outcomeOf(step).join(' · ');
    const isChecked = step.checkOutcome !== false && flow.checkOutcomes !== false;
    const { from = index, over = -1 } = this.dragged ?? {};
    const classes = {
      open: !!seen,
      'drop-before': over === index && over < from,
      'drop-after': over === index && over > from,
    };
    const onDragStart = (event: DragEvent): void => {
      event.dataTransfer?.setData('application/x-heal-step', step.id);
      this.dragged = { from: index, over: index };
    };
    return html`<li
      class="card ${classMap(classes)}"
      data-step=${step.id}
      data-depth=${Math.min(depth, 3)}
      @dragenter=${(event: DragEvent) => this.#onDragOver(event, index)}
      @dragover=${(event: DragEvent) => this.#onDragOver(event, index)}
      @drop=${this.#onDrop}
    >
      <div class="head row" draggable="true" @dragstart=${onDragStart} @dragend=${() => (this.dragged = undefined)}>
        <button
          class="quiet grip"
          aria-label="Move step ${index + 1}"
          title="Drag, or press the arrow keys"
          @keydown=${(event: KeyboardEvent) => this.#onGripKey(event, step)}
        >
          ${icon('grip')}
        </button>
        <span class="small muted number">${this.useNumber}${index + 1}</span>
        <button
          class="line"
          aria-expanded=${!!seen}
          @click=${this.act(() => this.app.saveOpenForms().then(() => show(seen ? this.useId || undefined : expandedId)))}
        >
          <span class="grow ${step.disabled ? 'off' : ''}"
            >${stepTitle(flow, step)}${outcome ? html`<span class="sub muted ${isChecked ? '' : 'off'}">${outcome}</span>` : nothing}</span
          >
          ${component ? badge(`Component, ${count(component.steps.length, 'step')}`, 'accent') : nothing}
          ${step.optional ? badge('Optional') : nothing} ${step.disabled ? badge('Disabled') : nothing}
          ${step.warning ? badge('May not replay', 'warned') : nothing}
          ${this.app.runner.controls.hasBreakpoint(flow.id, expandedId) ? badge('Breakpoint', 'running') : nothing}
          ${heals.some(({ status }) => status === 'waiting') ? badge('Heal waiting', 'healed') : nothing}
          ${within(failed, expandedId) ? badge('Failed last time', 'failed') : nothing}
        </button>
        <heal-menu label="More for step ${index + 1}" .items=${this.#menuOf(step, index)}></heal-menu>
      </div>
      ${seen ? this.#renderBody(seen, heals) : nothing}
    </li>`;
  }

  #renderDraft(afterId: string | undefined): unknown {
    const { draft } = this;
    if (!draft || draft.afterId !== afterId) return nothing;
    const save = async (edited: Step): Promise<void> => {
      await this.#edit((steps) => inserted(steps, afterId, [edited]));
      if (this.draft === draft) this.draft = undefined;
    };
    return html`<li class="card open">
      <div class="body stack draft">
        <h2>New step: ${inWords(draft.step.command)}</h2>
        ${this.#renderForm(draft.step, this.#momentAfter(afterId), save)}
      </div>
    </li>`;
  }

  override render(): TemplateResult {
    const lastId = this.#steps.at(-1)?.id;
    const depths = depthsOf(this.#steps);
    const { from, to } = this.#range;
    return html`${this.#range.renderPicker(this.#steps.length)}
      <ol class="stack" aria-label=${this.component?.name ?? 'Steps'}>
        ${this.#renderDraft(undefined)}
        ${repeat(
          this.#steps.slice(from, to),
          ({ id }) => id,
          (step, index) => [
            this.#renderCard(step, from + index, depths[from + index] ?? 0),
            this.#renderDraft(step.id),
          ],
        )}
      </ol>
      <div class="row">
        ${this.#range.renderNext(this.#steps.length)}
        <button @click=${this.act(() => this.#add(lastId))}>${icon('plus')}Add a step</button>
        <button @click=${this.act(() => this.#record(lastId))}>${icon('record')}Record more</button>
        <span class="unseen" role="status">${this.announcement}</span>
      </div>`;
  }
}
