import { css, LitElement, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import type { Notices } from '../app/notices.js';
import type { Signal } from '../app/signal.js';
import type { Workbench } from '../app/workbench.js';
import { baseStyles } from './styles.js';

/** What the runner page and the report both have. */
export interface AppBasics {
  changed: Signal;
  notices: Notices;
}

/** A component that works with the workbench or the report, and is drawn anew when that changes. */
export class Part<App extends AppBasics = Workbench> extends LitElement {
  static override styles: CSSResultGroup = baseStyles;

  @property({ attribute: false }) app!: App;
  #stops: (() => void)[] = [];

  protected signals(): Signal[] {
    return [this.app.changed];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stops = this.signals().map((signal) => signal.listen(() => this.requestUpdate()));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const stop of this.#stops) stop();
  }

  protected act(work: () => unknown): () => void {
    return this.app.notices.act(work);
  }
}

export const screenStyles = [
  baseStyles,
  css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      align-content: start;
      gap: 16px;
      box-sizing: border-box;
      width: 100%;
      max-width: 1280px;
      margin: 0 auto;
      padding: 24px;
    }
    h1 a.plain {
      font-weight: inherit;
    }
    .heading {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 8px;
      min-height: 32px;
    }
    .heading > :first-child {
      flex: 1 1 240px;
      min-width: 0;
    }
    @media (width < 640px) {
      :host {
        padding: 16px 12px;
      }
    }
  `,
];

/** For a screen that is one short form. */
export const formScreenStyles = [
  screenStyles,
  css`
    :host {
      max-width: 608px;
      padding-top: 48px;
    }
    form.card {
      gap: 16px;
      padding: 20px;
    }
  `,
];

/** For a screen that fills the window with a list on the left and its chosen entry on the right. */
export const splitStyles = css`
  :host {
    display: flex;
    flex: 1;
    flex-direction: column;
    max-width: 1600px;
  }
  .split {
    display: grid;
    flex: 1 1 0;
    grid-template: minmax(0, 1fr) / clamp(280px, 32%, 440px) minmax(0, 1fr);
    gap: 16px;
    min-height: 440px;
  }
  .side {
    display: flex;
    flex-direction: column;
    gap: 12px;
    overflow: auto;
  }
  @media (width < 720px) {
    .split {
      flex: none;
      grid-template: auto minmax(520px, auto) / minmax(0, 1fr);
    }
    .split .side {
      max-height: 70vh;
    }
  }
`;
