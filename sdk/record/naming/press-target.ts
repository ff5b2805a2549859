import { composedParent, lineage, styleOf } from '../../dom/composed.js';
import { isControl } from '../../dom/controls.js';
import { codeEditorOf, editorOf, isToggleInput } from '../../dom/fields.js';
import { boxOf, isVisible } from '../../dom/visibility.js';
import { reaches } from '../../injected/aim.js';

/** A control further up than this is a container that happens to have a role. */
const FARTHEST_CONTROL = 7;
const MAX_ICON_PX = 64;

const sameSize = (outer: Element, inner: Element): boolean =>
  boxOf(outer).width <= boxOf(inner).width + 24 && boxOf(outer).height <= boxOf(inner).height + 24;

/** The box under a ripple or a drawn tick. */
function toggleUnder(leaf: Element): Element | undefined {
  const widget = lineage(leaf)
    .slice(1, 4)
    .find((node) => node.querySelector('input'));
  const [input, ...others] = widget && boxOf(widget).height <= MAX_ICON_PX ? widget.querySelectorAll('input') : [];
  if (!input || others.length || leaf.textContent.trim() || !isToggleInput(input) || !isVisible(input))
    return undefined;
  const [inner, outer] = [boxOf(input), boxOf(leaf)];
  const [x, y] = [inner.left + inner.width / 2, inner.top + inner.height / 2];
  const isCovered = x > outer.left && x < outer.right && y > outer.top && y < outer.bottom;
  return isCovered && inner.width * inner.height > 4 && reaches(leaf, input) ? input : undefined;
}

/** A shape's group holds its label. */
const groupOf = (shape: Element): Element | undefined =>
  lineage(shape)
    .slice(1, 4)
    .find((node) => node.localName === 'g' && sameSize(node, shape) && node.textContent.trim());

/** What a person means by pressing this spot: the button and not the path in its icon, the editor and not a paragraph. */
export function pressTarget(leaf: Element): Element {
  const line = lineage(leaf);
  const editor = editorOf(leaf);
  const control = line.slice(0, FARTHEST_CONTROL).find(isControl);
  if (editor) return control && editor.contains(control) && !control.matches('a') ? control : editor;
  const codeEditor = (!control || control.localName === 'textarea') && codeEditorOf(leaf);
  if (codeEditor && (control || styleOf(leaf).cursor === 'text' || /mono/i.test(styleOf(leaf).fontFamily)))
    return codeEditor;
  if (control) return control.localName === 'option' ? (control.closest('select') ?? control) : control;

  const whole = toggleUnder(leaf) ?? (leaf.textContent.trim() ? undefined : groupOf(leaf));
  if (whole) return whole;

  const drawing = line.findLast((node) => node.localName === 'svg');
  let element =
    drawing && boxOf(drawing).width <= MAX_ICON_PX ? drawing : (line.find((node) => node.localName !== 'slot') ?? leaf);
  // An icon's wrapper usually has the class or the title that says what it is for.
  for (let parent = composedParent(element); parent && !element.textContent.trim(); parent = composedParent(parent)) {
    const isWrapper =
      sameSize(parent, element) && !parent.textContent.trim() && styleOf(parent).cursor === styleOf(element).cursor;
    if (!isWrapper || boxOf(element).height > MAX_ICON_PX || [...parent.children].filter(isVisible).length > 1) break;
    element = parent;
  }
  return element;
}
