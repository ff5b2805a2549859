import { composedContains, isElement, type AppWindow } from '../../dom/composed.js';
import { isControl } from '../../dom/controls.js';
import {
  controlOf,
  editorOf,
  isChecked,
  isEnabled,
  isInput,
  isSelect,
  isTextField,
  toggleOf,
} from '../../dom/fields.js';
import type { Point } from '../../dom/frames.js';
import { selectedSpan, selectionIn } from '../../dom/text-offsets.js';
import { boxOf } from '../../dom/visibility.js';
import { modifierNames } from '../../model/keys.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { Entry } from '../step-list.js';
import { pressTarget } from '../naming/press-target.js';
import { menuName } from '../naming/target-name.js';
import type { ArgsOf, RecorderContext, ElementTarget } from '../context.js';
import { DropZones, positionIn } from './drop-zones.js';

interface Press {
  entry: Entry;
  elementTarget: ElementTarget;
  args: ArgsOf<'click'>;
  start: Point;
  box: DOMRect;
  wasChecked: boolean | undefined;
  down: boolean;
  zones?: DropZones;
  /** The browser's own drag and drop has taken over. */
  native?: boolean;
  changedWhileMoving?: boolean;
}

const DRAG_THRESHOLD_PX = 4;
/** A hand slips this far during a click. */
const SLIP_PX = 10;
/** When to look whether a box has been ticked: frameworks may take a moment, or undo it. */
const TOGGLE_CHECKS_MS = [0, 60, 300];

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

function isOnScrollbar(element: Element, { clientX, clientY }: MouseEvent): boolean {
  const { left, top } = element === element.ownerDocument.documentElement ? { left: 0, top: 0 } : boxOf(element);
  const beyond = (offset: number, visible: number, scrolls: boolean): boolean =>
    scrolls && visible > 0 && offset >= visible;
  return (
    beyond(clientX - left - element.clientLeft, element.clientWidth, element.scrollHeight > element.clientHeight) ||
    beyond(clientY - top - element.clientTop, element.clientHeight, element.scrollWidth > element.clientWidth)
  );
}

const takesText = (element: Element): boolean => isTextField(controlOf(element)) || !!editorOf(element);

/** Records a click at the moment of the press, since menus act and vanish then, and revises it as the gesture unfolds. */
export class Presses implements PageWatcher {
  readonly #context: RecorderContext;
  #press: Press | undefined;
  #previous: Press | undefined;

  constructor(context: RecorderContext) {
    this.#context = context;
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
    context.listen(window, 'keydown', () => this.#checkToggle(this.#press, true), signal);
  }

  /** What the app changes in its handlers for the click is the click's effect. Earlier changes may come from a field losing the focus. */
  mutations(): void {
    const press = this.#press;
    if (!press) return;
    if (press.down && press.zones) press.changedWhileMoving = true;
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
    this.#checkToggle(this.#press, true);
    const context = this.#context;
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
    const wasChecked = toggleOf(element) && !event.button && !modifiers.length ? isChecked(element) : undefined;
    this.#previous = this.#press;
    this.#press = {
      entry: context.add('click', args, elementTarget),
      elementTarget,
      args,
      start,
      box,
      wasChecked,
      down: event.type === 'pointerdown',
    };
  }

