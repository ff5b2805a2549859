import { windowOf } from './composed.js';

export interface Point {
  x: number;
  y: number;
}

export const isFrame = (element: Element): element is HTMLIFrameElement =>
  element.localName === 'iframe' || element.localName === 'frame';

/** Undefined for a window on another origin, which includes the browser's error pages. */
export function documentOf(window: Window | null | undefined): Document | undefined {
  try {
    return window?.document;
  } catch {
    return undefined;
  }
}

/** The frame elements between `root` and the element, outermost first. */
export function framesAround(element: Element, root: Window): Element[] {
  const frames = [];
  for (let window = windowOf(element); window !== root && window.frameElement; window = windowOf(window.frameElement)) {
    frames.unshift(window.frameElement);
  }
  return frames;
}

/** Where a point of a frame's viewport lies in the viewport around the frame, which may be scaled. */
export function outOfFrame({ x, y }: Point, frame: Element): Point {
  const box = frame.getBoundingClientRect();
  const scale = box.width / ((frame as HTMLElement).offsetWidth || box.width || 1);
  return { x: box.left + (frame.clientLeft + x) * scale, y: box.top + (frame.clientTop + y) * scale };
}
