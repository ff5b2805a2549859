import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Screenshot } from '../../sdk/store/records.js';
import { define } from '../ui/define.js';
import { segments } from '../ui/parts.js';
import { baseStyles } from '../ui/styles.js';

const VIEWS = [
  ['before', 'Before'],
  ['after', 'After'],
  ['diff', 'Difference'],
] as const;

/** A step's screenshot against its baseline. Drawn on a canvas, since a policy may forbid `blob:` images. */
@define('heal-screenshot-view')
export class ScreenshotView extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        position: relative;
        display: block;
        min-height: 0;
        background: var(--heal-sunken);
      }
      canvas {
        position: absolute;
        width: 100%;
        height: 100%;
        object-fit: contain;
      }
      .segments {
        position: absolute;
        bottom: 12px;
        left: 50%;
        translate: -50%;
        box-shadow: var(--heal-shadow);
      }
    `,
  ];

  @property({ attribute: false }) screenshot!: Pick<Screenshot, 'after' | 'before' | 'diff'>;
  @state() private view: (typeof VIEWS)[number][0] = 'diff';

  get #file(): Blob {
    return this.screenshot[this.view] ?? this.screenshot.after;
  }

  override updated(): void {
    const file = this.#file;
    void createImageBitmap(file).then((bitmap) => {
      const canvas = this.renderRoot.querySelector('canvas');
      if (!canvas || file !== this.#file) return;
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height }).getContext('2d')?.drawImage(bitmap, 0, 0);
    });
  }

  override render(): TemplateResult {
    return html`<canvas role="img" aria-label="Screenshot"></canvas>
      ${this.screenshot.diff ? segments('Screenshot', VIEWS, this.view, (view) => (this.view = view)) : nothing}`;
  }
}
