import { composedContains, deepElements, lineage, windowOf } from '../../dom/composed.js';
import type { Point } from '../../dom/frames.js';

// The browser closes dialogs and popovers only for real input, so simulated input has to do it.

const openOverlays = (document: Document): HTMLElement[] =>
  [...deepElements(document)].filter(
    (element): element is HTMLElement =>
      (element.localName === 'dialog' && element.matches(':modal')) ||
      (element.hasAttribute('popover') && element.matches(':popover-open:not([popover=manual])')),
  );

function close(overlay: HTMLElement): void {
  if (overlay.hasAttribute('popover')) overlay.hidePopover();
  else if (overlay.dispatchEvent(new (windowOf(overlay).Event)('cancel', { cancelable: true }))) {
    (overlay as HTMLDialogElement).close();
  }
}

export function closeOnEscape(focused: Element): void {
  const overlays = openOverlays(focused.ownerDocument);
  const top =
    overlays.findLast((overlay) => overlay.hasAttribute('popover')) ??
    overlays.findLast((overlay) => composedContains(overlay, focused)) ??
    overlays.at(-1);
  if (top && top.getAttribute('closedby') !== 'none') close(top);
}

export function closeOnPressOutside(pressed: Element, { x, y }: Point): void {
  const line = lineage(pressed);
  const opens = (overlay: Element): boolean =>
    !!overlay.id &&
    line.some((node) => ['popovertarget', 'commandfor'].some((name) => node.getAttribute(name) === overlay.id));
  const root = pressed.getRootNode() as ParentNode;
  const candidates = ':popover-open:not([popover=manual]), dialog[closedby=any]:modal';
  for (const overlay of new Set(
    [root, pressed.ownerDocument].flatMap((scope) => [...scope.querySelectorAll<HTMLElement>(candidates)]),
  )) {
    const box = overlay.getBoundingClientRect();
    // A press on the backdrop is aimed at the dialog itself.
    const onBackdrop = pressed === overlay && (x < box.left || x > box.right || y < box.top || y > box.bottom);
    const stillOpen = overlay.matches(candidates);
    if (stillOpen && (onBackdrop || (!line.includes(overlay) && !opens(overlay)))) close(overlay);
  }
}
