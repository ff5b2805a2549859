import { patch } from '../dom/patch.js';
import type { BodySource, Observer, OpenRequest } from './observer.js';
import type { PageWatcher } from './pages/watch-pages.js';

export const SOCKET_OPENED = { response: { status: 101 } };

/** Reports WebSockets and their messages. One that is older than the probe is reported from the first message it sends. */
export const socketProbe = (observer: Observer): PageWatcher => ({
  globals(window, signal) {
    const known = new WeakMap<WebSocket, OpenRequest>();
    function follow(socket: WebSocket): OpenRequest {
      const request = observer.start(window, 'websocket', { method: 'GET', url: socket.url });
      known.set(socket, request);
      if (socket.readyState === socket.OPEN) request.finish(SOCKET_OPENED);
      socket.addEventListener('open', () => request.finish(SOCKET_OPENED), { signal });
      socket.addEventListener('error', () => request.finish({ failure: 'failed' }), { signal });
      socket.addEventListener('message', ({ data }) => request.message(false, data as BodySource), { signal });
      return request;
    }
    const noteSend = (send: WebSocket['send']): typeof send =>
      function (this: WebSocket, data) {
        send.call(this, data);
        if (this.readyState === this.OPEN) (known.get(this) ?? follow(this)).message(true, data);
      };
    const noteNew = (Socket: typeof WebSocket): typeof Socket =>
      class extends Socket {
        constructor(...args: ConstructorParameters<typeof Socket>) {
          super(...args);
          follow(this);
        }
      };
    patch(window.WebSocket.prototype, 'send', noteSend, signal);
    patch(window, 'WebSocket', noteNew, signal);
  },
});
