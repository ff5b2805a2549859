import { lineage } from '../../dom/composed.js';
import { HOVER, hoverRules } from '../../dom/hover-rules.js';

const MARKER = 'data-heal-hover';

/** Returns whether the root has any rule that the marker would set off. */
function teachMarker(root: DocumentOrShadowRoot): boolean {
  const rules = hoverRules(root);
  for (const { rule, media } of rules) {
    if (rule.selectorText.includes(MARKER)) continue;
    rule.selectorText = rule.selectorText.replace(HOVER, `:is(:hover, [${MARKER}])`);
    for (const list of media) {
      // A headless browser may claim to have no mouse.
      const always = list.mediaText.replace(/\((any-)?(hover(: hover)?|pointer: fine)\)/g, '(min-width: 0px)');
      if (always !== list.mediaText) list.mediaText = always;
    }
  }
  return rules.length > 0;
}

/** Simulated events do not set `:hover`, so rules that reveal things are taught to match a marker attribute too. */
export class HoverStyles {
  #marked: Element[] = [];

  moveTo(element: Element | undefined): void {
    const line = element ? lineage(element) : [];
    const roots = new Set(line.map((node) => node.getRootNode() as Document | ShadowRoot));
    const needed = [...roots].map(teachMarker).includes(true);
    // Editors redraw their content when its attributes change.
    const next = needed ? line.filter((node) => !node.parentElement?.isContentEditable) : [];
    for (const node of this.#marked) if (!next.includes(node)) node.removeAttribute(MARKER);
    for (const node of next) if (!node.hasAttribute(MARKER)) node.setAttribute(MARKER, '');
    this.#marked = next;
  }
}
