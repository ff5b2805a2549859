import { HealError, problemOf } from '../../model/problem.js';
import type { Stage } from '../../stage/stage.js';
import type { ElementHandle } from '../../injected/remote.js';
import { HandleTable } from './handle-table.js';
import { pack, unpack } from '../../util/packing.js';
import { MAX_MESSAGE_BYTES, type FromTab, type ToTab } from './wire.js';

export interface StageCall {
  path: readonly string[];
  args: readonly unknown[];
  element?: ElementHandle | undefined;
}

/** These stay with the page that owns the stage. */
const WITHHELD = new Set(['constructor', 'listen', 'observer', 'release']);
/** An app that logs in a loop must not fill the memory while Node is slow to read. */
const MAX_BACKLOG_BYTES = 8 * 2 ** 20;

/** A field or a method of its own class. Never a getter, such as `window`, nor what all objects have. */
function memberOf(owner: unknown, name: string): unknown {
  if (typeof owner !== 'object' || !owner) return undefined;
  const holder = Object.hasOwn(owner, name) ? owner : (Object.getPrototypeOf(owner) as object | null);
  return holder && holder !== Object.prototype ? Object.getOwnPropertyDescriptor(holder, name)?.value : undefined;
}

function invoke(stage: Stage, { path, args, element }: StageCall): unknown {
  const [first = '', second] = path;
  const owner = element ?? (second === undefined ? stage : memberOf(stage, first));
  const offered = path.length <= 2 && !WITHHELD.has(first) && second !== 'constructor';
  const method = offered && memberOf(owner, second ?? first);
  if (typeof method === 'function') return Reflect.apply(method, owner, args);
  throw new HealError({
    code: 'capability-missing',
    what: `The attached tab does not offer "${path.join('.')}".`,
    why: 'Its runner page or bookmarklet may be from another version of Heal.',
    next: 'Reload the runner page, or install the bookmarklet again.',
  });
}

const fits = (text: string, bytes: number): boolean => text.length * 3 <= bytes || new Blob([text]).size <= bytes;

const TOO_LARGE = {
  code: 'invalid-step',
  what: 'The result is too large.',
  why: `An attached tab sends at most ${MAX_MESSAGE_BYTES / 2 ** 20} MB at once.`,
  next: 'Ask for a part of it.',
} as const;

/** Answers the socket's calls with the stage, until the socket closes. It decides nothing itself. */
export function serveStage(stage: Stage, socket: WebSocket, onCall: (call: StageCall) => void): void {
  const handles = new HandleTable();
  const isOpen = (): boolean => socket.readyState === socket.OPEN;

  function send(message: FromTab): void {
    if (!isOpen()) return;
    const text = pack(message, (value) => handles.numberOf(value));
    if (fits(text, MAX_MESSAGE_BYTES)) socket.send(text);
    else if (message.type === 'answer') throw new HealError(TOO_LARGE);
  }

  async function answer(text: string): Promise<void> {
    // Without its handles at first, since one that is unknown fails only this call.
    const bare = JSON.parse(text) as ToTab;
    if (bare.type === 'ping') return send({ type: 'pong', hidden: (await stage.activity()).hidden });
    try {
      const { path, args } = unpack(text, (number) => handles.handleFor(number)) as typeof bare;
      const call = { path, args, element: bare.element === undefined ? undefined : handles.handleFor(bare.element) };
      onCall(call);
      send({ type: 'answer', id: bare.id, value: await invoke(stage, call) });
    } catch (error) {
      send({ type: 'answer', id: bare.id, problem: problemOf(error) });
    }
  }

  const stopListening = stage.listen((event) => {
    const routine = event.type === 'console' || event.type === 'request';
    if (!routine || socket.bufferedAmount < MAX_BACKLOG_BYTES) send({ type: 'event', event });
  });
  socket.addEventListener('close', stopListening);
  socket.addEventListener('message', ({ data }) => void (isOpen() && answer(String(data))));
  send({ type: 'ready' });
}
