import { lineage, styleOf } from './composed.js';

const ROLES =
  'button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio combobox textbox searchbox slider spinbutton';

/** Elements that answer to a press as one whole. Rows and cells are not among them: they hold controls. */
const CONTROL_SELECTOR = [
  'a[href], area[href], button, input, select, textarea, summary, label',
  ...ROLES.split(' ').map((role) => `[role=${role}]`),
].join();

export const isControl = (element: Element): boolean => element.matches(CONTROL_SELECTOR);

export const controlAround = (element: Element): Element | undefined => lineage(element).find(isControl);

export const cellOf = (element: Element): Element | undefined =>
  lineage(element).find((node) => node.matches('td, [role=gridcell], [role=cell]'));

export const hasHand = (element: Element | undefined): boolean => !!element && styleOf(element).cursor === 'pointer';

/** A placeholder or a caption that lets presses through to the widget that it is drawn on. */
export const isDecoration = (element: Element): boolean =>
  !isControl(element) && styleOf(element).pointerEvents === 'none';

/** A few words that identify an element in a message. */
export function sketch(element: Element): string {
  const id = element.id ? `#${element.id}` : element.classList[0] ? `.${element.classList[0]}` : '';
  const text = element.textContent.slice(0, 200).trim().replace(/\s+/g, ' ').slice(0, 40);
  return `<${element.localName}${id}>${text ? ` "${text}"` : ''}`;
}
