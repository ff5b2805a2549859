import { ownerOf } from '../dom/tree.js';
import { imageName } from '../fingerprint/row.js';
import { hashedText } from '../fingerprint/words.js';
import type { Search } from './search.js';

const LEVEL_LIMIT = 12;
/** An element with more children than this is the list, and not a row of it. */
const LIST_SIZE = 30;

const holders = new WeakMap<Search, Set<Element> | undefined>();

/** The elements around each text that could be the row's key, up to the list that the row is in. */
function findHolders({ recorded, reader }: Search): Set<Element> | undefined {
  const { row, rowKey } = recorded.context ?? {};
  const key = row ? hashedText(row) : rowKey?.[0];
  if (!key) return undefined;
  const lastWord =
    row
      ?.split(/[^a-z\d]+/i)
      .findLast(Boolean)
      ?.toLowerCase() ?? '';
  const found = new Set<Element>();
  let isMentioned = false;
  const isKey = (text: string): boolean => {
    if (!text.toLowerCase().includes(lastWord)) return false;
    isMentioned = true;
    return hashedText(reader.clean(text.slice(0, 2000))) === key;
  };
  for (const element of reader.elements) {
    let holds = element.localName === 'img' && isKey(imageName(element));
    for (let node = element.firstChild; node && !holds; node = node.nextSibling) {
      if (node.nodeType === 3) holds = isKey(node.nextSibling ? (node as Text).wholeText : (node as Text).data);
    }
    if (!holds) continue;
    let node: Element | undefined = element;
    for (let level = 0; node && level < LEVEL_LIMIT; level++, node = ownerOf(node)) {
      if (level && node.children[LIST_SIZE] && !node.matches('tr, [role=row]')) break;
      found.add(node);
    }
  }
  return found.size || !isMentioned ? found : undefined;
}

/**
 * How many levels above an element the row's key is, or Infinity. This spares reading every row of a long list. Where
 * markup may have split the key, it gives 0 for all.
 */
export function distanceToKey(search: Search, element: Element): number {
  if (!holders.has(search)) holders.set(search, findHolders(search));
  const near = holders.get(search);
  if (!near) return 0;
  let node: Element | undefined = element;
  for (let level = 0; node && level <= LEVEL_LIMIT; level++, node = ownerOf(node)) if (near.has(node)) return level;
  return Infinity;
}
