import type { Dialog } from '../../model/step.js';
import { NotConvertible, type Draft } from './conversion.js';

type Answer = Partial<Pick<Dialog, 'accept' | 'text'>>;

/** Selenium IDE has steps for a dialog before and after the action that brings it up. In Heal that action holds the answer. */
export class SideDialogs {
  #action: Draft | undefined;
  /** The answer that the next action will get. */
  announced: Dialog | undefined;
  /** The dialog that has not been answered yet, and the step that holds it. */
  #open: { dialog: Dialog; holder: Draft } | undefined;
  /** A step since the last action has spoken of it. */
  #wasSeen = false;

  #attach(dialog: Dialog, holder: Draft): Dialog {
    holder.dialogs = [...(holder.dialogs ?? []), dialog];
    this.#open = { dialog, holder };
    return dialog;
  }

  /** For each step that may bring up a dialog. */
  noteAction(action: Draft): void {
    this.#action = action;
    if (this.announced) this.#attach(this.announced, action);
    else if (this.#wasSeen) this.#open = undefined;
    this.announced = undefined;
    this.#wasSeen = false;
  }

  announce(type: Dialog['type'], answer: Answer): [] {
    this.announced = { type, message: '', accept: true, ...answer };
    return [];
  }

  /** The dialog that the last action has brought up. */
  see(type: Dialog['type']): Dialog {
    const [action, open] = [this.#action, this.#open];
    if (!action) throw new NotConvertible('No step before it can bring up a dialog.');
    const isNew = open?.dialog.type !== type || (type === 'alert' && this.#wasSeen);
    this.#wasSeen = true;
    if (!open || isNew) return this.#attach({ type, message: '', accept: true }, action);
    // It was announced some steps ahead.
    const others = open.holder.dialogs?.filter((dialog) => dialog !== open.dialog);
    open.holder.dialogs = others?.length ? others : undefined;
    return this.#attach(open.dialog, action);
  }

  answer(type: Dialog['type'], answer: Answer): [] {
    if (type !== 'alert' || this.#open?.dialog.type !== 'alert') Object.assign(this.see(type), answer);
    this.#open = undefined;
    return [];
  }
}
