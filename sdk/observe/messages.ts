import type { AppWindow } from '../dom/composed.js';
import { messagesIn, type Message } from '../dom/messages.js';
import { onCapture } from '../dom/patch.js';
import type { PageMessage } from '../model/activity.js';
import type { PageWatcher } from './pages/watch-pages.js';

const LOOK_MS = 120;
const MAX_KEPT = 10;

/** Notices each message as it appears, since a toast may be gone by the time somebody asks. */
export class MessageProbe implements PageWatcher {
  readonly #onMessage: ((message: Message) => void) | undefined;
  readonly #shown = new WeakMap<Node, Message[]>();
  readonly #changed = new Set<Node>();
  #recent: Message[] = [];

  constructor(onMessage?: (message: Message) => void) {
    this.#onMessage = onMessage;
  }

  /** Since the last press or key. */
  get recent(): PageMessage[] {
    this.look();
    const isShown = ({ element, text }: Message): boolean =>
      !!element.ownerDocument.defaultView && !!this.#shown.get(element.getRootNode())?.some((now) => now.text === text);
    return this.#recent.map((message) => ({ text: message.text, isError: message.isError, isShown: isShown(message) }));
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const begin = (): void => {
      this.look();
      this.#recent = [];
    };
    onCapture(window, ['pointerdown', 'keydown'], begin, signal);
    this.#lookSoon(window.document);
  }

  mutations(records: readonly MutationRecord[]): void {
    for (const target of new Set(records.map(({ target }) => target)))
      if (target.isConnected) this.#lookSoon(target.getRootNode());
  }

  #lookSoon(root: Node): void {
    if (!this.#changed.size) setTimeout(() => this.look(), LOOK_MS);
    this.#changed.add(root);
  }

  look(): void {
    const roots = [...this.#changed];
    this.#changed.clear();
    for (const root of roots) {
      if (!(root.ownerDocument ?? (root as Document)).defaultView) continue;
      const [before = [], now] = [this.#shown.get(root), messagesIn(root as ParentNode)];
      this.#shown.set(root, now);
      for (const message of now) {
        if (
          before.some(
            ({ element, text }) => text === message.text && (element === message.element || !element.isConnected),
          )
        )
          continue;
        this.#recent = [...this.#recent.slice(1 - MAX_KEPT), message];
        this.#onMessage?.(message);
      }
    }
  }
}
