import { composedClosest, composedParent } from '../../dom/composed.js';
import { nameOf } from '../../dom/name.js';
import { squash } from '../../dom/text.js';
import { isVisible } from '../../dom/visibility.js';
import { MASK } from '../../secrets/redactor.js';
import { maskUrls } from '../../secrets/url-masking.js';
import { shortened } from '../snapshot/shortened.js';
import { isMarkedPrivate, within } from './reading.js';

export interface MenuItem {
  text: string;
  url?: string;
  current?: true;
  hidden?: true;
  items?: MenuItem[];
}

export interface Menus {
  menus: { name: string; items: MenuItem[] }[];
  truncated?: true;
}

const MAX_ITEMS = 1000;
const MENU = 'nav, [role=navigation], [role=menubar], [role=menu], [role=tree]';
const ITEM = 'a[href], button, summary, [role^=menuitem], [role=treeitem], [role=tab], [role=link], [role=button]';
const LIST = 'ul, ol, menu, details, [role=menu], [role=group]';

/** Without the text of a submenu that lies inside it. */
function ownText(element: Element): string {
  if (!element.querySelector(LIST)) return nameOf(element) || element.textContent.trim();
  const holdsList = (node: Element): boolean =>
    node.nodeType === 1 && (node.matches(LIST) || !!node.querySelector(LIST));
  const own = [...element.childNodes].filter((node) => node.nodeType !== 8 && !holdsList(node as Element));
  return element.getAttribute('aria-label') ?? own.map(({ textContent }) => textContent).join('');
}

function itemOf(element: Element): MenuItem {
  const link = element.matches('a[href]') ? element : element.querySelector(':scope > a[href]');
  const { href } = (link ?? {}) as { href?: unknown };
  const current = (link ?? element).matches('[aria-current]:not([aria-current=false]), [aria-selected=true]');
  return {
    text: isMarkedPrivate(element) ? MASK : shortened(squash(ownText(element)), 200),
    ...(typeof href === 'string' && !href.startsWith('javascript:') && { url: maskUrls(href) }),
    ...(current && { current }),
    ...(!isVisible(element) && { hidden: true }),
  };
}

/** Each item goes under the entry whose list it lies in: the `<li>` or item around that list, or a `<details>`. */
function treeOf(menu: Element, elements: readonly Element[]): MenuItem[] {
  const top: MenuItem[] = [];
  const heads = new Map<Element, MenuItem>();

  function placeFor(element: Element): MenuItem[] {
    let inList = false;
    for (let node = composedParent(element); node && node !== menu; node = composedParent(node)) {
      inList ||= node.matches(LIST) && !(element.localName === 'summary' && node === element.parentElement);
      // A group may be headed by plain text.
      if (inList && node.localName === 'li' && !heads.has(node) && ownText(node).trim()) add(node);
      const head = inList && heads.get(node);
      if (head) return (head.items ??= []);
    }
    return top;
  }

  function add(element: Element): void {
    const item = itemOf(element);
    placeFor(element).push(item);
    heads.set(element, item);
    const entry = element.closest('li, details');
    if (entry && !heads.has(entry)) heads.set(entry, item);
  }

  for (const element of elements) if (!element.parentElement?.matches(ITEM)) add(element);
  return top;
}

/** `isMenu` says that the root was picked as one, so it counts even without a menu's role. */
export function scrapeMenus(root: Element, isMenu: boolean): Menus {
  const marked = within(root, MENU).filter((menu) => {
    const parent = menu !== root && composedParent(menu);
    const outer = parent && composedClosest(parent, MENU);
    return !outer || (outer !== root && outer.contains(root));
  });
  let room = MAX_ITEMS;
  const menus = (marked.length ? marked : isMenu ? [root] : within(root, 'header')).flatMap((menu) => {
    const elements = within(menu, ITEM);
    const items = treeOf(menu, elements.slice(0, Math.max(0, room)));
    room -= elements.length;
    return items.length ? { name: nameOf(menu), items } : [];
  });
  return { menus, ...(room < 0 && { truncated: true }) };
}
