import { EventEmitter, once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { HealError, usageError } from '../../../sdk/model/problem.js';
import { CLOSED, MAX_MESSAGE_BYTES, LINK_PROTOCOL } from '../../../sdk/frame-stage/attach/wire.js';
import { FRAME_CAPABILITIES, type Capability, type Stage } from '../../../sdk/stage/stage.js';
import { webUrl } from '../../cli/option-values.js';
import { denialOf, isLoopbackOrigin, newToken, type Admission } from '../../dev-server/guard.js';
import { listen } from '../../dev-server/listen.js';
import { invitationFor } from './invitation.js';
import { remoteStage } from './remote-stage.js';
import { TabConnection } from './tab-connection.js';

export interface AttachOptions {
  /** The app, or its runner page. Only a tab of that origin may attach. Unset: any on this machine. */
  appUrl?: string | undefined;
  /** It must be free, since a policy may name it. Unset: the default, or the next free one. */
  port?: number | undefined;
  /** Milliseconds for which the tab may say nothing while a call waits. */
  timeout?: number;
}

export interface TabLink {
  /** What to tell the user: the URL to open, or the code to paste. */
  invitation: string;
  /** Known before anyone attaches. */
  capabilities: ReadonlySet<Capability>;
  /**
   * The attached tab's stage and origin. Waits up to `wait` ms, then throws a `HealError` whose `next` is the invitation.
   * Each attachment has a stage of its own, which knows nothing of the one before.
   */
  stage(wait: number): Promise<{ stage: Stage; baseUrl: string }>;
  close(): Promise<void>;
}

/** Fixed, so that a Content Security Policy can name it. */
const DEFAULT_PORT = 4327;
const TIMEOUT_MS = 15_000;

/** Listens on loopback for the user's own tab, one at a time. */
export async function listenForTab(options: AttachOptions = {}): Promise<TabLink> {
  const { appUrl, port = DEFAULT_PORT, timeout = TIMEOUT_MS } = options;
  const app = appUrl === undefined ? undefined : webUrl(appUrl, '--attach');
  const admission: Admission = {
    token: newToken(),
    allowsOrigin: app ? (origin) => origin === app.origin : isLoopbackOrigin,
  };
  const server = createServer((_, response) => response.writeHead(426).end('Attach from the runner page.\n'));
  const listening = await listen(server, port);
  if (options.port && listening.port !== options.port) {
    await listening.close();
    throw usageError(
      `Could not listen on port ${port}.`,
      'Another program uses it.',
      'Stop that one, or give another --attach-port.',
    );
  }
  const invitation = await invitationFor({ port: listening.port, token: admission.token }, app);
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    handleProtocols: (offered) => offered.has(LINK_PROTOCOL) && LINK_PROTOCOL,
  });
  const changes = new EventEmitter().setMaxListeners(0);
  let current: { tab: TabConnection; stage: Stage; baseUrl: string } | undefined;
  let closing: Promise<void> | undefined;

  function accept(socket: WebSocket, { headers }: IncomingMessage): void {
    if (current && !current.tab.ended) return socket.on('error', () => undefined).close(CLOSED.taken);
    const tab = new TabConnection(socket, { invitation, timeout }).once('ready', () => changes.emit('change'));
    current = { tab, stage: remoteStage(tab), baseUrl: headers.origin ?? '' };
  }

  server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    const status = denialOf(request, admission)?.status;
    if (!status) return sockets.handleUpgrade(request, socket, head, accept);
    socket.on('error', () => undefined);
    socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
  });

  const attached = (): typeof current => (current?.tab.isReady && !current.tab.ended ? current : undefined);

  return {
    invitation,
    capabilities: FRAME_CAPABILITIES,
    async stage(wait) {
      if (!attached() && !closing && wait > 0)
        await once(changes, 'change', { signal: AbortSignal.timeout(Math.ceil(wait)) }).catch(() => undefined);
      const { stage, baseUrl = '' } = attached() ?? {};
      if (stage) return { stage, baseUrl };
      const why = "Heal drives the user's own tab, and only the user can allow that.";
      throw new HealError(
        current?.tab.ended ?? { code: 'timeout', what: 'No tab is attached.', why, next: invitation },
      );
    },
    close() {
      current?.tab.end('Heal has stopped.');
      closing ??= listening.close();
      changes.emit('change');
      return closing;
    },
  };
}
