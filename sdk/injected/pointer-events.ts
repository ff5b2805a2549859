import type { Point } from '../dom/frames.js';
import type { Modifiers } from '../model/keys.js';

export interface PointerState extends Partial<Modifiers> {
  point: Point;
  button?: number;
  buttons?: number;
  detail?: number;
  movementX?: number;
  movementY?: number;
  relatedTarget?: Element | undefined;
  dataTransfer?: DataTransfer;
  deltaX?: number;
  deltaY?: number;
}

export const POINTER_ID = 1;

/** Sends one pointer, mouse, wheel or drag event, built in the element's own window. False if the app cancelled it. */
export function firePointer(element: Element, type: string, { point, ...state }: PointerState): boolean {
  const view = element.ownerDocument.defaultView;
  if (!view) return true;
  const stays = /^(mouse|pointer)(enter|leave)$/.test(type);
  const isPointer = /pointer/.test(type);
  const init = {
    ...state,
    view,
    bubbles: !stays,
    cancelable: !stays,
    composed: !stays,
    clientX: point.x,
    clientY: point.y,
    screenX: point.x,
    screenY: point.y,
    button: state.button ?? (isPointer ? -1 : 0),
    pointerId: POINTER_ID,
    pointerType: 'mouse',
    isPrimary: true,
    pressure: state.buttons ? 0.5 : 0,
    detail: isPointer ? 0 : state.detail,
  };
  if (state.dataTransfer) return element.dispatchEvent(new view.DragEvent(type, init));
  if (type === 'wheel') return element.dispatchEvent(new view.WheelEvent(type, init));
  const Kind = isPointer || /^(click|auxclick|contextmenu)$/.test(type) ? view.PointerEvent : view.MouseEvent;
  return element.dispatchEvent(new Kind(type, init));
}
