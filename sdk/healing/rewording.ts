// An id, a name or a position says where an element is in the markup. Only its text says what it does.
import { composedClosest, lineage } from '../dom/composed.js';
import { hasHand } from '../dom/controls.js';
import { squash } from '../dom/text.js';
import { isFieldKind } from '../fingerprint/kind.js';
import { TEXT_LIMIT } from '../fingerprint/reader.js';
import { hash, listOf, wordsOf } from '../fingerprint/words.js';
import type { Identity } from '../model/fingerprint.js';
import { QUESTION } from '../model/generated-text.js';
import type { Candidate } from './candidate.js';
import { hasOtherAmount, hasOtherSymbol, normalised, type Setting } from './figures.js';
import { withoutIds } from './ids.js';
import { withoutMoments } from './moments.js';
import { hasOtherWords } from './other-words.js';
import type { Search } from './search.js';
import { codeHints } from './code-words.js';
import { textSimilarity, textsOf } from './signals/text.js';
import { LABEL_WORDS, meaningOf, spelledOut } from './meaning.js';

export interface Rewording {
  /** `figures` are signs, symbols and amounts. Nothing vouches for other ones. */
  of: 'figures' | 'words';
  before: string;
  now: string;
}

const FIELD = 'input:not([type=hidden]), select, textarea, [contenteditable], [role=checkbox], [role=switch]';
const OPENER = '[role=tab], [aria-haspopup], [aria-expanded], summary';
const DIALOG = 'dialog, [role$=dialog]';
const WRAPPER_DEPTH = 4;
const PART_LIMIT = 50;

