import type { Replayer } from '@rrweb/replay';
import { EventType, IncrementalSource, type eventWithTime } from '@rrweb/types';
import pTimeout from 'p-timeout';
import { composedParent } from '../../sdk/dom/composed.js';
import { HealError } from '../../sdk/model/problem.js';
import type { Box } from '../../sdk/injected/check-functions.js';
import type { RunSource, Scene } from './run-source.js';

/** A step's capture is taken just before it acts, often in the same millisecond. This moves the act to its end. */
function separatePresses(events: eventWithTime[]): void {
  let pressedAt: number | undefined;
  for (const event of events) {
    if (event.type === EventType.IncrementalSnapshot && event.data.source === IncrementalSource.MouseInteraction) {
      pressedAt = event.timestamp;
    }
    if (event.timestamp === pressedAt) event.timestamp += 0.75;
  }
}

/** A capture, rebuilt in a frame that runs no script. Times are on the capture's clock. */
export class CaptureView {
  private constructor(
    private readonly replayer: Replayer,
    readonly start: number,
    readonly end: number,
  ) {}

  static async open(source: RunSource, ownerId: string, root: Element): Promise<CaptureView> {
    const events = await source.captureOf(ownerId);
    const [first, last] = [events[0], events.at(-1)];
    if (!first || !last || !events.some(({ type }) => type === EventType.FullSnapshot)) {
      throw new HealError({
        code: 'capability-missing',
        what: 'There is no capture.',
        why: 'The page was not captured, or its capture is no longer kept.',
        next: 'Run the flow again.',
      });
    }
    separatePresses(events);
    const Replayer = await source.replayer();
    const replayer = new Replayer(events, {
      root,
      mouseTail: false,
      showWarning: false,
      triggerFocus: false,
      pauseAnimation: false,
      insertStyleRules: [STILL],
    });
    Object.assign(replayer.iframe, { title: 'The captured page', tabIndex: -1 });
    return new CaptureView(replayer, first.timestamp, last.timestamp);
  }

  get frame(): HTMLIFrameElement {
    return this.replayer.iframe;
  }

  /** Includes what happened in that very millisecond. */
  show(at: number): void {
    this.replayer.pause(Math.max(0, at - this.start) + 0.5);
  }

  play(from: number): void {
    this.replayer.play(Math.max(0, from - this.start));
  }

  elementOf(nodeId: number | undefined): HTMLElement | undefined {
    const node = nodeId === undefined ? null : this.replayer.getMirror().getNode(nodeId);
    return node?.nodeType === Node.ELEMENT_NODE && node.isConnected ? (node as HTMLElement) : undefined;
  }

  /** An assertion can fail on an element that was out of sight. Not `scrollIntoView`, which would scroll our page too. */
  reveal(nodeId: number | undefined): void {
    const element = this.elementOf(nodeId);
    if (!element) return;
    const { documentElement, scrollingElement } = element.ownerDocument;
    for (let outer = composedParent(element); outer; outer = composedParent(outer)) {
      const isPage = outer === documentElement;
      const scroller = isPage ? scrollingElement : outer;
      const top = element.getBoundingClientRect().top - (isPage ? 0 : outer.getBoundingClientRect().top);
      const bottom = top + element.getBoundingClientRect().height;
      if (!scroller || bottom - top > scroller.clientHeight) continue;
      if (top < 0 || bottom > scroller.clientHeight) scroller.scrollTop += (top + bottom - scroller.clientHeight) / 2;
    }
  }

  /** In the captured viewport. */
  boxOf(nodeId: number | undefined): Box | undefined {
    const node = this.elementOf(nodeId);
    if (!node) return undefined;
    const { x, y, width, height } = node.getBoundingClientRect();
    const box = { x, y, width, height };
    let frame = node.ownerDocument?.defaultView?.frameElement;
    for (; frame && frame !== this.frame; frame = frame.ownerDocument.defaultView?.frameElement) {
      box.x += frame.getBoundingClientRect().x + frame.clientLeft;
      box.y += frame.getBoundingClientRect().y + frame.clientTop;
    }
    return width && height ? box : undefined;
  }

  close(): void {
    this.replayer.destroy();
  }
}

/** A rebuilt page would start its animations anew, and a still capture would catch them at their first frame. */
const STILL =
  '*, *::before, *::after { animation-duration: 0s !important; transition: none !important; scroll-behavior: auto !important; }';

/** Rebuilds the scene out of sight for as long as `work` takes. */
export async function withScene<T>(
  source: RunSource,
  scene: Scene,
  work: (page: Window, target?: HTMLElement) => Promise<T> | T,
): Promise<T> {
  const holder = document.createElement('div');
  Object.assign(holder.style, { position: 'fixed', top: '0', left: '0', opacity: '0', pointerEvents: 'none' });
  holder.inert = true;
  document.body.append(holder);
  try {
    const view = await CaptureView.open(source, scene.ownerId, holder);
    try {
      view.show(scene.at);
      const page = view.frame.contentWindow as Window;
      const images = Promise.allSettled([...page.document.images].map((image) => image.decode()));
      await pTimeout(images, { milliseconds: 2000, message: false });
      view.reveal(scene.nodeId);
      return await work(page, view.elementOf(scene.nodeId));
    } finally {
      view.close();
    }
  } finally {
    holder.remove();
  }
}
