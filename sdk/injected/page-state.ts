import { deepElements } from '../dom/composed.js';
import { nameOf } from '../dom/name.js';
import { isShown } from '../dom/visibility.js';

const PROGRESS = '[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])';
const INVALID = ':is(input, select, textarea):user-invalid, [aria-invalid=true]';

export const pageStateFunctions = {
  /** A spinner, a skeleton or a progress bar. A blinking caret is too thin for one. */
  showsProgress({ document }: Window): boolean {
    const spinning = document
      .getAnimations()
      .filter(({ playState, effect }) => playState === 'running' && effect?.getComputedTiming().endTime === Infinity)
      .flatMap(({ effect }) => (effect as KeyframeEffect).target ?? []);
    return [...document.querySelectorAll(PROGRESS), ...spinning].some(
      (element) => isShown(element) && element.getBoundingClientRect().width > 8 && !element.matches(':focus-within'),
    );
  },

  /** The fields that the page or the browser marks as wrong. The browser's own message may quote the value, so only its kind is told. */
  invalidFields: ({ document }: Window): { name: string; isEmpty: boolean }[] =>
    [...deepElements(document)]
      .filter((element) => element.matches(INVALID) && element.checkVisibility())
      .slice(0, 3)
      .map((field) => ({
        name: (nameOf(field) || field.getAttribute('name') || 'A field').slice(0, 60),
        isEmpty: !!(field as Partial<HTMLInputElement>).validity?.valueMissing,
      })),
};
