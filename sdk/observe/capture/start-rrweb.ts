import { recorderFor } from '#rrweb-in-window';
import type { eventWithTime } from '@rrweb/types';
import { OWN_TAG, type AppWindow } from '../../dom/composed.js';
import { maskPrivateRegions } from './mask-events.js';
import { maskValue, type MaskingRules } from '../../dom/masking.js';

export interface RunningRrweb {
  idOf(element: Element): number;
  stop(): void;
}

/** Records the window's present page. Private fields and regions are masked in what `emit` gets. */
export function startRrweb(window: Window, masking: MaskingRules, emit: (event: eventWithTime) => void): RunningRrweb {
  const record = recorderFor(window);
  // rrweb replaces these two and does not put them back.
  const sheets = (window as AppWindow).CSSStyleSheet.prototype;
  const kept = Object.getOwnPropertyDescriptors(sheets);
  const stopRecording = record({
    emit: (event) => {
      maskPrivateRegions(event, (id) => record.mirror.getNode(id));
      emit(event);
    },
    blockSelector: OWN_TAG,
    // rrweb also looks these up by tag name, which sends every value through our function.
    maskInputOptions: { input: true, textarea: true } as object,
    maskInputFn: (value, field) => maskValue(value, field, masking),
    slimDOMOptions: 'all',
    sampling: { mousemove: 80, scroll: 60 },
    errorHandler: () => true,
  });
  const stop = (): void => {
    stopRecording?.();
    Object.defineProperties(sheets, { addRule: kept.addRule, removeRule: kept.removeRule });
  };
  return { idOf: (element) => record.mirror.getId(element), stop };
}
