import { css, html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { problemOf } from '../../sdk/model/problem.js';
import type { Question, Toast } from '../app/notices.js';
import type { Signal } from '../app/signal.js';
import { define } from './define.js';
import { icon } from './icons.js';
import { Part, type AppBasics } from './part.js';
import { problemNote } from './parts.js';
import { baseStyles } from './styles.js';

/** Shows the open question and the toasts. */
@define('heal-overlays')
export class Overlays extends Part<AppBasics> {
  static override styles = [
    baseStyles,
    css`
      dialog {
        width: 460px;
        padding: 20px;
        border: 1px solid var(--heal-line);
        border-radius: 16px;
        background: var(--heal-surface);
        color: inherit;
        box-shadow: var(--heal-shadow);
      }
      dialog.wide {
        width: 720px;
      }
      dialog::backdrop {
        background: #0b0d1288;
      }
      dialog h2 {
        font-size: 17px;
      }
      .pair {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(max(120px, 50% - 8px), 1fr));
        gap: 12px 16px;
      }
      .answers {
        flex-wrap: wrap;
        flex-direction: row-reverse;
        margin-top: 4px;
      }
      .toasts {
        position: fixed;
        bottom: 20px;
        left: 50%;
        z-index: 3;
        width: max-content;
        max-width: min(560px, 92vw);
        translate: -50%;
      }
      .toast {
        border-radius: var(--heal-radius-large);
        box-shadow: var(--heal-shadow);
      }
      .toast.card {
        padding: 6px 6px 6px 14px;
        font-size: 13px;
      }
    `,
  ];

  protected override signals(): Signal[] {
    return [this.app.notices.changed];
  }

  override updated(): void {
    const dialog = this.renderRoot.querySelector('dialog');
    if (dialog && !dialog.open && this.app.notices.question) dialog.showModal();
  }

  #renderQuestion(question: Question): TemplateResult {
    const { title, body, confirm, other, wide, onlyTells, problem } = question;
    const onSubmit = async (event: SubmitEvent): Promise<void> => {
      event.preventDefault();
      const form = event.target as HTMLFormElement;
      const answer = new FormData(form, event.submitter);
      try {
        await question.accept?.(answer);
        // Closing before it is removed gives the focus back to what had it.
        form.closest('dialog')?.close();
        question.settle(answer);
      } catch (error) {
        question.problem = problemOf(error);
        this.requestUpdate();
      }
    };
    const cancel = (event: Event): void => {
      (event.target as Element).closest('dialog')?.close();
      question.settle(undefined);
    };
    return html`<dialog class=${wide ? 'wide' : ''} aria-labelledby="title" @cancel=${cancel}>
      <form class="stack" @submit=${onSubmit}>
        <h2 id="title">${title}</h2>
        ${body} ${problem ? html`<div role="alert">${problemNote(problem)}</div>` : nothing}
        <div class="row answers">
          ${confirm ? html`<button class="primary">${confirm}</button>` : nothing}
          ${other ? html`<button name="other" value="yes">${other}</button>` : nothing}
          ${onlyTells ? nothing : html`<button type="button" @click=${cancel}>Cancel</button>`}
        </div>
      </form>
    </dialog>`;
  }

  #renderToast(toast: Toast): TemplateResult {
    const { notices } = this.app;
    const dismiss = (): void => notices.dismiss(toast);
    if ('problem' in toast) {
      const actions = html`<button class="compact" @click=${dismiss}>Dismiss</button>`;
      return html`<div class="toast" role="alert">${problemNote(toast.problem, { actions })}</div>`;
    }
    const undo = this.act(async () => {
      dismiss();
      await toast.undo?.();
    });
    return html`<div class="toast card row">
      <p class="grow">${toast.text}</p>
      ${toast.undo ? html`<button class="compact" @click=${undo}>Undo</button>` : nothing}
      <button class="quiet square" aria-label="Dismiss" @click=${dismiss}>${icon('cross')}</button>
    </div>`;
  }

  override render(): TemplateResult {
    const { question, toasts } = this.app.notices;
    return html`${question ? keyed(question, this.#renderQuestion(question)) : nothing}
      <div class="toasts stack" role="status">${toasts.map((toast) => this.#renderToast(toast))}</div>`;
  }
}
