import { eventElement, isOwnElement, isOwnEvent } from '../sdk/dom/composed.js';
import { onCapture } from '../sdk/dom/patch.js';
import { messageOf } from '../sdk/model/problem.js';
import { pressTarget } from '../sdk/record/naming/press-target.js';
import { Recorder, type RecorderOptions, type RecordingState } from '../sdk/record/recorder.js';
import type { PageWatcher } from '../sdk/observe/pages/watch-pages.js';
import { shield } from './overlay.js';
import { Picker } from './picker.js';
import type { Toolbar } from './toolbar.js';
import type * as toolbarPart from './toolbar.lazy.js';

export type ToolbarPart = typeof toolbarPart;

export interface RecordingUiOptions extends RecorderOptions {
  /** The injected script loads it on demand. */
  toolbarPart: Promise<ToolbarPart>;
  /** Room has been left for this page's toolbar, below the app's frame. */
  docked?: boolean;
  onFinish(): void;
  onDiscard(): void;
}

/** Set on a page while it records, so that a second copy of Heal leaves it alone. */
export const RECORDING = Symbol.for('heal.recording');

/** Records with a toolbar in this page, and one in each window that the app runs in or opens. */
export function recordWithToolbar(state: RecordingState, options: RecordingUiOptions): Recorder {
  const picker = new Picker();
  const toolbars = new Map<Window | null, Toolbar>();
  const toolbarFor = (page: Window): Toolbar | undefined => toolbars.get(page.top) ?? toolbars.get(window.top);

  function addToolbar(page: Window, signal: AbortSignal): void {
    const show = ({ Toolbar }: ToolbarPart): void => {
      if (!signal.aborted)
        toolbars.set(
          page.top,
          new Toolbar(
            page.document,
            { ...options, recorder, picker, docked: options.docked && page === window },
            signal,
          ),
        );
    };
    options.toolbarPart.then(show, (error) => page.alert(`Heal is recording, but has no toolbar. ${messageOf(error)}`));
  }

  function onShortcut(page: Window, event: KeyboardEvent): void {
    if (event.code !== 'KeyA' || !event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    void toolbarFor(page)?.checks.open();
  }

  /** With the toolbar outside the app's frame, using its fields takes the focus from the whole frame. */
  function hideFocusLoss(page: Window, event: Event): void {
    const toToolbar = isOwnElement(document.activeElement);
    if (page !== window && !page.document.hasFocus() && (toToolbar || toolbarFor(page)?.checks.isOpen))
      event.stopImmediatePropagation();
  }

  const pages: PageWatcher = {
    document(page, signal) {
      onCapture(page, 'keydown', (event) => onShortcut(page, event), signal);
      shield(page, signal);
      onCapture(page, ['blur', 'focusout'], (event) => hideFocusLoss(page, event), signal);
      const onOver = (event: Event): void => {
        const leaf = event.type === 'pointerover' && !isOwnEvent(event) ? eventElement(event) : undefined;
        toolbarFor(page)?.pointAt(leaf && pressTarget(leaf));
      };
      onCapture(page, ['pointerover', 'pointerout'], onOver, signal);
      if (page === page.top && page !== window) addToolbar(page, signal);
    },
  };

  const recorder = new Recorder(state, { ...options, watchers: [pages, picker, ...(options.watchers ?? [])] });
  if (options.window !== window) {
    onCapture(window, 'keydown', (event) => onShortcut(window, event), recorder.signal);
    shield(window, recorder.signal);
  }
  addToolbar(window, recorder.signal);
  return recorder;
}
