import { lineage } from '../../dom/composed.js';
import { fnv1a } from '../../util/fnv1a.js';

const NAMING = ['name', 'type', 'role', 'href', 'title', 'placeholder', 'aria-label', 'data-testid'];
const TEXT_LENGTH = 120;
/** How many of the elements around it count with their place, and how many with their text. */
const [PLACES, TEXTS] = [4, 3];

/**
 * A short hash of an element's markup, place and surroundings. While it stays the same, a green run need not ask the healer
 * whether this is still the learned element. It may differ for harmless reasons, which only costs that question.
 */
export function digestOf(element: Element): string {
  const around = lineage(element);
  const places = around.slice(0, PLACES).map((node) => [...(node.parentNode?.children ?? [])].indexOf(node));
  const texts = new Set<string>();
  // The text of a whole page takes long to read.
  for (const node of around.slice(0, -2)) {
    const text = node.textContent.trim();
    if (texts.add(text.slice(0, TEXT_LENGTH)).size > TEXTS || text.length > TEXT_LENGTH) break;
  }
  const markup = [
    element.id.replace(/\d.*/, ''),
    element.classList[0],
    ...NAMING.map((name) => element.getAttribute(name)),
  ];
  const all = JSON.stringify([around.map(({ localName }) => localName), places, markup, [...texts]]);
  return (fnv1a(all) >>> 8).toString(36);
}