  #move(event: MouseEvent): void {
    const press = this.#press;
    if (!press?.down || event.view !== press.elementTarget.element.ownerDocument.defaultView) return;
    // The release went unseen: a native list or menu took it.
    if (!event.buttons && !press.native) press.down = false;
    if (
      !press.down ||
      press.args.button ||
      isTextField(press.elementTarget.element) ||
      isInput(press.elementTarget.element)
    )
      return;
    // Boxes are taken at the first move, before the app has had one to react to.
    press.zones ??= new DropZones(press.elementTarget.element, (element) => this.#context.targetOf(element));
    if (distance(press.start, pointOf(event)) > DRAG_THRESHOLD_PX) press.zones.at(pointOf(event));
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
    const { entry, elementTarget, start, box, zones, native, changedWhileMoving } = press;
    const end = pointOf(event);
    const moved = distance(start, end);
    const stayedOn =
      moved <= SLIP_PX ||
      (isControl(elementTarget.element) &&
        !changedWhileMoving &&
        composedContains(elementTarget.element, event.composedPath()[0] as Node));
    if (native && event.type === 'dragend' && !changedWhileMoving) return this.#context.stepList.remove(entry);
    if (!zones || moved <= DRAG_THRESHOLD_PX) return;
    if (
      !native &&
      (editorOf(elementTarget.element) || !changedWhileMoving) &&
      this.#recordSelection(elementTarget, entry)
    )
      return;
    const drop =
      native || !stayedOn || (changedWhileMoving && !isControl(elementTarget.element)) ? zones.at(end) : undefined;
    if (!drop) return;
    // Where nothing else lies beneath, as on a canvas, the drag is within the element.
    const within = !native && positionIn(box, end);
    const staysWithin = within && [within.x, within.y].every((share) => share >= 0 && share <= 1);
    const args = { position: positionIn(box, start), toPosition: staysWithin ? within : drop.position };
    const to = staysWithin ? structuredClone(elementTarget.target) : drop.elementTarget.target;
    this.#context.revise(
      entry,
      'drag',
      { ...args, target: elementTarget.target, to },
      changedWhileMoving ? { effect: 'changes-page' } : {},
    );
  }

  /** Turns `entry` into the selection that the gesture made, or adds a step for it. False if no text is selected. */
  #recordSelection({ element }: ElementTarget, entry?: Entry): boolean {
    const selection = selectionIn(element);
    const around = selection?.rangeCount ? selection.getRangeAt(0).commonAncestorContainer : undefined;
    const holder = editorOf(element) ?? (isElement(around) ? around : around?.parentElement);
    const [start = 0, end = 0] = (holder && selectedSpan(holder)) ?? [];
    if (!holder || start === end) return false;
    const elementTarget = this.#context.targetOf(holder);
    const args = { start, end, target: elementTarget.target };
    if (entry) this.#context.revise(entry, 'selectText', args);
    else this.#context.add('selectText', args, elementTarget);
    return true;
  }

  #click(event: MouseEvent, leaf: Element): void {
    // A screen reader clicks without a pointer. Keys, labels and lists do too, but those are recorded as what caused them.
    const fromList = !!leaf.closest('select');
    if (event.detail === 0 && !fromList && !this.#context.eventInTask && !this.#press?.down) this.#down(event, leaf);
    const press = this.#press;
    if (!press || press.entry !== this.#context.stepList.last) return;
    if (leaf === toggleOf(press.elementTarget.element)) this.#checkToggle(press);
    for (const delay of TOGGLE_CHECKS_MS) setTimeout(() => this.#checkToggle(press), delay);
    if (event.detail > 2 && editorOf(press.elementTarget.element))
      this.#recordSelection(press.elementTarget, press.entry);
  }

  #checkToggle(press: Press | undefined, forTheLastTime = false): void {
    if (press?.wasChecked === undefined || !/^(click|setChecked)$/.test(press.entry.step.command)) return;
    const { entry, elementTarget, args, wasChecked } = press;
    const checked = isChecked(elementTarget.element);
    if (forTheLastTime) press.wasChecked = undefined;
    const command = checked !== undefined && checked !== wasChecked ? 'setChecked' : 'click';
    if (command === entry.step.command) return;
    const effect = entry.step.effect === 'navigates' ? entry.step.effect : undefined;
    if (command === 'click') this.#context.revise(entry, command, args);
    else this.#context.revise(entry, command, { checked, target: elementTarget.target }, { effect });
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
    this.#context.revise(first.entry, 'doubleClick', first.args, {
      effect: first.entry.step.effect ?? second.entry.step.effect,
    });
    this.#press = first;
    if (editorOf(first.elementTarget.element)) this.#recordSelection(first.elementTarget);
  }
}
