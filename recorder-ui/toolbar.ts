import { html, nothing, type TemplateResult } from 'lit/html.js';
import { describeWith, recordedCommands, type RecordedCommandName } from '../sdk/commands/recorded-commands.js';
import type { Point } from '../sdk/dom/frames.js';
import { problemText } from '../sdk/model/problem.js';
import type { Recorder } from '../sdk/record/recorder.js';
import { CheckPanel } from './check-panel.js';
import { DOCK_HEIGHT_PX } from './dock.js';
import { draw } from './draw.js';
import { Highlight } from './highlight.js';
import { Overlay, realEvent } from './overlay.js';
import type { Picker } from './picker.js';
import { toolbarStyles } from './toolbar.styles.js';

export interface ToolbarOptions {
  recorder: Recorder;
  picker: Picker;
  /** There is room for it along the bottom of the page, where it stays until it is moved. */
  docked?: boolean;
  onFinish(): void;
  onDiscard(): void;
}

/** Where the person has put the toolbar, as distances from the right and the bottom. It outlasts page loads. */
interface Placement extends Point {
  folded: boolean;
}

const SHOWN_STEPS = 3;
const PLACEMENT_KEY = 'heal:toolbar';
const CAPTURED_MS = 600;
const KEY_STEP_PX = 40;

function storedPlacement(): Placement {
  const [x = 16, y = 16, folded] = (sessionStorage.getItem(PLACEMENT_KEY)?.split(',') ?? []).map(
    (part) => Number(part) || 0,
  );
  return { x, y, folded: !!folded };
}

/** The recorder's controls in one page. */
export class Toolbar {
  readonly checks: CheckPanel;
  readonly #options: ToolbarOptions;
  readonly #overlay: Overlay;
  readonly #highlight: Highlight;
  readonly #placement = storedPlacement();
  #grabbedAt: Point | undefined;
  #docked: boolean;
  #askingToDiscard = false;
  #drawPending = false;
  #newest: unknown;
  #capturedTimer = 0;

