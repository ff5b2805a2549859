// No stage can hold a WebSocket's messages from outside once it is open, so the page does.
import type { AppWindow } from '../dom/composed.js';
import { patch } from '../dom/patch.js';

interface Held {
  url: string;
  text: string;
  send(): void;
}

const held: Held[] = [];
let holding = new AbortController();

export const heldMessageFunctions = {
  /** Binary messages cannot be compared, but wait their turn. */
  holdMessages(window: Window): void {
    holding.abort();
    holding = new AbortController();
    const hold = (send: WebSocket['send']): typeof send =>
      function (this: WebSocket, data) {
        held.push({ url: this.url, text: typeof data === 'string' ? data : '', send: () => send.call(this, data) });
      };
    patch((window as AppWindow).WebSocket.prototype, 'send', hold, holding.signal);
  },

  heldMessages: (): { url: string; text: string }[] => held.map(({ url, text }) => ({ url, text })),

  /** For the oldest ones, in order: whether to send or to drop each. */
  releaseMessages(_: Window, passes: boolean[]): void {
    for (const [index, message] of held.splice(0, passes.length).entries()) if (passes[index]) message.send();
  },

  endHoldingMessages(): void {
    holding.abort();
    for (const message of held.splice(0)) message.send();
  },
};
