import { HealError, problemOf, usageError, type Problem } from '../../sdk/model/problem.js';
import { FrameStage } from '../../sdk/frame-stage/frame-stage.js';
import { serveStage } from '../../sdk/frame-stage/attach/serve-stage.js';
import { CLOSED, readCode } from '../../sdk/frame-stage/attach/wire.js';
import { describeAction } from './agent-actions.js';
import { openAgentSocket } from './agent-socket.js';
import type { StageUse } from './stage-slot.js';
import { urlOnThisSite } from './start-url.js';
import type { AppState } from './app-state.js';
import type { Rescue } from './rescue.js';
import { recordWindow } from '../../sdk/record/record-window.js';

const TAKEN: Problem = {
  code: 'invalid-usage',
  what: 'Another tab is attached.',
  why: 'An agent drives one tab at a time.',
  next: 'Press End in that tab, or close it.',
};

/** Lends this tab to an agent in Node, from the user's click until either side ends it. */
export class AgentAttachment {
  /** What the form holds. In memory only. */
  code = '';
  startUrl: string | undefined;
  /** How the last attachment came to its end. */
  ending: string | Problem | undefined;
  #ender = new AbortController();

  constructor(
    private readonly app: AppState,
    private readonly rescue: Rescue,
  ) {}

  /** Moves a link's code out of the URL, where it could be bookmarked or shared. */
  takeInvitation(): void {
    const { router } = this.app;
    const { screen, query } = router.place;
    if (screen !== 'attach' || !query.has('code')) return;
    this.code = query.get('code') ?? '';
    this.startUrl = query.get('at') ?? undefined;
    this.ending = undefined;
    router.replace('/attach');
  }

  /** Resolves when the attachment is over. */
  async attach(code: string, startUrl: string): Promise<void> {
    Object.assign(this, { code, startUrl, ending: undefined });
    this.ending = await this.#hold(code, startUrl).catch(problemOf);
    this.app.changed.notify();
  }

  end(): void {
    this.#ender.abort();
  }

  #banner(title: string, hint: string): StageUse {
    return { kind: 'task', agent: true, title, hint, cancel: () => this.end() };
  }

  async #hold(text: string, startUrl: string): Promise<string> {
    const { slot, ready } = this.app;
    const code = readCode(text);
    if (!code)
      throw usageError('That is not a code.', 'A code is a port, a dash and 32 letters and digits.', 'Copy all of it.');
    const url = urlOnThisSite(startUrl);
    return slot.hold(this.#banner('Attaching', 'If the browser asks, let this page reach your machine.'), async () => {
      const { signal } = (this.#ender = new AbortController());
      await Promise.all([ready, slot.close()]);
      this.rescue.hold();
      const socket = await openAgentSocket(code, signal);
      const byUser = !socket || (await this.#serve(socket, url, signal));
      return byUser ? 'You ended it. The agent can no longer use this tab.' : 'The agent has left.';
    });
  }

  /** True if the user ended it. */
  async #serve(socket: WebSocket, url: string, signal: AbortSignal): Promise<boolean> {
    const { slot, preferences } = this.app;
    const stage = new FrameStage({ container: slot.container, recordWindow });
    const isOpen = (): boolean => socket.readyState === socket.OPEN;
    const show = (hint: string | undefined): void =>
      void (hint && isOpen() && slot.show(this.#banner('An agent is driving this tab', hint)));
    const over = new Promise<number | undefined>((resolve) => {
      socket.onclose = ({ code }) => resolve(code);
      signal.addEventListener('abort', () => resolve(undefined));
      if (signal.aborted) resolve(undefined);
    });
    const open = async (): Promise<number | undefined> => {
      await stage.goto(url, preferences.navigationTimeout);
      serveStage(stage, socket, (call) => show(describeAction(call)));
      show('It can read the page, and has not acted yet.');
      return over;
    };
    try {
      if ((await Promise.race([over, open()])) === CLOSED.taken) throw new HealError(TAKEN);
      return signal.aborted;
    } finally {
      socket.close(signal.aborted ? CLOSED.ended : undefined);
      await stage.tools.stopRecorder().finally(() => stage.close());
    }
  }
}
