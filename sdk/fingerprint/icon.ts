import { isElement } from '../dom/composed.js';
import { isForeign, someChild } from '../dom/tree.js';
import type { Identity } from '../model/fingerprint.js';
import { meaningfulClasses } from './stability.js';
import { hash } from './words.js';

const NODE_LIMIT = 10;
const SHAPE = /^(path|line|rect|circle|ellipse|poly(gon|line))$/;
const GEOMETRY = 'd points x y x1 y1 x2 y2 cx cy r width height'.split(' ');
const NAMING = ['data-icon', 'icon', 'name', 'href', 'xlink:href', 'src'];

/** What the markup says about the images in a small element. */
export function readIcon(element: Element, clean: (text: string) => string): Pick<Identity, 'icon' | 'drawing'> {
  const names = new Set<string>();
  let drawing = '';
  let budget = NODE_LIMIT;

  const read = (node: Element): void => {
    const tag = node.localName;
    if (tag === 'a' || tag === 'input' || tag === 'iframe' || tag === 'button' || !node.hasAttributes()) return;
    if (SHAPE.test(tag)) drawing += GEOMETRY.map((name) => node.getAttribute(name) ?? '').join('');
    if (!/^(svg|use|img|i)$|icon/.test(tag)) return;
    for (const name of NAMING) {
      const value = node.getAttribute(name);
      if (value?.startsWith('data:')) drawing += value.slice(0, 2000);
      else if (value && !value.startsWith('blob:'))
        names.add(
          clean(value)
            .replace(/\?.*/, '')
            .replace(/.*[/#]/, name === 'src' ? '/' : ''),
        );
    }
  };
  const visit = (node: Node): boolean => {
    if (!isElement(node) || isForeign(node)) return false;
    if (--budget < 0) return true;
    read(node);
    if (node.localName === 'svg' || (!node.firstChild && !SHAPE.test(node.localName))) {
      for (const name of meaningfulClasses(clean(node.getAttribute('class') ?? ''))) names.add(name);
    }
    return someChild(node, visit);
  };

  read(element);
  const tooLarge = someChild(element, visit) && !drawing;
  if (tooLarge) return {};
  return { icon: [...names].slice(0, 5).join(' '), drawing: drawing && hash(drawing.slice(0, 2000)) };
}
