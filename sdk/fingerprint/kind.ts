import { roleOf } from '../dom/role.js';
import { holdsValue } from '../dom/text.js';
import type { Kind } from '../model/fingerprint.js';

const BY_ROLE = new Map(
  Object.entries({
    press: 'button link tab menuitem option treeitem spinbutton',
    toggle: 'checkbox radio switch menuitemcheckbox menuitemradio',

    choice: 'combobox',
    range: 'slider',
  }).flatMap(([kind, roles]) => roles.split(' ').map((role) => [role, kind as Kind])),
);

const CONTROL_TAGS = new Set('a button summary option select textarea iframe frame'.split(' '));

/** A wrapper is no stand-in for the control in it. */
export const wrapsControl = (element: Element): boolean =>
  !!element.firstElementChild && !!element.querySelector('a, button, input, select, textarea, [role=button]');

export function kindOf(element: Element): Kind {
  const tag = element.localName;
  if (tag === 'input') {
    const { type } = element as HTMLInputElement;
    if (type === 'file' || type === 'range') return type;
    if (type === 'checkbox' || type === 'radio') return 'toggle';
    return /^(submit|button|reset|image)$/.test(type) ? 'press' : type === 'hidden' ? 'plain' : 'text';
  }
  if (!element.hasAttributes() && !CONTROL_TAGS.has(tag)) return 'plain';
  if (tag === 'select') return 'choice';
  if (tag === 'iframe' || tag === 'frame') return 'frame';
  if (holdsValue(element)) return 'text';
  return (
    BY_ROLE.get(roleOf(element) ?? '') ?? (tag === 'a' || tag === 'button' || tag === 'summary' ? 'press' : 'plain')
  );
}

// Apps turn a div into a button, a button into a switch, and a select into a button or a field with a list.
const CAN_BECOME: Record<Kind, readonly Kind[]> = {
  press: ['plain', 'toggle', 'choice'],
  toggle: ['press', 'plain'],
  text: [],
  choice: ['press', 'plain', 'text'],
  file: [],
  range: [],
  frame: [],
  plain: ['press', 'toggle', 'choice'],
  region: ['plain'],
};

/** Whether what was done to an element of one kind can be done to one of the other. */
export function canBecome(recorded: Kind | undefined, now: Kind | undefined): boolean {
  return !recorded || !now || recorded === now || CAN_BECOME[recorded].includes(now);
}

/** Whether elements of this kind are named from outside, and not by their own text. */
export const isFieldKind = (kind: Kind | undefined): boolean => !!kind && !['press', 'plain', 'region'].includes(kind);