/** A fragment such as `#approve` is only another id. */
export const hasUrl = ({ attributes }: Identity): boolean => /^(?!#(?![!/]))./.test(attributes?.href ?? '');

function settingOf({ recorded, reader }: Search, { element }: Candidate): Setting {
  const control = reader.controlOf(element);
  const parts = [...(control ?? element).querySelectorAll('*')].slice(0, PART_LIMIT);
  const isWhole = (part: Element): boolean => reader.textOf(part) === reader.textOf(element);
  const isPressed =
    /^(press|toggle)$/.test(recorded.kind ?? '') || (!control && [element, ...parts].filter(isWhole).some(hasHand));
  const onlyShows = hasUrl(recorded) || !!control?.matches(OPENER);
  const showsMore = meaningOf(recorded.text || recorded.name || '').some((word) => word === 'show' || word === 'more');
  return {
    use: !isPressed || showsMore ? 'tells' : onlyShows ? 'leads' : 'acts',
    badges: parts.flatMap((part) => /^\p{Nd}[\p{Nd}.,]*/u.exec(reader.textOf(part))?.[0] ?? []),
  };
}

/** Long texts are stored in part, and a count in them moves the cut. */
function uncut([before, now]: [string, string], lengths: number[]): [string, string] {
  if (Math.max(...lengths) < TEXT_LIMIT - 1) return [before, now];
  const pieces = (text: string): string[] => text.match(/\P{L}*\p{L}/gu) ?? [];
  const length = Math.min(pieces(before).length, pieces(now).length);
  const isLong = Math.min(...lengths) > TEXT_LIMIT * 0.8;
  return isLong ? [pieces(before).slice(0, length).join(''), pieces(now).slice(0, length).join('')] : [before, now];
}

/** A keyboard shortcut in a tooltip is another way to press it, and says nothing of what it does. */
const comparable = (text: string): string => normalised(text.replace(/\b(?:ctrl|cmd|alt|shift)\+\S+|[⌘⌥⇧⌃]\S+/gi, ''));

function compare(search: Search, candidate: Candidate, before = '', now = ''): Rewording | undefined {
  if (!before || !now || before === now) return undefined;
  const { recorded, reader } = search;
  const setting = settingOf(search, candidate);
  const language = reader.page.documentElement.lang;
  // Among buttons that differ by a number, a date is a choice.
  const hasDates = setting.use !== 'acts' || !recorded.numbered;
  const timeless = withoutMoments([comparable(before), comparable(now)], language, hasDates);
  const [had, has] = uncut(withoutIds(timeless), [before.length, now.length]);
  // A sum in the label of a text field is a hint, such as a balance, and typing does not spend it.
  if (hasOtherSymbol(had, has) || (recorded.kind !== 'text' && hasOtherAmount(had, has, setting)))
    return { of: 'figures', before, now };

  const isText = setting.use === 'tells' && recorded.kind === 'plain';
  // The text of a panel or a paragraph is its content, and not what it is called.
  const isContent = isText && [had, has].every((text) => text.split(' ').length > LABEL_WORDS);
  const heading = meaningOf(recorded.context?.section ?? '');
  const leeway = {
    // "Not", in any language, is one more word. It turns a button or a tick around, but not a text field or a title.
    mayGrow:
      (isFieldKind(recorded.kind) && recorded.kind !== 'toggle') ||
      recorded.role === 'heading' ||
      recorded.kind === 'region',
    implied: [...codeHints(recorded), ...(heading.length === 1 ? heading : [])],
  };
  const differs = !isContent && hasOtherWords(spelledOut(had.trim()), spelledOut(has.trim()), leeway);
  return differs ? { of: 'words', before, now } : undefined;
}

/** What it is called, with what a person reads first in front. The text of a drop-down is its value. */
function texts(identity: Identity): string[] {
  const { kind, name = '', text = '' } = identity;
  if (kind === 'choice')
    return textsOf({ ...identity, name: squash(name.replace(text, '')), text: '' }).filter((one) => one !== text);
  const isRead = /[\p{L}\p{N}]/u.test(text) && !isFieldKind(kind);
  return isRead ? [text, ...textsOf(identity)] : textsOf(identity);
}

/** Buttons that all say "Remove" may each have a name that goes on to say what. */
function namesOtherThing(...both: [Identity, Identity]): boolean {
  const [had = [], has = []] = both.map(({ name = '', text = '' }) => {
    const [named, said] = [meaningOf(name), meaningOf(text)];
    return said.length && said.every((word) => named.includes(word))
      ? named.filter((word) => !said.includes(word))
      : [];
  });
  return had.length > 0 && has.length > 0 && !had.some((word) => has.includes(word));
}

function ownRewording(search: Search, candidate: Candidate, had: string[], has: string[]): Rewording | undefined {
  const { recorded } = search;
  const differ = (before?: string, now?: string): Rewording | undefined => compare(search, candidate, before, now);
  const first = differ(had[0], has[0]);
  const [inText, inName] = isFieldKind(recorded.kind)
    ? []
    : [differ(recorded.text, candidate.identity.text), differ(recorded.name, candidate.identity.name)];
  const figures = [first, inText, inName].find((one) => one?.of === 'figures');
  // The rest of a button says as much as the part that was pressed.
  if (figures ?? !first)
    return figures ?? (recorded.part || namesOtherThing(recorded, candidate.identity) ? inName : undefined);
  // A label may have become a tooltip, or the reverse. A tooltip that both have says nothing for their labels.
  const hasMoved = has.some((now) => !differ(had[0], now)) || had.some((before) => !differ(before, has[0]));
  return hasMoved ? undefined : first;
}

/** The smallest element around a field that has any text. */
function wrapperOf({ reader }: Search, { element }: Candidate): Element | undefined {
  const around = lineage(reader.controlOf(element) ?? element).slice(1, WRAPPER_DEPTH + 1);
  return around.find((node) => reader.textOf(node));
}

/** The caption, if it stands with the field. For want of such a text, a caption is whatever comes before it. */
function ownCaption(wrapper: Element | undefined, { context, identity }: Candidate): string {
  const { caption = '', captionIsShared, section } = context;
  const isLabel = identity.kind === 'toggle' || (caption !== section && caption.split(' ').length <= LABEL_WORDS);
  return isLabel && !captionIsShared && wrapper && squash(wrapper.textContent).includes(caption) ? caption : '';
}

/** A caption is one piece of text. A link may go on with it, and a floating label follows its field. */
function followingRewording(search: Search, candidate: Candidate, wrapper: Element): Rewording | undefined {
  const { after, path, caption = '' } = search.recorded.context ?? {};
  if (path !== candidate.context.path || wrapper.querySelectorAll(FIELD).length > 1) return undefined;
  const now = search.reader.textOf(wrapper);
  const [had, has] = [listOf(after), listOf(candidate.context.after)];
  // Words after a number may be a unit of time, or a count's plural.
  const isNew = (word: string): boolean => has.includes(hash(word)) && !had.includes(hash(word));
  const differs = had.some((word) => !has.includes(word)) && wordsOf(now.replace(/\d.*/, '')).some(isNew);
  return differs ? { of: 'words', before: caption, now } : undefined;
}

/** For a field that is called by the text beside it, then or now. */
function captionRewording(search: Search, candidate: Candidate, had: string[], has: string[]): Rewording | undefined {
  const { recorded } = search;
  const differ = (before?: string, now?: string): Rewording | undefined => compare(search, candidate, before, now);
  const context = recorded.context ?? {};
  const wrapper = wrapperOf(search, candidate);
  const [before, now] = [context.captionIsShared ? '' : context.caption, ownCaption(wrapper, candidate)];
  if (!had.length && has.length) {
    // A bare number before it was a neighbour's value.
    if (!/\p{L}/u.test(before ?? '')) return undefined;
    const isNamed = meaningOf(has[0] ?? '').some((word) => codeHints(recorded).includes(word));
    const isStillThere = before === context.section || !differ(before, candidate.context.caption || has[0]);
    return isNamed || isStillThere || has.some((one) => !differ(before, one)) ? undefined : differ(before, has[0]);
  }
  if (had.length && !has.length) return had.some((one) => !differ(one, now)) ? undefined : differ(had[0], now);

  const change = differ(before, now);
  // The row says which record it is, and its texts may come in another order.
  if (context.rowKey && candidate.isInRow(context)) return change?.of === 'figures' ? change : undefined;
  const goesOn = !had.length && wrapper && (recorded.kind === 'toggle' || !now);
  return change ?? (goesOn ? followingRewording(search, candidate, wrapper) : undefined);
}

/** A placeholder such as "Type here" leaves the naming to a bare text or an untied label beside the field. */
function hasUntiedLabel({ element, identity, context }: Candidate): boolean {
  const siblings = [...(element.parentNode?.childNodes ?? [])];
  const isCaption = (node: Node): boolean =>
    /^(#text|LABEL|SPAN)$/.test(node.nodeName) && squash(node.textContent ?? '').startsWith(context.caption || '\n');
  return identity.name === identity.attributes?.placeholder && siblings.some(isCaption);
}

/** "OK" in a dialog means whatever the dialog asks. A question may name data, so only a plain change counts. */
function questionRewording({ recorded, reader }: Search, { element, context }: Candidate): Rewording | undefined {
  for (const key of ['section', 'caption'] as const) {
    const [before = '', now = ''] = [recorded.context?.[key], context[key]];
    if (before === now || !QUESTION.test(before) || !QUESTION.test(now) || !composedClosest(element, DIALOG)) continue;
    const language = reader.page.documentElement.lang;
    const [had, has] = withoutIds(withoutMoments([normalised(before), normalised(now)], language, true));
    if (hasOtherAmount(had, has, { use: 'acts', badges: [] })) return { of: 'figures', before, now };
    if (textSimilarity(had, has) < 0.5) return { of: 'words', before, now };
  }
  return undefined;
}

/** How the candidate's text differs from the recorded one, unless the difference is known to be harmless. */
export function rewordingOf(search: Search, candidate: Candidate): Rewording | undefined {
  const { recorded } = search;
  if (recorded.kind === 'frame') return undefined;
  // A symbol means what the control's name says: "»" is "Next" in one pager and "Last" in another.
  const { text = '', name = '' } = candidate.identity;
  const isSymbol =
    text !== recorded.text &&
    spelledOut(text) !== text &&
    /\p{L}/u.test(name) &&
    !meaningOf(name).includes(spelledOut(text));
  const [had, has] = [texts(recorded), texts(candidate.identity).filter((one) => !isSymbol || one !== text)];
  if (has.length && isFieldKind(recorded.kind) && candidate.shownLabel === had[0]) return undefined;
  const isWorded = had.length > 0 && has.length > 0;
  const own = isWorded ? ownRewording(search, candidate, had, has) : undefined;
  if (own ?? !isFieldKind(recorded.kind))
    return own ?? (recorded.kind === 'press' ? questionRewording(search, candidate) : undefined);
  const goesByCaption = !isWorded || (recorded.name === recorded.attributes?.placeholder && hasUntiedLabel(candidate));
  return goesByCaption ? captionRewording(search, candidate, had, has) : undefined;
}
