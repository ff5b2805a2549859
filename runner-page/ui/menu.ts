import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { define } from './define.js';
import { icon } from './icons.js';
import { baseStyles } from './styles.js';

export interface MenuItem {
  label: string;
  choose: () => unknown;
  danger?: boolean;
}

const GAP = 4;

/** A button that opens a list of actions. Without `text` it shows three dots. */
@define('heal-menu')
export class Menu extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: inline-flex;
      }
      [popover] {
        inset: auto;
        min-width: 190px;
        margin: 0;
        padding: 4px;
        border: 1px solid var(--heal-line);
        border-radius: var(--heal-radius-large);
        background: var(--heal-surface);
        box-shadow: var(--heal-shadow);
      }
      [popover] button.line {
        display: flex;
        white-space: nowrap;
      }
    `,
  ];

  @property() label = '';
  @property() text = '';
  /** Read when the menu opens. A long list of menus would otherwise be drawn anew at every change. */
  @property({ attribute: false, hasChanged: () => false }) items: readonly (MenuItem | false)[] = [];
  @state() private open = false;
  @query('[popover]') private list!: HTMLElement;
  @query('button') private trigger!: HTMLElement;

  #buttons(): HTMLElement[] {
    return [...this.list.querySelectorAll('button')];
  }

  #onBeforeToggle(event: ToggleEvent): void {
    this.open = event.newState === 'open';
    if (this.open) requestAnimationFrame(() => this.#place());
  }

  #place(): void {
    const anchor = this.trigger.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.list;
    const below = anchor.bottom + GAP + height < innerHeight;
    this.list.style.left = `${Math.max(GAP, anchor.right - width)}px`;
    this.list.style.top = `${below ? anchor.bottom + GAP : Math.max(GAP, anchor.top - GAP - height)}px`;
    this.#buttons()[0]?.focus();
  }

  #onKey(event: KeyboardEvent): void {
    const buttons = this.#buttons();
    const at = buttons.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'Tab' || event.key === 'Escape') this.#close();
    if (next !== undefined) buttons.at(next)?.focus();
    if (event.key !== 'Tab') event.stopPropagation();
    if (next !== undefined || event.key === 'Escape') event.preventDefault();
  }

  #close(): void {
    this.trigger.focus();
    this.list.hidePopover();
  }

  #renderItem({ label, choose, danger }: MenuItem): TemplateResult {
    const onClick = (): void => {
      this.#close();
      choose();
    };
    return html`<button role="menuitem" tabindex="-1" class="line ${danger ? 'danger' : ''}" @click=${onClick}>
      ${label}
    </button>`;
  }

  override render(): TemplateResult {
    return html`<button
        class=${this.text ? '' : 'quiet square'}
        popovertarget="list"
        aria-haspopup="menu"
        aria-label=${this.label || nothing}
      >
        ${this.text}${icon(this.text ? 'down' : 'more')}
      </button>
      <div
        id="list"
        popover
        role="menu"
        aria-label=${this.label || this.text}
        @beforetoggle=${this.#onBeforeToggle}
        @keydown=${this.#onKey}
      >
        ${this.open ? this.items.map((item) => (item ? this.#renderItem(item) : nothing)) : nothing}
      </div>`;
  }
}
