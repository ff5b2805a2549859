import { routePattern } from '../model/url.js';
import { sortedByKey, type Fingerprint, type Identity } from '../model/fingerprint.js';
import { compact } from './compact.js';
import { readContext } from './context.js';
import { readExtras } from './extras.js';
import { readGroup, storedGroup } from './group.js';
import { readLookAlikes } from './look-alikes.js';
import { readLooks } from './looks.js';
import { labelOf, Reader, type ReadOptions } from './reader.js';
import { rowOf } from './row.js';
import { hostSelectors, selectorsFor } from './selectors.js';
import { hashedContent } from './words.js';
import { fieldOf, keyCatcherIn } from '../dom/fields.js';
import { roleOf } from '../dom/role.js';
import { isSpokenAs } from '../dom/spoken.js';

export interface FingerprintOptions extends ReadOptions {
  /** For the recorder: what the element itself is taken to say. */
  assume?: Identity;
}

const REGION_ELEMENTS = 30;

function isRegion(element: Element): boolean {
  if (!element.firstElementChild || element.matches('tr, li, [role=row]')) return false;
  if (element.getElementsByTagName('*')[REGION_ELEMENTS]) return true;
  const style = element.ownerDocument.defaultView?.getComputedStyle(element);
  return /auto|scroll/.test(style?.overflow ?? '') && element.scrollHeight > element.clientHeight;
}

/** An export finds one of several namesakes by its row, role and name. */
function hasNamesakeInRow(element: Element, reader: Reader): boolean {
  const role = roleOf(element);
  return [...(element.parentElement?.closest('tr, li, article')?.querySelectorAll('*') ?? [])].some(
    (other) => other !== element && roleOf(other) === role && reader.nameOf(other) === reader.nameOf(element),
  );
}

/** Synchronous, so that a recorder can take it before the app reacts to an event. */
export function fingerprint(element: Element, options: FingerprintOptions = {}): Fingerprint {
  const page = element.ownerDocument;
  const reader = new Reader(page, options, true);
  if (options.assume) reader.assume(element, options.assume);
  const read = reader.identityOf(element);
  const editorName = keyCatcherIn(element) && reader.nameOf(fieldOf(element));
  const identity: Identity =
    read.kind === 'plain' && (editorName !== undefined || isRegion(element))
      ? { ...read, kind: 'region', text: '' }
      : read;
  const place = readContext(element, rowOf(element, reader), reader);
  const { rowKey, isOnlyField, ...lookAlikeFacts } = readLookAlikes(element, identity, place, reader);
  // Keys are in the order of the schema, so that a flow is the same text before and after it has been parsed.
  const { caption, captionIsShared, section, ...surroundings } = place;
  const context = { caption, captionIsShared, section, ...rowKey, ...surroundings };
  const { tag, kind, role, name, text, part, attributes = {}, ...markup } = identity;
  const { wrapperLabel, ...extras } = readExtras(element, reader);

  return compact({
    selectors: selectorsFor(element, { identity, context, isOnlyOne: !lookAlikeFacts.namesakes, isOnlyField }, reader),
    hosts: hostSelectors(element, reader),
    ...{ tag, kind, role, name, text },
    wrapperLabel: labelOf(identity) ? '' : editorName || wrapperLabel,
    editor: editorName !== undefined,
    content: kind === 'region' && editorName === undefined ? hashedContent(read.text) : '',
    part,
    attributes: sortedByKey(attributes),
    ...markup,
    ...extras,
    context,
    looks: readLooks(element),
    spokenOtherwise:
      !!role && !!name && !part && (!isSpokenAs(element, role, name) || hasNamesakeInRow(element, reader)),
    group: storedGroup(readGroup(element, reader)),
    ...lookAlikeFacts,
    navigation: { page: /^https?:/.test(page.URL) ? reader.clean(routePattern(page.URL)) : '' },
    // Last, when all has been read.
    masked: reader.hasMasked,
  });
}
