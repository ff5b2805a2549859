import { composedContains, type AppWindow } from '../../dom/composed.js';
import { isControl } from '../../dom/controls.js';
import {
  controlOf,
  editorOf,
  isChecked,
  isEnabled,
  isInput,
  isSelect,
  isTextField,
  keyCatcherIn,
  toggleOf,
} from '../../dom/fields.js';
import type { Point } from '../../dom/frames.js';
import { boxOf } from '../../dom/visibility.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { Entry } from '../step-list.js';
import { pressTarget } from '../naming/press-target.js';
import { menuName } from '../naming/target-name.js';
import type { ArgsOf, RecorderContext, ElementTarget } from '../context.js';
import { DropZones, positionIn } from './drop-zones.js';
import { DRAG_THRESHOLD_PX, PointerTrail } from './pointer-trail.js';
import { recordCaret, recordSelection } from './selections.js';
import { markUnsupported } from './unsupported.js';
import { isModifier, modifierNames } from '../../model/keys.js';
import { LONG_HOLD_MS } from '../../model/timing.js';
import { DRAG_ACROSS_FRAMES, KEY_DURING_DRAG, SEVERAL_POINTERS } from '../warnings.js';

interface Press {
  entry: Entry;
  elementTarget: ElementTarget;
  args: ArgsOf<'click'>;
  start: Point;
  trail: PointerTrail;
  box: DOMRect;
  wasChecked: boolean | undefined;
  /** The press hit the control's decoration. */
  covered: boolean;
  down: boolean;
  zones?: DropZones;
  /** The browser's own drag and drop has taken over. */
  native?: boolean;
  changedWhileMoving?: boolean;
}

/** A hand slips this far during a click. */
const SLIP_PX = 10;
/** How far a drag may stray from its recorded path: on a drawing, and on its way to another element. */
const TOLERANCE_PX = { within: 3, between: 30 };
/** Pagers and tabs carry `aria-checked` too. */
const TOGGLE = 'input, [role=checkbox], [role=switch], [role=radio], [role=menuitemcheckbox], [role=menuitemradio]';

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });

function isOnScrollbar(element: Element, { clientX, clientY }: MouseEvent): boolean {
  const { left, top } = element === element.ownerDocument.documentElement ? { left: 0, top: 0 } : boxOf(element);
  const beyond = (offset: number, visible: number, scrolls: boolean): boolean =>
    scrolls && visible > 0 && offset >= visible;
  return (
    beyond(clientX - left - element.clientLeft, element.clientWidth, element.scrollHeight > element.clientHeight) ||
    beyond(clientY - top - element.clientTop, element.clientHeight, element.scrollWidth > element.clientWidth)
  );
}

const takesText = (element: Element): boolean =>
  isTextField(controlOf(element)) || !!editorOf(element) || !!keyCatcherIn(element);

/** Records a click at the moment of the press, since menus act and vanish then, and revises it as the gesture unfolds. */
export class Presses implements PageWatcher {
  readonly #context: RecorderContext;
  #press: Press | undefined;
  #previous: Press | undefined;