  constructor(document: Document, options: ToolbarOptions, signal: AbortSignal) {
    const { recorder, picker } = options;
    this.#options = options;
    this.#docked = !!options.docked;
    this.#highlight = new Highlight(document, signal);
    this.#overlay = new Overlay(document, toolbarStyles, signal);
    this.checks = new CheckPanel({ recorder, picker, highlight: this.#highlight, update: () => this.#update() });
    this.#newest = recorder.context.stepList.last;
    recorder.addEventListener('change', () => this.#update(), { signal });
    signal.addEventListener('abort', () => this.checks.isOpen && this.checks.close());
    this.#update();
  }

  /** Shows what a press would capture. */
  pointAt(element: Element | undefined): void {
    if (!this.checks.isOpen && !this.#capturedTimer)
      this.#highlight.show(this.#options.recorder.paused ? undefined : element);
  }

  #update(): void {
    if (this.#drawPending) return;
    this.#drawPending = true;
    queueMicrotask(() => {
      this.#drawPending = false;
      draw(this.#render(), this.#overlay);
      this.#place();
      this.#flashNewest();
    });
  }

  #flashNewest(): void {
    const { last } = this.#options.recorder.context.stepList;
    if (last === this.#newest || !last?.element || this.checks.isOpen) return;
    this.#newest = last;
    this.#highlight.show(last.element, 'captured');
    clearTimeout(this.#capturedTimer);
    this.#capturedTimer = setTimeout(() => {
      this.#capturedTimer = 0;
      this.pointAt(undefined);
    }, CAPTURED_MS);
  }

  #place(dx = 0, dy = 0): void {
    const panel = this.#overlay.root.querySelector<HTMLElement>('.panel');
    const page = panel?.ownerDocument.defaultView;
    if (!panel || !page || (this.#docked && !dx && !dy)) return;
    if (this.#docked) {
      // It comes loose under the pointer.
      this.#docked = false;
      draw(this.#render(), this.#overlay);
      Object.assign(this.#placement, {
        x: page.innerWidth - panel.clientWidth,
        y: DOCK_HEIGHT_PX - panel.clientHeight,
      });
    }
    const place = this.#placement;
    const within = (value: number, room: number): number => Math.max(0, Math.min(value, room));
    const x = within(place.x - dx, page.innerWidth - panel.clientWidth);
    const y = within(place.y - dy, page.innerHeight - panel.clientHeight);
    // Through the CSSOM, since a policy may forbid style attributes.
    Object.assign(panel.style, { right: `${x}px`, bottom: `${y}px` });
    if (dx || dy) this.#remember({ x, y });
  }

  #remember(change: Partial<Placement>): void {
    const { x, y, folded } = Object.assign(this.#placement, change);
    sessionStorage.setItem(PLACEMENT_KEY, [x, y, Number(folded)].join());
  }

  #drag(event: Event): void {
    const { type, clientX: x, clientY: y, buttons } = realEvent<PointerEvent>(event);
    const from = this.#grabbedAt;
    const grabs = type === 'pointerdown' && !(event.target as Element).closest('.fold, .discard');
    this.#grabbedAt = grabs || (from && buttons) ? { x, y } : undefined;
    if (from && buttons) this.#place(x - from.x, y - from.y);
    (event.currentTarget as Element).toggleAttribute('data-dragging', !!this.#grabbedAt);
  }

  #onKey(event: Event): void {
    const real = realEvent<KeyboardEvent>(event);
    const along = (less: string, more: string): number =>
      real.key === less ? -KEY_STEP_PX : real.key === more ? KEY_STEP_PX : 0;
    const onGrip = (event.target as Element).matches('.grip') && real.key.startsWith('Arrow');
    if (onGrip) this.#place(along('ArrowLeft', 'ArrowRight'), along('ArrowUp', 'ArrowDown'));
    if (real.key === 'Escape') this.checks.close();
    // Escape would close the app's dialog too.
    if (onGrip || real.key === 'Escape') real.preventDefault();
  }

  #act(action: () => void): () => void {
    return () => {
      action();
      this.#update();
    };
  }

  #notices(): TemplateResult | typeof nothing {
    const { recorder } = this.#options;
    const { offer, notice, context } = recorder;
    const warning = recorder.steps.slice(-2).findLast((step) => step.warning)?.warning;
    const dismiss = html`<button class="quiet" aria-label="Dismiss" @click=${() => recorder.dismiss()}>×</button>`;
    if (this.#askingToDiscard) {
      return html`<div class="notice warning" role="alert">
        <p>Throw this recording away?</p>
        <button @click=${() => this.#options.onDiscard()}>Discard</button>
        <button @click=${this.#act(() => (this.#askingToDiscard = false))}>Keep</button>
      </div>`;
    }
    if (warning) return html`<div class="notice warning" role="alert"><p>${problemText(warning)}</p></div>`;
    if (notice)
      return html`<div class="notice warning" role="alert">
        <p>${notice}</p>
        ${dismiss}
      </div>`;
    if (!offer) return nothing;
    const check = (): void => {
      context.add(
        'assertText',
        { text: context.secrets.template(offer.text), target: offer.elementTarget.target },
        offer.elementTarget,
      );
      recorder.dismiss();
    };
    return html`<div class="notice">
      <p>The app says “${context.secrets.redactor.pageText(offer.text)}”</p>
      <button @click=${check}>Check this</button>${dismiss}
    </div>`;
  }

  #body(): TemplateResult {
    const { recorder } = this.#options;
    const { steps, paused } = recorder;
    const first = Math.max(0, steps.length - SHOWN_STEPS);
    const lines = steps.slice(first).map((step, index) => {
      const words = describeWith(recordedCommands[step.command as RecordedCommandName], step);
      return html`<li title=${words}><span>${first + index + 1}</span>${words}</li>`;
    });
    return html`${
        this.#placement.folded && !this.#docked
          ? nothing
          : html`<ol aria-label="Last steps">
              ${lines}
            </ol>`
      }
      ${this.#notices()}
      <div class="actions">
        <button title="Ctrl/Cmd+Shift+A" @click=${() => void this.checks.open()}>Assert</button>
        <button ?disabled=${!recorder.canUndo} @click=${() => recorder.undo()}>Undo</button>
        <button @click=${() => recorder.setPaused(!paused)}>${paused ? 'Resume' : 'Pause'}</button>
        <button class="primary" @click=${() => this.#options.onFinish()}>Finish</button>
      </div>`;
  }

  #render(): TemplateResult {
    const { steps, paused } = this.#options.recorder;
    const { folded } = this.#placement;
    const drag = (event: Event): void => this.#drag(event);
    return html`<section
      class="panel ${paused ? 'paused' : ''} ${this.#docked ? 'docked' : ''}"
      aria-label="Heal recorder"
      @keydown=${(event: Event) => this.#onKey(event)}
    >
      <header @pointerdown=${drag} @pointermove=${drag} @pointerup=${drag}>
        <button class="quiet grip" aria-label="Move the toolbar with the arrow keys">⠿</button>
        <span class="dot"></span><strong>${paused ? 'Paused' : 'Recording'}</strong>
        <span class="count" role="status">${steps.length} ${steps.length === 1 ? 'step' : 'steps'}</span>
        <button
          class="quiet fold"
          aria-label=${folded ? 'Show the steps' : 'Hide the steps'}
          @click=${this.#act(() => this.#remember({ folded: !folded }))}
        >
          ${folded ? '+' : '–'}
        </button>
        <button
          class="quiet discard"
          aria-label="Throw the recording away"
          @click=${this.#act(() => (this.#askingToDiscard = true))}
        >
          ×
        </button>
      </header>
      ${this.checks.isOpen ? this.checks.render() : this.#body()}
    </section>`;
  }
}
