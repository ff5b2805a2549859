import { EventEmitter } from 'node:events';
import type { WebSocket } from 'ws';
import { HealError, type Problem } from '../../../sdk/model/problem.js';
import type { PageEvent } from '../../../sdk/model/run.js';
import { CLOSED, MAX_MESSAGE_BYTES, type FromTab, type ToTab } from '../../../sdk/frame-stage/attach/wire.js';
import { pack, unpack } from '../../../sdk/util/packing.js';
import type { ElementHandle } from '../../../sdk/injected/remote.js';
import { fromTabSchema, RESULT_SCHEMAS } from './tab-messages.js';

export interface ConnectionOptions {
  /** How to attach again. */
  invitation: string;
  /** Milliseconds for which a tab may say nothing while a call waits. */
  timeout: number;
}

interface Waiting {
  method: string;
  since: number;
  resolve(value: unknown): void;
  reject(error: HealError): void;
}

/** For a tab that answers pings but not the call. Longer than any sensible wait for a page or a script. */
const MAX_CALL_MS = 120_000;
const PINGS_PER_TIMEOUT = 5;

const UNREADABLE = 'It sent something that Heal could not read, or too much at once.';

/** The line to one tab, from its click on Attach to the end. */
export class TabConnection extends EventEmitter<{ ready: []; event: [PageEvent] }> {
  /** The tab has opened the app. */
  isReady = false;
  /** Why calls now fail. */
  ended: Problem | undefined;
  readonly #socket: WebSocket;
  readonly #options: ConnectionOptions;
  readonly #waiting = new Map<number, Waiting>();
  readonly #numbers = new WeakMap<object, number>();
  readonly #pinger: NodeJS.Timeout;
  #lastId = 0;
  #unansweredPings = 0;
  #hidden = false;

  constructor(socket: WebSocket, options: ConnectionOptions) {
    super();
    this.#socket = socket;
    this.#options = options;
    this.#pinger = setInterval(() => this.#checkOnTab(), options.timeout / PINGS_PER_TIMEOUT).unref();
    socket.on('message', (data: Buffer) => this.#receive(data.toString()));
    socket.on('error', () => this.end(UNREADABLE, CLOSED.unreadable));
    socket.on('close', (code) =>
      this.end(code === CLOSED.ended ? 'The user ended it.' : 'It was closed or reloaded, or could not open the app.'),
    );
  }

  async call(path: string[], args: unknown[], element?: number): Promise<unknown> {
    if (this.ended) throw new HealError(this.ended);
    const id = ++this.#lastId;
    const text = this.#pack({ type: 'call', id, path, args, element });
    if (Buffer.byteLength(text) > MAX_MESSAGE_BYTES) {
      const why = `An attached tab takes at most ${MAX_MESSAGE_BYTES / 2 ** 20} MB at once.`;
      throw new HealError({ code: 'invalid-step', what: 'The input is too large.', why, next: 'Send less.' });
    }
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { method: path.join('.'), since: performance.now(), resolve, reject });
      this.#socket.send(text);
    });
  }

  end(why: string, code: number = CLOSED.ended): void {
    if (this.ended) return;
    this.ended = { code: 'stopped', what: 'The tab is no longer attached.', why, next: this.#options.invitation };
    clearInterval(this.#pinger);
    for (const id of this.#waiting.keys()) this.#take(id)?.reject(new HealError(this.ended));
    this.#socket.close(code);
  }

  #pack(message: ToTab): string {
    return pack(message, (value) => {
      const number = this.#numbers.get(value);
      if (number !== undefined || !('call' in value) || typeof value.call !== 'function') return number;
      throw new Error('This handle belongs to another stage.');
    });
  }

  #handleFor(number: number): ElementHandle {
    const handle = { call: (...args: unknown[]) => this.call(['call'], args, number) } as ElementHandle;
    this.#numbers.set(handle, number);
    return handle;
  }

  #take(id: number): Waiting | undefined {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    return waiting;
  }

  #read(text: string): FromTab | undefined {
    try {
      const message = fromTabSchema.parse(unpack(text, (number) => this.#handleFor(number))) as FromTab;
      if (message.type === 'answer' && !message.problem)
        RESULT_SCHEMAS.get(this.#waiting.get(message.id)?.method ?? '')?.parse(message.value);
      return message;
    } catch {
      return undefined;
    }
  }

  #receive(text: string): void {
    if (this.ended) return;
    const message = this.#read(text);
    this.#unansweredPings = 0;
    switch (message?.type) {
      case undefined:
        return this.end(UNREADABLE, CLOSED.unreadable);
      case 'ready':
        this.isReady = true;
        return void this.emit('ready');
      case 'pong':
        return void (this.#hidden = message.hidden);
      case 'event':
        return void this.emit('event', message.event);
      case 'answer':
        if (message.problem) return this.#take(message.id)?.reject(new HealError(message.problem));
        return this.#take(message.id)?.resolve(message.value);
    }
  }

  /** The browser answers the protocol's own pings even for a frozen page, so these go to the page's script. */
  #checkOnTab(): void {
    if (!this.#waiting.size) return void (this.#unansweredPings = 0);
    const silent = this.#unansweredPings++ >= PINGS_PER_TIMEOUT;
    for (const [id, { since }] of this.#waiting) {
      const waited = performance.now() - since;
      if (waited > (silent ? this.#options.timeout : MAX_CALL_MS))
        this.#take(id)?.reject(this.#overdue(waited, silent));
    }
    this.#socket.send(this.#pack({ type: 'ping' }));
  }

  #overdue(waited: number, silent: boolean): HealError {
    const slow = this.#hidden ? 'It is hidden, and the browser stalls it.' : 'The app did not finish.';
    return new HealError({
      code: 'timeout',
      what: `The attached tab did not answer for ${Math.round(waited / 1000)} s.`,
      why: silent ? "The browser has suspended it, or the app's script is stuck." : slow,
      next: 'Ask the user to bring the tab to the front. The action may still happen then, so look at the page before repeating it.',
    });
  }
}
