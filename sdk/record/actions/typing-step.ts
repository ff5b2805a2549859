import { oneLine } from '../../commands/descriptions.js';
import { deepActiveElement } from '../../dom/composed.js';
import { catchesKeys, codeEditorOf, fieldValue, isPickedField, isTextField } from '../../dom/fields.js';
import { selectedSpan } from '../../dom/text-offsets.js';
import { expand, variablesIn } from '../../model/variables.js';
import type { Entry } from '../step-list.js';
import type { ArgsOf, RecorderContext, ElementTarget } from '../context.js';
import { spliceBetween, type Splice } from './splice.js';
import { forgetCellValue } from './edited-cells.js';

export type Via = NonNullable<ArgsOf<'fill'>['via']>;

/** When to read the value again: masks and frameworks rewrite it after the event. */
const REREADS_MS = [0, 100, 400];

/** Whether its keys are replayed one by one, since its value cannot simply be set. */
export const isEditorLike = (field: Element): boolean =>
  !isPickedField(field) && (!isTextField(field) || catchesKeys(field));

/** What a person sees as the field. */
export const wholeField = (field: Element): Element => (catchesKeys(field) && codeEditorOf(field)) || field;

/** Whether the next character will replace all that the field holds. An empty mask, `(___)`, holds nothing. */
export function replacesValue(field: Element): boolean {
  const value = fieldValue(field) ?? '';
  if (!isTextField(field)) return value === '' || selectedSpan(field)?.join() === `0,${field.textContent.length}`;
  if (field.selectionStart === null) return value === '';
  return /^[\s_()/.:-]*$/.test(value) || (field.selectionStart === 0 && field.selectionEnd === value.length);
}

/** One stretch of typing in one field, which becomes one step. */
export class TypingStep {
  readonly entry: Entry;
  field: Element;
  via: Via | undefined;
  readonly #context: RecorderContext;
  readonly #elementTarget: ElementTarget;
  /** False for an editor, which takes the text at its caret. */
  readonly #replaces: boolean;
  /** What the field held when this step began. Empty if the step replaces all of that. */
  #kept: string;
  /** The characters of `#kept` that `#typed` replaces. */
  #range: Omit<Splice, 'text'> = { start: 0, end: 0 };
  /** What was typed and the app then took out of the field, as a tag field does. */
  #taken = '';
  readonly #clicked: boolean;
  /** What was typed, as long as typing it again would give the same value. */
  #typed: string | undefined;
  #secret: string | undefined;
  /** The secret began with this step, and not with an earlier one in the same field. */
  #isNewSecret = false;
  /** Earlier steps that typed the secret's beginning. They enter what this one does. */
  readonly #prefixSteps = new Set<Entry>();
  #timers: number[] = [];

