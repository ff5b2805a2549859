import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import { isIP, type AddressInfo, type Socket } from 'node:net';
import getPort, { portNumbers } from 'get-port';

const LOOPBACK = '127.0.0.1';

export interface Listening {
  origin: string;
  port: number;
  close(): Promise<void>;
}

/** On loopback, at `port` or the next free one. 0 takes any. */
export async function listen(server: Server, port: number): Promise<Listening> {
  // The server forgets a connection that has become a WebSocket, but would wait for it.
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  const free = port && (await getPort({ host: LOOPBACK, port: portNumbers(port, Math.min(port + 100, 65_535)) }));
  server.listen(free, LOOPBACK);
  await once(server, 'listening');
  const address = server.address() as AddressInfo;
  return {
    origin: `http://${LOOPBACK}:${address.port}`,
    port: address.port,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      await once(server, 'close');
    },
  };
}

export const hostOf = ({ headers }: IncomingMessage): string => headers.host ?? String(headers[':authority']);

/** From this machine, and not from a site that has pointed its own name at it. */
export function isLocal(request: IncomingMessage): boolean {
  const name = hostOf(request)
    .replace(/:\d+$/, '')
    .replace(/^\[|\]$/g, '');
  const fromHere = /^(::1|(::ffff:)?127\.[\d.]+)$/.test(request.socket.remoteAddress ?? '');
  return fromHere && (isIP(name) > 0 || /(^|\.)(localhost|test)$/i.test(name));
}
