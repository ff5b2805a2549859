import { ownerOf } from '../dom/tree.js';
import { hashedText } from '../fingerprint/words.js';
import type { Search } from './search.js';

const LEVEL_LIMIT = 12;

const holders = new WeakMap<Search, Set<Element> | undefined>();

/** The elements around each text that could be the row's key, up to the list that the row is in. */
function findHolders({ recorded, reader }: Search): Set<Element> | undefined {
  const key = recorded.context?.rowKey?.[0];
  if (!key) return undefined;
  const found = new Set<Element>();
  for (const element of reader.elements) {
    const first = element.firstChild;
    let text = first?.nodeType === 3 && !first.nextSibling ? (first as Text).data : '';
    if (!text)
      for (let node = first; node; node = node.nextSibling) if (node.nodeType === 3) text += (node as Text).data;
    if (!text || text.length > 2000 || hashedText(reader.clean(text)) !== key) continue;
    let node: Element | undefined = element;
    for (let level = 0; node && level < LEVEL_LIMIT && !node.children[30]; level++, node = ownerOf(node))
      found.add(node);
  }
  return found.size ? found : undefined;
}

/**
 * How many levels above an element the row's key is, or Infinity. This spares reading every row of a long list. Where
 * the key is nowhere in one piece, it gives 0 for all.
 */
export function distanceToKey(search: Search, element: Element): number {
  if (!holders.has(search)) holders.set(search, findHolders(search));
  const near = holders.get(search);
  if (!near) return 0;
  let node: Element | undefined = element;
  for (let level = 0; node && level <= LEVEL_LIMIT; level++, node = ownerOf(node)) if (near.has(node)) return level;
  return Infinity;
}
