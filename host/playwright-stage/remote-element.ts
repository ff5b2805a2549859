import { sameData } from '../../sdk/util/same-data.js';
import { originOf } from '../../sdk/flow/secret-origins.js';
import type { ElementRef } from '../../sdk/injected/host/wire.js';
import type { ElementHandle } from '../../sdk/injected/remote.js';
import type { DriverLink } from './driver-link.js';

interface AnsweredCall {
  call: unknown;
  value: unknown;
}

export class RemoteElement implements ElementHandle {
  /** It came with the element, and holds for the first call alone. */
  #answered: AnsweredCall | undefined;

  constructor(
    readonly link: DriverLink,
    readonly ref: ElementRef,
    answered?: AnsweredCall,
    /** In its page's capture. */
    readonly nodeId?: number,
  ) {
    this.#answered = answered;
  }

  /** As the browser tells it, which no page can forge. A frame without a URL of its own belongs to its parent. */
  get url(): string {
    let { frame } = this.link;
    while (!originOf(frame.url()) && frame.parentFrame()) frame = frame.parentFrame() ?? frame;
    return frame.url();
  }

  readonly call = (async (name: string, ...args: unknown[]) => {
    const answered = this.#answered;
    this.#answered = undefined;
    return answered && sameData(answered.call, [name, ...args])
      ? answered.value
      : this.link.ask('callElement', this.ref, name, args);
  }) as ElementHandle['call'];
}

export function remote(handle: ElementHandle): RemoteElement {
  if (handle instanceof RemoteElement) return handle;
  throw new Error('This handle belongs to another stage.');
}
