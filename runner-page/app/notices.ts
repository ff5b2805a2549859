import { html } from 'lit';
import { problemOf, type Problem } from '../../sdk/model/problem.js';
import { Signal } from './signal.js';

export type Toast = { text: string; undo?: () => Promise<unknown> } | { problem: Problem };

export interface Asking {
  title: string;
  /** A template. Its named fields make the answer. */
  body: unknown;
  /** The main button's text. */
  confirm?: string;
  /** A second way to say yes, which puts `other` in the answer. */
  other?: string;
  wide?: boolean;
  /** There is nothing to cancel. */
  onlyTells?: boolean;
  /** Acts on the answer. If it throws, the dialog stays open with the problem and with what was typed. */
  accept?: (answer: FormData) => unknown;
}

export interface Question extends Asking {
  problem?: Problem;
  settle: (answer: FormData | undefined) => void;
}

const TOAST_TIME = 8000;
const MAX_TOASTS = 3;

/** What the page tells and asks the user, over whichever screen is open. */
export class Notices {
  readonly changed = new Signal();
  toasts: Toast[] = [];
  question: Question | undefined;

  say(text: string, undo?: () => Promise<unknown>): void {
    const toast = { text, undo };
    this.#show(toast);
    setTimeout(() => this.dismiss(toast), undo ? 2 * TOAST_TIME : TOAST_TIME);
  }

  /** Stays until it is dismissed, or the user goes on to something else. */
  fail(error: unknown): void {
    const problem = problemOf(error);
    if (!this.toasts.some((toast) => 'problem' in toast && toast.problem.what === problem.what))
      this.#show({ problem });
  }

  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.fail(error);
    }
  }

  /** A listener that shows the user whatever goes wrong in it. */
  readonly act = (work: () => unknown) => (): void => {
    this.clearProblems();
    void this.attempt(work);
  };

  clearProblems(): void {
    for (const toast of this.toasts) if ('problem' in toast) this.dismiss(toast);
  }

  dismiss(toast: Toast | undefined): void {
    this.toasts = this.toasts.filter((other) => other !== toast);
    this.changed.notify();
  }

  /** Undefined if the user cancels. */
  ask(asking: Asking): Promise<FormData | undefined> {
    this.question?.settle(undefined);
    return new Promise((resolve) => {
      const question: Question = {
        ...asking,
        settle: (answer) => {
          if (this.question === question) this.question = undefined;
          this.changed.notify();
          resolve(answer);
        },
      };
      this.question = question;
      this.changed.notify();
    });
  }

  /** Does nothing without a text. */
  async tell(title: string, texts: readonly string[] = []): Promise<void> {
    if (texts.length)
      await this.ask({ title, body: texts.map((text) => html`<p>${text}</p>`), confirm: 'OK', onlyTells: true });
  }

  #show(toast: Toast): void {
    this.toasts = [...this.toasts, toast].slice(-MAX_TOASTS);
    this.changed.notify();
  }
}
