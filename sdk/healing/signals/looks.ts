import { hasHand } from '../../dom/controls.js';
import { listOf, overlap } from '../../fingerprint/words.js';
import { iconWords } from '../code-words.js';
import type { Signal } from './signal.js';

const ratio = (a = 0, b = 0): number => (a > 0 && b > 0 ? Math.min(a, b) / Math.max(a, b) : 0);

const hasArea = (box: number[] = []): boolean => !!box[2] && !!box[3];

const invitesPress = (element: Element): boolean =>
  element.matches('[tabindex], [onclick], [aria-selected], [aria-selected] > *') || hasHand(element);

export const looks: Signal = ({ recorded, label }, candidate) => {
  const [before, now] = [recorded.looks ?? {}, candidate.looks];
  const { icon, drawing } = candidate.identity;
  // A photo says nothing against a glyph, so `otherIcon` needs two of a sort; the names of files start with a slash.
  const picture = Math.max(
    Number(!!recorded.drawing && recorded.drawing === drawing),
    Number(!!before.glyph && before.glyph === now.glyph),
    overlap(listOf(recorded.icon), listOf(icon)) ** 2,
    0.9 * overlap(iconWords(recorded), iconWords(candidate.identity)),
  );
  const wasControl = recorded.kind !== 'plain' && recorded.kind !== 'region';
  const readings = {
    sameIcon: !!label && picture,
    knownByIcon: !label && picture,
    otherIcon:
      !label &&
      picture < 0.5 &&
      !!(
        (recorded.drawing && drawing) ||
        (recorded.icon && icon && recorded.icon.includes('/') === icon.includes('/'))
      ),
    iconLost:
      !label &&
      picture < 0.2 &&
      !!(recorded.drawing ?? recorded.icon) &&
      !drawing &&
      !icon &&
      /\p{L}/u.test(candidate.identity.text ?? ''),
    inert: wasControl && candidate.identity.kind === 'plain' && !invitesPress(candidate.element),
    // A field that the app has just put the cursor in. One with text in it may only be the previous step's.
    awaitsTyping:
      before.focused && now.focused && !candidate.label && !(candidate.element as Partial<HTMLInputElement>).value,
    hidden: hasArea(before.box) && !hasArea(now.box),
  };
  if (!before.box || !now.box) return readings;

  const [[x = 0, y = 0, width, height], [left = 0, top = 0, widthNow, heightNow]] = [before.box, now.box];
  const distance = Math.hypot(x - left, y - top);
  return {
    ...readings,
    close: Math.exp(-distance / 100),
    sameArea: Math.exp(-Math.hypot((x - left) / 3, y - top) / 400),
    displaced: 1 - Math.exp(-Math.abs(y - top) / (300 + 2 * Math.max(0, Math.min(y, top)))),
    sameSize: ratio(width, widthNow) * ratio(height, heightNow),
  };
};
