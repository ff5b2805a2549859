// The control that shows an element which has moved into a menu or a collapsed section.
import { composedClosest, lineage } from '../dom/composed.js';
import { isRendered, rootOf } from '../dom/tree.js';
import { hashedLabel } from '../fingerprint/look-alikes.js';
import { Reader } from '../fingerprint/reader.js';
import { listOf, overlap } from '../fingerprint/words.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { Candidate } from './candidate.js';
import { spokenHints, widerHints } from './code-words.js';
import { MENU_WORDS } from './lexicon.js';
import { resolve, type ResolveOptions } from './resolve.js';
import { searchFor, type Search } from './search.js';

const CLOSED = '[aria-expanded=false], [aria-haspopup]:not([aria-expanded=true])';
const MENU_BUTTON = ':is([aria-haspopup=menu], [aria-haspopup=true]):not([aria-expanded=true])';
/** These are screens of their own: one that stays shut is a fault of the app's. */
const SCREEN = 'dialog, [role$=dialog], [role=tabpanel]';

const onlyOne = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

/** What the markup says opens the hidden part that an element is in. */
function openerOfHidden(element: Element): Element | undefined {
  const hidden = lineage(element).filter((node) => !isRendered(node));
  const outermost = hidden.at(-1);
  if (!outermost || hidden.some((node) => node.matches(SCREEN))) return undefined;
  if (outermost.parentElement?.matches('details:not([open])'))
    return outermost.parentElement.querySelector(':scope > summary') ?? undefined;
  if (outermost === element) return undefined;
  const ids = hidden.flatMap(({ id }) => id || []);
  const naming = [...rootOf(outermost).querySelectorAll('[aria-controls], [popovertarget]')].filter((control) =>
    listOf(control.getAttribute('aria-controls') ?? control.getAttribute('popovertarget') ?? '').some((id) =>
      ids.includes(id),
    ),
  );
  const before = outermost.previousElementSibling;
  const beside = before?.matches(CLOSED) ? [before] : [...(before?.querySelectorAll(CLOSED) ?? [])];
  return onlyOne((naming.length ? naming : beside).filter(isRendered));
}

const saysMore = ({ extended }: Candidate): boolean =>
  [...spokenHints(extended), ...widerHints(extended)].some((word) => MENU_WORDS.has(word));

/** For a menu that is drawn only when it opens: the one new menu button where the element stood. */
function newMenuButton(search: Search): Element | undefined {
  const { recorded, reader } = search;
  const { context = {}, others = '' } = recorded;
  const isNew = (button: Candidate): boolean =>
    button.label ? !others.includes(hashedLabel(button.label)) : !button.hasKnownMarkup(recorded);
  const isInPlace = (button: Candidate): boolean =>
    context.rowKey
      ? button.isInRow(context)
      : (['before', 'after'] as const).some(
          (side) => overlap(listOf(context[side]), listOf(button.context[side])) >= 0.5,
        );
  const buttons = reader.elements
    .filter((element) => element.matches(MENU_BUTTON))
    .map((element) => new Candidate(element, search));
  return recorded.kind === 'press'
    ? onlyOne(
        buttons.filter(
          (button) => button.shown && (!!context.rowKey || saysMore(button)) && isNew(button) && isInPlace(button),
        ),
      )?.element
    : undefined;
}

/** `pressed` were the targets of earlier steps. If one of those has not opened its part, the app has a fault. */
export function findOpener(
  recorded: Fingerprint,
  pressed: readonly Fingerprint[],
  options: ResolveOptions,
): Element | undefined {
  if (!recorded.looks?.box) return undefined;
  const reader = new Reader(options.root, options);
  const anywhere = resolve({ ...recorded, looks: undefined, group: undefined }, { ...options, trial: false });
  const opener = 'element' in anywhere ? openerOfHidden(anywhere.element) : newMenuButton(searchFor(recorded, reader));
  const isOpener = (fingerprint: Fingerprint): boolean => {
    const found = resolve(fingerprint, { ...options, history: [], rejected: [], trial: false });
    return (
      'element' in found &&
      (lineage(found.element).includes(opener as Element) || found.element.contains(opener as Element))
    );
  };
  return opener && ![...pressed, ...(options.rejected ?? [])].some(isOpener) ? opener : undefined;
}

/** An open menu may be drawn far from the row whose button opened it. */
export function resolveInMenu(recorded: Fingerprint, options: ResolveOptions): ReturnType<typeof resolve> | undefined {
  const { tag, kind, name, text, attributes, icon, drawing, masked, required } = recorded;
  const bare = { selectors: [], tag, kind, name, text, attributes, icon, drawing, masked, required };
  const found = resolve(bare, {
    ...options,
    history: [],
    trial: false,
    within: (element) => isRendered(element) && !!composedClosest(element, '[role=menu]'),
  });
  return 'element' in found ? { ...found, status: 'healed' } : undefined;
}
