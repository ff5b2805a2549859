import {
  composedClosest,
  deepActiveElement,
  eventElement,
  isOwnEvent,
  windowOf,
  type AppWindow,
} from '../../dom/composed.js';
import { editorOf, fieldValue, isPickedField, isSelect, isTextField } from '../../dom/fields.js';
import { onCapture } from '../../dom/patch.js';
import { PRIVATE_SELECTOR } from '../../dom/private-fields.js';
import { isApple, isCharacter, modifierNames } from '../../model/keys.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { Entry } from '../step-list.js';
import type { RecorderContext } from '../context.js';
import { KEYS_IN_PRIVATE, PASTE_OUTSIDE_A_FIELD } from '../warnings.js';
import { TypingStep, isEditorLike, replacesValue, wholeField, type Via } from './typing-step.js';
import { markUnsupported } from './unsupported.js';
import type { HeldKeys } from './held-keys.js';

const NOT_A_KEY =
  /^(Shift|Control|Alt|AltGraph|Meta|OS|CapsLock|NumLock|Fn|Dead|Process|Unidentified|F5|F11|F12|Audio.*|Media.*|Browser.*|PrintScreen)$/;
const CARET_KEY = /^(Arrow(Left|Right)|Home|End|Backspace|Delete)$/;

function fieldAt(element: Element): Element | undefined {
  if (isTextField(element)) return element.readOnly ? undefined : element;
  return isPickedField(element) || ('editContext' in element && element.editContext) ? element : editorOf(element);
}

/** AltGr arrives as Control and Alt on Windows; on a Mac, Option writes characters. */
const writesCharacter = (event: KeyboardEvent): boolean =>
  isCharacter(event.key) &&
  !event.metaKey &&
  (event.getModifierState('AltGraph') || event.ctrlKey === event.altKey || (isApple() && event.altKey));

