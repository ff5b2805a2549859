import type { AppWindow } from '../../dom/composed.js';
import { patch } from '../../dom/patch.js';
import type { SocketServer } from '../../stage/stage.js';

/** Gives a page WebSockets that talk to `server`, and open no connection. */
export function mockSockets(
  window: AppWindow,
  isMocked: (url: string) => boolean,
  server: SocketServer,
  signal: AbortSignal,
): void {
  const { CONNECTING, OPEN, CLOSING, CLOSED } = window.WebSocket;

  function mockSocket(url: string, protocols: string | string[] = []): EventTarget {
    const fire = (event: Event): void => {
      (Reflect.get(socket, `on${event.type}`) as EventListener | undefined)?.call(socket, event);
      socket.dispatchEvent(event);
    };
    const later = (work: () => void): void => void window.setTimeout(work);
    const socket = Object.assign(new window.EventTarget(), {
      ...{ CONNECTING, OPEN, CLOSING, CLOSED, url, bufferedAmount: 0, extensions: '', binaryType: 'blob' },
      protocol: [protocols].flat()[0] ?? '',
      readyState: Number(CONNECTING),
      send: (data: unknown): void => hear(typeof data === 'string' ? data : ''),
      close(code = 1000): void {
        socket.readyState = CLOSED;
        later(() => fire(new window.CloseEvent('close', { code, wasClean: true })));
      },
    });
    later(() => socket.readyState === CONNECTING && ((socket.readyState = OPEN), fire(new window.Event('open'))));
    const hear = server(url, (data) =>
      later(() => socket.readyState === OPEN && fire(new window.MessageEvent('message', { data }))),
    );
    return socket;
  }

  const mocking = (Socket: typeof WebSocket): typeof Socket =>
    new Proxy(Socket, {
      construct(type, args: [string | URL, (string | string[])?], subclass) {
        const url = new URL(args[0], window.document.baseURI).href.replace(/^http/, 'ws');
        return isMocked(url) ? mockSocket(url, args[1]) : (Reflect.construct(type, args, subclass) as object);
      },
    });
  patch(window, 'WebSocket', mocking, signal);
}
