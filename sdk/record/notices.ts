// Tells a notice that came by itself, such as one about cookies, from a dialog of the job's.
import { RECORDER_TRAITS } from '../commands/recorder-traits.static.js';
import { lineage, styleOf } from '../dom/composed.js';
import { isTyping } from '../model/step.js';
import type { RecorderContext } from './context.js';
import type { Entry } from './step-list.js';

const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';
const TEXT_FIELD = 'input:not([type=checkbox], [type=radio], [type=hidden], [type=submit], [type=button]), textarea';

/** The layer that a click is in, if no earlier step can have brought that about. */
export function noticeAround(entry: Entry, { stepList, appearances }: RecorderContext): Element | undefined {
  const { element, step } = entry;
  if (!element || step.command !== 'click') return undefined;
  const layer = lineage(element).find((node) => node.matches(DIALOG) || styleOf(node).position === 'fixed');
  if (!layer || layer.querySelector(TEXT_FIELD)) return undefined;
  const cameAt = Math.max(appearances.appearedAt(layer), layer.ownerDocument.defaultView?.performance.timeOrigin ?? 0);
  const earlier = stepList.entries.slice(0, stepList.entries.lastIndexOf(entry));
  const opened = earlier.findLastIndex(({ step }) => step.command === 'goto');
  const mayBeCause = ({ step, at }: Entry): boolean => {
    const { passive, kind } = RECORDER_TRAITS[step.command] ?? {};
    return at <= cameAt && !passive && kind !== 'navigation' && !step.optional && !isTyping(step);
  };
  return opened < 0 || earlier.slice(opened).some(mayBeCause) ? undefined : layer;
}

/** Whether the click did nothing but make the layer go. */
export function onlyDismissed({ step: { outcome, effect, dialogs } }: Entry, layer: Element): boolean {
  const isGone = !layer.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const didMore = effect === 'navigates' || !!dialogs || outcome?.writes?.some(({ timing }) => !timing);
  return isGone && !!outcome && !didMore && !/(^| )[\w=]/.test(outcome.texts ?? '');
}
