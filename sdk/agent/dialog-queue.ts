import type { Dialog, DialogAnswer } from '../model/step.js';
import type { DialogPolicy } from '../stage/stage.js';

export type Question = Pick<Dialog, 'type' | 'message'>;

/** Where a session's `alert`, `confirm` and `prompt` dialogs get their answers. */
export class DialogQueue {
  /** The last one that was answered. */
  last: Dialog | undefined;
  #open: { question: Question; answer(answer: DialogAnswer): void } | undefined;
  #ready: { answer: DialogAnswer; always: boolean } | undefined;
  #text: string | undefined;
  #onOpen: (() => void) | undefined;

  get open(): Question | undefined {
    return this.#open?.question;
  }

  get hasAnswer(): boolean {
    return !!this.#ready;
  }

  policy(hold: boolean): DialogPolicy {
    return this.#ready?.answer ?? (hold ? 'hold' : { accept: false });
  }

  /** For a stage that holds a dialog open. */
  readonly ask = (question: Question): Promise<DialogAnswer> => {
    if (this.#ready) return Promise.resolve(this.#ready.answer);
    // One tab's dialog is enough to deal with.
    if (this.#open) return Promise.resolve({ accept: false });
    return new Promise((answer) => {
      this.#open = { question, answer };
      this.#onOpen?.();
    });
  };

  /** For the call whose turn it is. Only the last caller hears of it, which is the innermost call of a script. */
  nextOpening(): Promise<void> {
    return new Promise((opened) => (this.#onOpen = opened));
  }

  /** Answers the dialog that is open, or else the next one. False if none was open. */
  answer(answer: DialogAnswer, always = false): boolean {
    const open = this.#open;
    this.#text = answer.text;
    this.#open = undefined;
    this.#ready = always || !open ? { answer, always } : undefined;
    open?.answer(answer);
    return !!open;
  }

  /** A stage's event leaves out the text, which may be a secret. */
  noteAnswered(dialog: Dialog): Dialog {
    const text = dialog.type === 'prompt' && dialog.accept ? this.#text : undefined;
    if (!this.#ready?.always) this.#ready = undefined;
    this.last = dialog;
    return text === undefined ? dialog : { ...dialog, text };
  }

  reset(): void {
    if (this.#open) this.answer({ accept: false });
    this.#ready = this.last = undefined;
  }
}