  /** `before` is what the field held. `click` is the step that put the caret there; it becomes part of this one. */
  constructor(context: RecorderContext, field: Element, before = '', click?: Entry) {
    const isEdited = before !== fieldValue(field);
    const fromStart = isEdited ? !before : replacesValue(field);
    this.#context = context;
    this.field = field;
    this.#replaces =
      !isEditorLike(field) || (fromStart && !isTextField(field) && !('editContext' in field && field.editContext));
    this.#typed = fromStart || !this.#replaces ? '' : undefined;
    // Typing on in a password, as after pressing "Show", is still the same password.
    const isSecret = !fromStart && !!context.secrets.kindOf(field, before);
    this.#secret = isSecret ? context.secrets.nameOf(before) : undefined;
    // The caret of an e-mail or number field cannot be placed.
    const hasCaret = isTextField(field) && field.selectionStart !== null;
    this.#kept = this.#replaces && hasCaret && !fromStart && !isSecret ? before : '';
    this.#elementTarget = click
      ? { element: field, target: (click.step.args as ArgsOf<'click'>).target }
      : { ...context.targetOf(wholeField(field)), element: field };
    this.#clicked = !!click;
    forgetCellValue(context, field);
    this.entry = click ?? context.add('fill', { text: '', target: this.#elementTarget.target }, this.#elementTarget);
  }

  insert(text: string, via: Via): void {
    if (this.#typed === undefined) this.#resumeTyping(text);
    if (this.#typed !== undefined) this.#typed += text;
    // A paste handler does not see the same text arrive as keys, so only the final value can be kept.
    if (this.via && this.via !== via && (via === 'paste' || this.via === 'paste')) this.#typed = undefined;
    this.via = !this.via || this.via === via ? via : 'keys';
    this.#edited();
  }

  /** Some apps draw the field anew after each key. */
  followRedraw(next = deepActiveElement(this.field.ownerDocument)): void {
    const same = (name: string): boolean => next?.getAttribute(name) === this.field.getAttribute(name);
    const isRedrawn = !this.field.isConnected && next?.localName === this.field.localName;
    if (isRedrawn && ['name', 'type', 'placeholder', 'aria-label'].every(same) && fieldValue(next)) this.field = next;
  }

  /** Takes back the last character of an editor's text. False if this step has none. */
  backspace(): boolean {
    if (!this.#typed || this.via !== 'keys') return false;
    this.#typed = [...this.#typed].slice(0, -1).join('');
    this.#edited();
    return true;
  }

  /** For an edit that cannot be told as text added at the end: from now on only the final value counts. `before` is what the field held. */
  useFinalValue(before = '', fromStart = false): void {
    const typed = this.#typed ?? '';
    if (!this.#kept && before && typed.endsWith(before)) this.#taken += typed.slice(0, -before.length);
    this.#typed = fromStart ? '' : undefined;
    if (fromStart) [this.via, this.#kept, this.#range] = [undefined, '', { start: 0, end: 0 }];
    this.#edited();
  }

  /** Keys count again once the caret is behind all that this step has changed, since the app may take them out of the field. */
  #resumeTyping(next: string): void {
    const { field } = this;
    if (!isTextField(field) || this.via === 'paste') return;
    const { value, selectionStart: start, selectionEnd: end } = field;
    if (start === null || end === null || this.#context.secrets.kindOf(field, value)) return;
    const behind = value.slice(end);
    if (!this.#kept.endsWith(behind)) return;
    const upTo = this.#kept.length - behind.length;
    const from = spliceBetween(this.#kept.slice(0, upTo), value.slice(0, start) + next).start;
    this.#range = { start: Math.min(from, start), end: upTo };
    this.#typed = value.slice(this.#range.start, start);
  }

  #edited(): void {
    this.entry.at = Date.now();
    this.#timers.forEach(clearTimeout);
    this.#timers = REREADS_MS.map((delay) => setTimeout(() => (this.#timers.shift(), this.write()), delay));
    this.write();
  }

  /** Reads the field a last time. What happens to it from now on is the next step's doing. */
  pause(): void {
    if (this.#timers.length) this.write();
    this.#timers.splice(0).forEach(clearTimeout);
  }

  /** Makes a secret of the text, or gives undefined if it is none. A longer text may be none where its beginning was. */
  #asSecret(text: string, value: string): string | undefined {
    const { secrets, stepList } = this.#context;
    const isShortened = secrets.redactor.values[this.#secret ?? '']?.startsWith(text);
    // An input mask may be what makes it an IBAN, say.
    const isRewritten = this.#replaces && !text.startsWith(value);
    const kind = text && (secrets.kindOf(this.field, text) ?? (isRewritten && secrets.kindOf(this.field, value)));
    if (!kind && !(text && isShortened)) {
      if (this.#secret && this.#isNewSecret && text) secrets.redactor.set(this.#secret, '');
      return undefined;
    }
    this.#isNewSecret ||= !this.#secret;
    const template = secrets.keep((this.#secret ??= secrets.newName(kind || '')), text);
    // Its beginning may have been typed before a click elsewhere, as ordinary text.
    for (const entry of this.#replaces ? stepList.entries : []) {
      const { command, args } = entry.step;
      const typed = entry !== this.entry && entry.element === this.field && command === 'fill' && String(args.text);
      if (typed && !variablesIn(typed).length && text.startsWith(expand(typed, {}))) this.#prefixSteps.add(entry);
    }
    return template;
  }

  write(): void {
    this.followRedraw();
    const { secrets } = this.#context;
    const { target } = this.#elementTarget;
    const value = fieldValue(this.field) ?? '';
    // A secret is typed whole, since no part of it may be stored.
    if (this.#kept && secrets.kindOf(this.field, value)) [this.#kept, this.#typed] = ['', undefined];
    const splice = this.#typed === undefined ? spliceBetween(this.#kept, value) : { ...this.#range, text: this.#typed };
    const text = this.#taken + splice.text;
    const secret = this.#asSecret(text, value);
    const template = secret ?? secrets.template(text);
    for (const entry of this.#prefixSteps)
      this.#context.stepList.revise(entry, { args: { ...entry.step.args, text: template, becomes: undefined } });
    const fieldName = this.field.getAttribute('name');
    if (secret && this.#secret && fieldName) secrets.byFieldName.set(fieldName, this.#secret);
    const via =
      this.via === 'keys' || isPickedField(this.field) || (this.#typed === undefined && this.via === 'paste')
        ? undefined
        : this.via;

    if (!this.#replaces) {
      const shown = !isTextField(this.field) && oneLine(value).includes(oneLine(text));
      this.#context.revise(this.entry, 'type', { text: template, via, unchecked: !shown || undefined, target });
      return;
    }
    const click = this.#clicked || undefined;
    const { start, end } = splice;
    if (start > 0 || end < this.#kept.length) {
      const at = start === this.#kept.length ? 'end' : { start, end };
      const unchecked = !oneLine(value).includes(oneLine(text)) || undefined;
      return this.#context.revise(this.entry, 'type', { text: template, at, via, click, unchecked, target });
    }
    const differs = !secret && (isTextField(this.field) ? value !== text : oneLine(value) !== oneLine(text));
    const becomes = differs ? secrets.template(value) : undefined;
    this.#context.revise(this.entry, 'fill', {
      text: template,
      becomes,
      via,
      click,
      target,
    });
  }
}
