import type { ElementRef } from '../../sdk/stage/agent/wire.js';
import type { ElementHandle } from '../../sdk/stage/stage.js';
import type { AgentLink } from './agent-link.js';

export class RemoteElement implements ElementHandle {
  constructor(
    readonly link: AgentLink,
    readonly ref: ElementRef,
  ) {}

  readonly call = ((name: string, ...args: unknown[]) =>
    this.link.ask('callElement', this.ref, name, args)) as ElementHandle['call'];
}

export function remote(handle: ElementHandle): RemoteElement {
  if (handle instanceof RemoteElement) return handle;
  throw new Error('This handle belongs to another stage.');
}
