import { html, nothing } from 'lit';
import type { Step } from '../../sdk/model/step.js';
import { grouped } from '../ui/format.js';
import { picker } from '../ui/parts.js';

/** Thousands of cards would take seconds to draw, and again at each edit. */
const LENGTH = 200;

/** The part of a long list of steps that is shown. */
export class StepRange {
  /** The id of a step that the range keeps to, wherever that is moved. */
  following: string | undefined;
  from = 0;

  constructor(private readonly onChoose: () => void) {}

  get to(): number {
    return this.from + LENGTH;
  }

  fit(steps: readonly Step[]): void {
    const followed = steps.findIndex(({ id }) => id === this.following);
    const index = followed >= 0 ? followed : Math.max(0, Math.min(this.from, steps.length - 1));
    this.from = index - (index % LENGTH);
  }

  #choose(from: number): void {
    this.following = undefined;
    this.from = from;
    this.onChoose();
  }

  renderPicker(total: number): unknown {
    if (total <= LENGTH) return nothing;
    const ranges = Array.from({ length: Math.ceil(total / LENGTH) }, (_, index) => {
      const from = index * LENGTH;
      return [String(from), `Steps ${grouped(from + 1)} to ${grouped(Math.min(total, from + LENGTH))}`] as const;
    });
    return html`<div class="row">
      ${picker('Steps shown', ranges, String(this.from), (from) => this.#choose(Number(from)))}
      <span class="muted small">of ${grouped(total)}</span>
    </div>`;
  }

  renderNext(total: number): unknown {
    return this.to < total ? html`<button @click=${() => this.#choose(this.to)}>Show the next steps</button>` : nothing;
  }
}
