import type { Viewport } from '../model/flow.js';
import { HealError } from '../model/problem.js';

/** Where one tab of the app is shown. */
export interface TabView {
  readonly kind: 'frame' | 'window';
  readonly window: Window;
  /** Unset: as large as there is room for. */
  resize(viewport: Viewport | undefined): void;
  show(shown: boolean): void;
  /** False keeps the real mouse from disturbing a replay. */
  setInteractive(interactive: boolean): void;
  close(): void;
}

/** Everything but `allow-top-navigation`, with which the app could replace the runner page. */
const SANDBOX = [
  'same-origin', 'scripts', 'forms', 'modals', 'popups', 'popups-to-escape-sandbox', 'downloads', 'pointer-lock',
].map((permission) => `allow-${permission}`).join(' '); // prettier-ignore

/** A frame at the viewport's true size, scaled down to fit its container. */
export function openFrame(container: HTMLElement, url: string, { name = '', marginBottom = 0 } = {}): TabView {
  const holder = container.ownerDocument.createElement('div');
  const frame = container.ownerDocument.createElement('iframe');
  let viewport: Viewport | undefined;

  function fit(): void {
    const [width, height] = [holder.clientWidth, holder.clientHeight];
    const size = viewport ?? { width, height };
    const scale = Math.min(1, width / size.width, height / size.height) || 1;
    Object.assign(frame.style, {
      width: `${size.width}px`,
      height: `${size.height}px`,
      left: `${Math.max(0, Math.round((width - size.width * scale) / 2))}px`,
      transform: scale < 1 ? `scale(${scale})` : '',
    });
  }

  if (getComputedStyle(container).position === 'static') container.style.position = 'relative';
  // With `hidden`, the app's own scrollIntoView would scroll the holder too.
  Object.assign(holder.style, { position: 'absolute', inset: `0 0 ${marginBottom}px`, overflow: 'clip' });
  Object.assign(frame.style, { position: 'absolute', top: '0', border: '0', transformOrigin: '0 0', maxWidth: 'none' });
  Object.assign(frame.style, { background: 'white', colorScheme: 'light' });
  frame.setAttribute('sandbox', SANDBOX);
  // The URL goes first: only then can the page be patched before its first script.
  Object.assign(frame, { title: 'The app under test', name, src: url });
  container.append(holder);
  fit();
  holder.append(frame);
  const resizing = new ResizeObserver(fit);
  resizing.observe(holder);
  if (!frame.contentWindow) throw new Error("The app's container is not in the page.");

  return {
    kind: 'frame',
    window: frame.contentWindow,
    resize(next) {
      viewport = next;
      fit();
    },
    show: (shown) => void (holder.style.zIndex = shown ? '1' : '0'),
    setInteractive: (interactive) => void (frame.style.pointerEvents = interactive ? '' : 'none'),
    close() {
      resizing.disconnect();
      holder.remove();
    },
  };
}

export function viewOfWindow(window: Window | null): TabView {
  if (!window) {
    throw new HealError({
      code: 'capability-missing',
      what: 'Could not open a window for the app.',
      why: 'The browser blocked the pop-up.',
      next: 'Allow pop-ups for this site, in the address bar, and try again.',
    });
  }
  return {
    kind: 'window',
    window,
    resize(viewport) {
      if (viewport && window.innerWidth)
        window.resizeBy(viewport.width - window.innerWidth, viewport.height - window.innerHeight);
    },
    show: (shown) => (shown ? window.focus() : undefined),
    setInteractive: () => undefined,
    close: () => window.close(),
  };
}

/** For apps that refuse to be framed. */
export function openWindow(url: string, { width, height }: Viewport): TabView {
  return viewOfWindow(open(url, '_blank', `popup,width=${width},height=${height}`));
}
