// What Node and an attached tab say to each other over their WebSocket.
import type { Problem } from '../../model/problem.js';
import type { PageEvent } from '../../model/run.js';

/** Changes when the two sides no longer understand each other. */
export const LINK_PROTOCOL = 'heal-link.1';
export const MAX_MESSAGE_BYTES = 32 * 2 ** 20;

/** The codes with which either side closes the socket. */
export const CLOSED = { ended: 4000, taken: 4001, unreadable: 4002 } as const;

/** `path` names a method of the stage, such as `['input', 'click']`. With `element`, it is that handle's `call`. */
export type ToTab = { type: 'call'; id: number; path: string[]; args: unknown[]; element?: number } | { type: 'ping' };

export type FromTab =
  | { type: 'ready' }
  | { type: 'pong'; hidden: boolean }
  | { type: 'event'; event: PageEvent }
  | { type: 'answer'; id: number; value?: unknown; problem?: Problem };

/** Where a server listens, and what it asks for. */
export interface AttachCode {
  port: number;
  token: string;
}

export const writeCode = ({ port, token }: AttachCode): string => `${port}-${token}`;

/** Finds the code in whatever was pasted with it, such as a whole link. */
export function readCode(text: string): AttachCode | undefined {
  const [, port, token] = /\b(\d{1,5})-([\da-f]{32})\b/.exec(text) ?? [];
  return token && Number(port) <= 65_535 ? { port: Number(port), token } : undefined;
}