  constructor(context: RecorderContext) {
    this.#context = context;
    context.prerequisites.push((next, command) => this.#addCaret(next, command));
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const context = this.#context;
    context.listen(window, 'pointerdown', (event, leaf) => this.#down(event, leaf), signal);
    context.listen(window, ['pointermove', 'dragover'], (event) => this.#move(event), signal);
    context.listen(window, 'dragstart', (event) => this.#beginNativeDrag(event), signal);
    context.listen(window, ['pointerup', 'drop', 'dragend'], (event) => this.#up(event), signal);
    context.listen(window, 'pointercancel', () => this.#cancel(), signal);
    context.listen(window, 'click', (event, leaf) => this.#click(event, leaf), signal);
    context.listen(window, 'dblclick', () => this.#doubleClick(), signal);
    context.listen(window, 'keydown', (event) => this.#keyDown(event), signal);
  }

  /** Looks a last time whether the press has ticked its box. */
  flush(): void {
    this.#checkToggle(this.#press, true);
  }

  /** Typing says itself where it goes, and a second press in the field moves the caret again. */
  #addCaret(next: Element | undefined, command: string): void {
    const { entry, elementTarget } = this.#press ?? {};
    const field = elementTarget?.element;
    if (!field || entry !== this.#context.stepList.last || !/^(click|doubleClick)$/.test(entry?.step.command ?? ''))
      return;
    if (next !== field ? command === 'click' : command === 'press') recordCaret(this.#context, field);
  }

  #keyDown({ key, repeat }: KeyboardEvent): void {
    const press = this.#press;
    if (!press?.down) return this.flush();
    if (repeat || isModifier(key) || press.trail.reach <= SLIP_PX) return;
    press.down = false;
    markUnsupported(this.#context, KEY_DURING_DRAG, press.entry);
  }

  /** What the app changes in its handlers for the click is the click's effect. Earlier changes may come from a field losing the focus. */
  mutations(): void {
    const press = this.#press;
    if (!press) return;
    if (press.down && press.zones) press.changedWhileMoving = true;
    // An app may tick the box only when its server has answered.
    if (!press.down) this.#checkToggle(press);
    const { step, element } = press.entry;
    const answered = /^(pointerup|click|dblclick|drop)$/.test(this.#context.eventInTask?.type ?? '');
    const judged =
      !!element && !takesText(element) && !isSelect(element) && /^(click|doubleClick|drag)$/.test(step.command);
    if (answered && judged && !step.effect && press.entry === this.#context.lastAction) {
      this.#context.stepList.revise(press.entry, { effect: 'changes-page' });
    }
  }

  #down(event: MouseEvent, leaf: Element): void {
    if (event.button > 2 || isOnScrollbar(leaf, event)) return;
    const context = this.#context;
    if (this.#press?.down && (event as PointerEvent).isPrimary === false) {
      this.#press.down = false;
      return markUnsupported(context, SEVERAL_POINTERS, this.#press.entry);
    }
    this.flush();
    const element = pressTarget(leaf);
    // The browser tells of a press on a disabled control, but nothing comes of it.
    if (controlOf(element).matches(':disabled')) return void (this.#press = undefined);
    const elementTarget = context.targetOf(element);
    const menu = menuName(
      element,
      (context.lastAction?.step.args as Partial<ArgsOf<'click'>> | undefined)?.target?.fingerprint?.name,
    );
    if (menu) elementTarget.target.menu = context.secrets.redactor.pageText(menu);

    const [start, box, modifiers] = [pointOf(event), boxOf(element), modifierNames(event)];
    // On a plain control any point will do. Elsewhere the place may be the meaning: a caret, a slider, the × in a tab.
    const placeMatters =
      !isControl(element) ||
      element.matches('[role=tab], [role=option], [role=slider], [role=combobox], [role=textbox]');
    const args: ArgsOf<'click'> = {
      ...(event.button > 0 && { button: event.button === 1 ? 'middle' : 'right' }),
      ...(modifiers.length && { modifiers }),
      ...(!isEnabled(element) && { whileDisabled: true }),
      ...(placeMatters && event.isTrusted && event.type === 'pointerdown' && { position: positionIn(box, start) }),
      target: elementTarget.target,
    };
    const wasChecked =
      toggleOf(element)?.matches(TOGGLE) && !event.button && !modifiers.length ? isChecked(element) : undefined;
    this.#previous = this.#press;
    this.#press = {
      entry: context.add('click', args, elementTarget),
      elementTarget,
      args,
      start,
      trail: new PointerTrail(start),
      box,
      wasChecked,
      covered: isInput(element) && leaf !== element,
      down: event.type === 'pointerdown',
    };
  }

  #move(event: MouseEvent): void {
    const press = this.#press;
    if (!press?.down || event.view !== press.elementTarget.element.ownerDocument.defaultView) return;
    // The release went unseen: a native list or menu took it.
    if (!event.buttons && !press.native) press.down = false;
    if (!press.down) return;
    press.trail.moveTo(pointOf(event));
    if (isTextField(press.elementTarget.element) || isInput(press.elementTarget.element)) return;
    // Boxes are taken at the first move, before the app has had one to react to.
    press.zones ??= new DropZones(press.elementTarget.element, (element) => this.#context.targetOf(element));
    if (press.trail.reach <= DRAG_THRESHOLD_PX) return;
    const startedAt = performance.now();
    press.zones.at(pointOf(event));
    press.trail.discount(performance.now() - startedAt);
  }

  #beginNativeDrag(event: DragEvent): void {
    const press = this.#press;
    if (!press?.down) return;
    this.#move(event);
    press.native = true;
    setTimeout(() => (press.native = !event.defaultPrevented));
  }

  #cancel(): void {
    // A finger that scrolls.
    if (!this.#press?.down || this.#press.native) return;
    this.#press.down = false;
    this.#context.stepList.remove(this.#press.entry);
  }

  #up(event: MouseEvent): void {
    const press = this.#press;
    if (!press?.down) return;
    press.down = false;
    const { entry, elementTarget, trail, native, changedWhileMoving } = press;
    const { element } = elementTarget;
    entry.at = Date.now();
    if (event.view !== element.ownerDocument.defaultView) {
      if (event.type === 'drop') markUnsupported(this.#context, DRAG_ACROSS_FRAMES, entry);
      return;
    }
    if (native && event.type === 'dragend' && !changedWhileMoving) return this.#context.stepList.remove(entry);
    trail.moveTo(pointOf(event), true);
    const hasMoved = !!press.zones && trail.reach > DRAG_THRESHOLD_PX;
    const maySelect =
      hasMoved && !native && !press.args.button && !press.args.modifiers && (editorOf(element) || !changedWhileMoving);
    if (maySelect && recordSelection(this.#context, element, entry)) return;
    if (hasMoved && this.#recordDrag(press, event)) return;
    if (trail.hold && !takesText(element) && entry.step.command === 'click')
      this.#context.revise(entry, 'click', (press.args = { hold: trail.hold, ...press.args }));
    // A tick would be replayed as a short click.
    if ((trail.hold ?? 0) >= LONG_HOLD_MS && !isInput(controlOf(element))) press.wasChecked = undefined;
  }

  /** False for a hand that slipped during a click. */
  #recordDrag(press: Press, event: MouseEvent): boolean {
    const { entry, elementTarget, start, trail, box, zones, native, changedWhileMoving } = press;
    const { element, target } = elementTarget;
    const end = pointOf(event);
    const stayedOn =
      trail.reach <= SLIP_PX ||
      (isControl(element) && !changedWhileMoving && composedContains(element, event.composedPath()[0] as Node));
    if (!native && stayedOn && (!changedWhileMoving || isControl(element))) return false;
    // Where nothing else lies beneath, as on a canvas, the drag is within the element.
    const within = positionIn(box, end);
    const staysWithin = !native && [within.x, within.y].every((share) => share >= 0 && share <= 1);
    const drop = staysWithin ? undefined : zones?.at(end);
    const modifiers = [...new Set([...(press.args.modifiers ?? []), ...modifierNames(event)])];
    const args = {
      button: press.args.button,
      modifiers: modifiers.length ? modifiers : undefined,
      hold: trail.hold,
      path: trail.path(TOLERANCE_PX[drop ? 'between' : 'within']),
      position: positionIn(box, start),
      toPosition: drop?.position ?? within,
      target,
      to: drop?.elementTarget.target ?? structuredClone(target),
    };
    this.#context.revise(entry, 'drag', args, changedWhileMoving ? { effect: 'changes-page' } : {});
    return true;
  }

  #click(event: MouseEvent, leaf: Element): void {
    // A screen reader clicks without a pointer. Keys, labels and lists do too, but those are recorded as what caused them.
    const fromList = !!leaf.closest('select');
    if (event.detail === 0 && !fromList && !this.#context.eventInTask && !this.#press?.down) this.#down(event, leaf);
    const press = this.#press;
    if (!press || press.entry !== this.#context.stepList.last) return;
    if (leaf === toggleOf(press.elementTarget.element)) this.#checkToggle(press);
    setTimeout(() => this.#checkToggle(press));
    const { element } = press.elementTarget;
    if (event.detail > 2 && !isControl(element) && press.entry.step.command === 'click')
      recordSelection(this.#context, element, press.entry);
  }

  #checkToggle(press: Press | undefined, forTheLastTime = false): void {
    if (press?.wasChecked === undefined || !/^(click|setChecked)$/.test(press.entry.step.command)) return;
    const { entry, elementTarget, args, wasChecked, covered } = press;
    const checked = isChecked(elementTarget.element);
    if (forTheLastTime) press.wasChecked = undefined;
    const command = checked !== undefined && checked !== wasChecked ? 'setChecked' : 'click';
    if (command === entry.step.command) return;
    const effect = entry.step.effect === 'navigates' ? entry.step.effect : undefined;
    if (command === 'click') this.#context.revise(entry, command, args);
    else
      this.#context.revise(
        entry,
        command,
        { checked, covered: covered || undefined, target: elementTarget.target },
        { effect },
      );
  }

  #doubleClick(): void {
    const [first, second] = [this.#previous, this.#press];
    const { stepList } = this.#context;
    const [before, last] = stepList.entries.slice(-2);
    if (!first || !second || before !== first.entry || last !== second.entry) return;
    // Two quick clicks on a box tick and clear it. Two on a button that replaces itself are clicks on two buttons.
    const sameElement =
      first.elementTarget.element === second.elementTarget.element ||
      (!first.elementTarget.element.isConnected && !isControl(second.elementTarget.element));
    if (
      !sameElement ||
      first.wasChecked !== undefined ||
      first.entry.step.command !== 'click' ||
      first.entry.step.effect === 'navigates'
    )
      return;
    stepList.remove(second.entry);
    const { hold, ...args } = first.args;
    this.#context.revise(first.entry, 'doubleClick', args, {
      effect: first.entry.step.effect ?? second.entry.step.effect,
    });
    this.#press = first;
    if (editorOf(first.elementTarget.element)) recordSelection(this.#context, first.elementTarget.element);
  }
}