/** Keys that the browser keeps for itself: reload, back and forward (recorded as navigation), tabs, zoom. */
function isBrowserShortcut({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return (
    ((ctrlKey || metaKey) && /^([rltwn]|Tab)$/i.test(key)) ||
    (altKey && !isApple() && /^(Arrow(Left|Right)|Tab)$/.test(key))
  );
}

function chordOf(event: KeyboardEvent): string {
  const { key } = event;
  const modifiers = modifierNames(event);
  // The character already says that Shift was down.
  if (isCharacter(key) && key !== ' ' && modifiers.join() === 'Shift') return key;
  return [...modifiers, key === ' ' ? 'Space' : isCharacter(key) && modifiers.length ? key.toLowerCase() : key].join(
    '+',
  );
}

/** Keys that go to no field are steps of their own, and would spell out what a closed shadow root or a drawn PIN pad takes. */
const mayHidePrivateField = (element: Element): boolean =>
  !element.matches('body, a, button, summary, input') && !!composedClosest(element, PRIVATE_SELECTOR);

/** The browser's own widgets take these keys, and what comes of them is recorded. Any other is the app's. */
function goesToWidget({ key, ctrlKey, metaKey }: KeyboardEvent, element: Element): boolean {
  if (!isSelect(element) && !isPickedField(element)) return false;
  if (key === 'Enter') return isSelect(element) && !element.multiple && element.size < 2;
  if (isCharacter(key)) return !(ctrlKey || metaKey) || /^[ avc]$/.test(key);
  return /^(Arrow|Home|End|Page|F4$)/.test(key) || (!isSelect(element) && /^(Backspace|Delete)$/.test(key));
}

const takesOneCharacter = (field: Element): boolean => isTextField(field) && field.maxLength === 1;

/** Records keys and text. A key is a step of its own until it turns out to have only edited a field. */
export class Typing implements PageWatcher {
  readonly #context: RecorderContext;
  #typingStep: TypingStep | undefined;
  /** The key that is down, and its step if it has one. */
  #key: { event: KeyboardEvent; entry?: Entry } | undefined;
  /** Presses that only moved the caret. */
  readonly #caretMoves = new WeakMap<Entry, KeyboardEvent>();
  /** The coming `input` event is recorded already. */
  #inputRecorded = false;
  /** What the field held before the edit that is under way. */
  #before: { field: Element; value: string } | undefined;
  readonly #heldKeys: HeldKeys;

  constructor(context: RecorderContext, heldKeys: HeldKeys) {
    this.#context = context;
    this.#heldKeys = heldKeys;
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const context = this.#context;
    context.listen(window, 'keydown', (event, element) => this.#keyDown(event, element), signal);
    context.listen(window, 'keyup', () => (this.#key = undefined), signal);
    context.listen(window, 'paste', (event, element) => this.#paste(event, element), signal);
    context.listen(window, 'beforeinput', (event, element) => this.#beforeInput(event, element), signal);
    context.listen(window, 'compositionstart', (_, element) => this.#edit(element, '', 'insert'), signal);
    onCapture(window, 'compositionend', (event) => this.#compositionEnd(event), signal);
    onCapture(window, ['pointerdown', 'pagehide'], () => this.pause(), signal);
    onCapture(window, 'input', (event) => this.#input(event), signal);
  }

  pause(): void {
    this.#key = undefined;
    this.#typingStep?.pause();
  }

  #keyDown(event: KeyboardEvent, element: Element): void {
    this.#key = undefined;
    this.#inputRecorded = false;
    // 229 is the input method's: the Enter that accepts a composition is not the app's.
    if (NOT_A_KEY.test(event.key) || event.isComposing || event.keyCode === 229 || isBrowserShortcut(event)) return;
    const field = fieldAt(element);
    if (goesToWidget(event, element)) return this.#heldKeys.pressed(event, chordOf(event));
    if (field && writesCharacter(event)) {
      this.#edit(field, event.key, 'keys');
      this.#key = { event };
      return;
    }
    if (field && event.key === 'Backspace' && !modifierNames(event).length && isEditorLike(field)) {
      if (this.#continues(field) && this.#typingStep?.backspace()) return;
    }
    this.#typingStep?.pause();
    const context = this.#context;
    if (writesCharacter(event) && mayHidePrivateField(element)) return markUnsupported(context, KEYS_IN_PRIVATE);
    if (this.#heldKeys.repeated(event)) return;
    const holder = field ?? element;
    const elementTarget =
      holder.matches('body, html') && !field && context.tabs.includes(windowOf(holder))
        ? undefined
        : { ...context.targetOf(wholeField(holder)), element: holder };
    context.enterTabOf(windowOf(element));
    const entry = context.add(
      'press',
      { key: chordOf(event), onPage: !elementTarget || undefined, target: elementTarget?.target },
      elementTarget,
    );
    this.#key = { event, entry };
    this.#heldKeys.pressed(event, chordOf(event), entry);
    const movesCaret =
      CARET_KEY.test(event.key) ||
      /^ControlOrMeta\+[ac]$/.test(chordOf(event)) ||
      (/^Arrow/.test(event.key) && element.localName === 'textarea');
    if (field && !isEditorLike(field) && movesCaret) this.#caretMoves.set(entry, event);
  }

  #continues(field: Element): boolean {
    return this.#typingStep?.field === field && this.#typingStep.entry === this.#context.stepList.last;
  }

  /** Takes back the step of the key that is down: it was an edit. */
  #removeKeyStep(): void {
    if (this.#key?.entry) this.#context.stepList.remove(this.#key.entry);
    if (this.#key) this.#key.entry = undefined;
  }

  /** The step that an edit of this field belongs to. */
  #stepFor(field: Element, via?: Via, before = fieldValue(field)): TypingStep {
    const { stepList, secrets } = this.#context;
    let caretMoved = false;
    for (let last = stepList.last; last?.element === field; last = stepList.last) {
      const key = this.#caretMoves.get(last);
      if (key ? key.defaultPrevented || last.step.effect : last.step.command !== 'selectText' || isEditorLike(field))
        break;
      stepList.remove(last);
      caretMoved = true;
    }
    const typingStep = this.#typingStep;
    if (typingStep?.entry === stepList.last) typingStep?.followRedraw(field);
    if (
      typingStep &&
      this.#continues(field) &&
      (!isEditorLike(field) || !via || !typingStep.via || typingStep.via === via)
    ) {
      const replacesAll =
        via === 'insert' &&
        isTextField(field) &&
        field.value !== '' &&
        (field.selectionStart === null || replacesValue(field));
      if (via && (caretMoved || replacesAll)) typingStep.useFinalValue(before, replacesValue(field));
      return typingStep;
    }
    typingStep?.pause();
    const last = stepList.last;
    // A code in a box per character is one secret: the app moves the focus on, in the replay too.
    if (typingStep && typingStep.entry === last && [typingStep.field, field].every(takesOneCharacter)) {
      if (secrets.fields.kindOf(typingStep.field)) {
        secrets.fields.mark(field, 'oneTimeCode');
        return Object.assign(typingStep, { field });
      }
    }
    const { command, args, effect, dialogs } = last?.step ?? {};
    const plainClick = command === 'click' && !args?.button && !args?.modifiers && !effect && !dialogs;
    return (this.#typingStep = new TypingStep(
      this.#context,
      field,
      before,
      plainClick && last?.element === field && !isEditorLike(field) ? last : undefined,
    ));
  }

  #edit(element: Element, text: string, via: Via): void {
    const field = fieldAt(element);
    if (!field) return;
    this.#removeKeyStep();
    this.#inputRecorded = true;
    this.#stepFor(field, via).insert(text, via);
  }

  #paste({ clipboardData }: ClipboardEvent, element: Element): void {
    const text = clipboardData?.getData('text/plain').replace(/\r\n?/g, '\n');
    if (text && fieldAt(element)) return this.#edit(element, text, 'paste');
    // On Linux a middle click pastes too, and means nothing by it.
    if (!this.#key) return;
    this.#removeKeyStep();
    markUnsupported(this.#context, PASTE_OUTSIDE_A_FIELD);
  }

  #beforeInput({ inputType, data, isComposing }: InputEvent, element: Element): void {
    const field = fieldAt(element);
    this.#before = field && { field, value: fieldValue(field) ?? '' };
    const byCharacterKey = !!this.#key && writesCharacter(this.#key.event);
    if (!field || isPickedField(field) || isComposing || /Composition|Paste/.test(inputType) || byCharacterKey) return;
    if (inputType === 'insertText' && data) this.#edit(field, data, this.#key ? 'keys' : 'insert');
    else if (isEditorLike(field)) return;
    else if (inputType === 'insertLineBreak' && field.localName === 'textarea') this.#edit(field, '\n', 'keys');
    else if (inputType !== 'insertLineBreak') this.#inputRecorded = false;
  }

  /** Chromium marks this event as not trusted. */
  #compositionEnd(event: CompositionEvent): void {
    const field = eventElement(event);
    if (field && !this.#context.suspendedBy.size && this.#continues(fieldAt(field) ?? field))
      this.#edit(field, event.data, 'insert');
  }

  #input(event: Event): void {
    const context = this.#context;
    const element = eventElement(event);
    const field = element && !context.suspendedBy.size && !isOwnEvent(event) ? fieldAt(element) : undefined;
    if (!field) return;
    const expected = this.#inputRecorded || (event as InputEvent).isComposing || isEditorLike(field);
    if (event.isTrusted) this.#inputRecorded = false;
    if (expected || !event.isTrusted) {
      if (this.#continues(field) && !isPickedField(field)) return this.#typingStep?.write();
      // Password managers and test tools fill a field by script. The app does that too, but in answer to something.
      const unprompted = !context.isNested(event) && (isPickedField(field) || context.sinceLastInput > 1000);
      if (event.isTrusted || isEditorLike(field) || !unprompted || deepActiveElement(field.ownerDocument) !== field)
        return;
    }
    this.#removeKeyStep();
    // A script or a password manager sets the whole value.
    const before = event.isTrusted && this.#before?.field === field ? this.#before.value : '';
    this.#before = undefined;
    this.#stepFor(field, undefined, before).useFinalValue(before, (field as HTMLInputElement).value === '');
  }
}
