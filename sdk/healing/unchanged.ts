import { isDay, pathOf } from '../fingerprint/context.js';
import { crowdSize } from '../fingerprint/look-alikes.js';
import { marksOf } from '../fingerprint/marks.js';
import { isGenerated, isStableId } from '../fingerprint/stability.js';
import { listOf, overlap, withoutNumbers } from '../fingerprint/words.js';
import { routePattern } from '../model/url.js';
import type { Identity } from '../model/fingerprint.js';
import { atRecordedPlace, countsSiblings, matchesOf } from './by-selector.js';
import { Candidate } from './candidate.js';
import { iconWords } from './code-words.js';
import { fitsOf } from './look-alike-fit.js';
import { rewordingOf } from './rewording.js';
import { distanceToKey } from './row-filter.js';
import { lackingVariable } from './rules/content.js';
import type { Search } from './search.js';
import { amongTwins, twinMarks } from './twins.js';
import { TWIN_LIKENESS } from './weights.js';
import { withoutIds } from './ids.js';

/** Reading every row of a page this small takes no time worth saving. */
const SMALL_PAGE = 300;
/** How many elements with the same tag, text and path are read in full. */
const READ_LIMIT = 400;

/** As in "Add folder (mpxgr-knnzz)". A digit, or four consonants in a row, tell it from a word. */
const CODE_IN_BRACKETS = /\((?=[\w-]*(\d|[^\Waeiouy]{4}))[\w-]{6,}\)/i;

/** A URL without the parts that an app makes anew on every run. */
const urlPattern = (url = ''): string =>
  url
    .replace(/\?.*/, '')
    .replace(/(?<=[/=])(•••|(%E2%80%A2){3})[a-z]*/g, '*')
    .replace(/[\w-]+/g, (part) => (/\d/.test(part) || isGenerated(part) ? '*' : part));

/** The app may be served from another folder than at recording: then the page's own URL has gained or lost it too. */
function isSameUrl({ recorded, reader }: Search, before = '', now = ''): boolean {
  const [then, today] = [urlPattern(before), urlPattern(now)];
  if (then === today) return true;
  const pageThen = recorded.navigation?.page;
  if (!pageThen || !/^https?:/.test(reader.page.URL)) return false;
  const folderOf = (long: string, short: string): string | false =>
    long.endsWith(short) && long.slice(0, -short.length);
  const [oldPage, newPage] = [urlPattern(pageThen), urlPattern(routePattern(reader.page.URL))];
  const [gained, lost] = [folderOf(newPage, oldPage), folderOf(oldPage, newPage)];
  return (!!gained && today === gained + then) || (!!lost && then === lost + today);
}

const hasAnchor = ({ recorded }: Search): boolean => /^(testId|id)$/.test(recorded.selectors[0]?.kind ?? '');

function differOnlyInIds(before: string, now: string): boolean {
  const [had, has] = withoutIds([before, now]);
  return before !== now && had === has && /\p{L}/u.test(had);
}

function isSameText(search: Search, before = '', now = ''): boolean {
  if (before === now || differOnlyInIds(before, now)) return true;
  // A count beside a word, as in "Cart (3)", is state; but it breaks a selector that goes by the name.
  const mayCount = !search.recorded.numbered && search.recorded.selectors[0]?.kind !== 'role' && /\p{L}/u.test(before);
  if (!mayCount || withoutNumbers(before) !== withoutNumbers(now)) return false;
  return hasAnchor(search) || !/\d{3}/.test(before);
}

function saysTheSame(search: Search, now: Identity): boolean {
  const { recorded, reader } = search;
  const [before, after] = [recorded.attributes ?? {}, now.attributes ?? {}];
  const steady = (value = ''): string => (isGenerated(value) ? '' : withoutNumbers(value));
  return (
    recorded.role === now.role &&
    (before.type === 'password') === (after.type === 'password') &&
    isSameText(search, recorded.name, now.name) &&
    isSameText(search, recorded.text, now.text) &&
    (!isStableId(before.id ?? '') || before.id === after.id) &&
    ['name', ...reader.testIds].every(
      (name) => !steady(before[name]) || steady(before[name]) === steady(after[name]),
    ) &&
    isSameUrl(search, before.href, after.href) &&
    (recorded.kind !== 'frame' || isSameUrl(search, before.src, after.src))
  );
}

/** Whether the first selector still holds. One that counts siblings stands for the markup around the element. */
function keepsItsSelector(search: Search, { element, identity, context }: Candidate): boolean {
  const { recorded, label } = search;
  const [primary] = recorded.selectors;
  if (hasAnchor(search) && primary) return element.matches(primary.value);
  if (primary?.kind === 'role') return true;
  // Classes come and go with states that have no telling name, so most of them will do.
  const mostly = (before?: string, now?: string): boolean => !before || overlap(listOf(before), listOf(now)) >= 0.5;
  if (recorded.twins?.isScale) return (recorded.context?.path ?? '') === context.path;
  const [drawn, drawnNow] = [iconWords(recorded), iconWords(identity)];
  // The icon of a control with no name is its wording. A picture's file is data.
  if (!label && !recorded.icon?.includes('/') && drawn.length && drawnNow.length && !overlap(drawn, drawnNow))
    return false;
  const sameIcon = mostly(recorded.icon, identity.icon) && (recorded.drawing ?? '') === (identity.drawing ?? '');
  return (
    (recorded.context?.path ?? '') === context.path &&
    mostly(recorded.classes, identity.classes) &&
    (!!label || sameIcon || (!!recorded.classes && !!primary && !countsSiblings(primary)) || recorded.kind === 'region')
  );
}

function standsTheSame(search: Search, candidate: Candidate): boolean {
  const before = search.recorded.context ?? {};
  const same = (a = '', b = ''): boolean => withoutNumbers(a) === withoutNumbers(b);
  if (before.rowKey && !candidate.isInRow(before)) return false;
  const now = candidate.context;
  const [primary] = search.recorded.selectors;
  const isSelected = (): boolean =>
    hasAnchor(search) ||
    (primary?.kind === 'css' && !countsSiblings(primary) && matchesOf(primary, search).includes(candidate.element));
  if (!search.label && candidate.hasKnownMarkup(search.recorded) && !hasAnchor(search)) return false;
  // Counts and references in a heading are state. "Step 2" is not, nor is the year of a day in a calendar.
  const section = (text = ''): string =>
    isDay(search.recorded.text) ? text : text.replace(/\(\d+\)|\d[\d.,:]*\d/g, '#');
  const [had = '', has = ''] = [before.section, now.section];
  const hasNewCode =
    CODE_IN_BRACKETS.test(had) &&
    had.length === has.length &&
    had.replace(CODE_IN_BRACKETS, '') === has.replace(/\([\w-]+\)/, '');
  return (
    (section(had) === section(has) || hasNewCode || differOnlyInIds(had, has)) &&
    (!!search.label || !!before.rowKey || same(before.caption, now.caption) || isSelected()) &&
    fitsOf(search.recorded, candidate).every((fit) => fit.target > fit.lookAlike)
  );
}

/** A person knows a control by its role, its name and its row. Its classes and wrappers are nothing to review. */
const goesByName = (search: Search): boolean =>
  !!search.recorded.role &&
  !!search.recorded.name &&
  !search.recorded.part &&
  !search.recorded.twins &&
  !search.ignoreText &&
  !hasAnchor(search);

function keepsItsPlace({ recorded }: Search, { context }: Candidate): boolean {
  const { rowKey, before, after } = recorded.context ?? {};
  const same = (then?: string, now?: string): boolean =>
    then === (now || undefined) || overlap(listOf(then), listOf(now)) >= 0.5;
  return !!rowKey || (same(before, context.before) && same(after, context.after));
}

function isAsRecorded(search: Search, candidate: Candidate): boolean {
  const { recorded } = search;
  const isKnownByName = (): boolean => goesByName(search) && candidate.isOnShow && keepsItsPlace(search, candidate);
  const keepsItsMarkup = (): boolean =>
    candidate.identity.tag === recorded.tag &&
    keepsItsSelector(search, candidate) &&
    (hasAnchor(search) ||
      !recorded.context?.ancestors ||
      overlap(listOf(recorded.context.ancestors), listOf(candidate.context.ancestors)) >= 0.5);
  return (
    saysTheSame(search, candidate.identity) &&
    // Any id may stand for a recorded one, but not for the one that a variable gives.
    !lackingVariable({ ...search, candidate }) &&
    standsTheSame(search, candidate) &&
    (keepsItsMarkup() || isKnownByName()) &&
    !rewordingOf(search, candidate)
  );
}

/** An id in its text is new in each run. Only the judge can tell it from its neighbours, but there is nothing to review. */
export const hasOnlyNewIds = (search: Search, candidate: Candidate): boolean =>
  differOnlyInIds(search.label, search.reader.labelOf(candidate.element)) && isAsRecorded(search, candidate);

/** The element, if it is in the page just as it was recorded. Cheap enough to be polled. */
export function findUnchanged(search: Search): Candidate | undefined {
  const { recorded, reader, label, ignoreText } = search;
  const marks = twinMarks(recorded, marksOf(recorded, recorded.context));
  const likeness = (candidate: Candidate): number => overlap(marks, twinMarks(recorded, candidate.marks));
  const inPlace = atRecordedPlace(search);

  const [primary] = recorded.selectors;
  const anchored = primary && hasAnchor(search) ? matchesOf(primary, search) : [];
  const direct = anchored.length === 1 ? anchored[0] : inPlace;
  if (recorded.crowd && !ignoreText) {
    const candidate =
      inPlace && crowdSize(inPlace, reader) === recorded.crowd ? new Candidate(inPlace, search) : undefined;
    return candidate && isAsRecorded(search, candidate) ? candidate : undefined;
  }
  if (direct && !recorded.twins) {
    const candidate = new Candidate(direct, search);
    const isSure = (): boolean =>
      (candidate.shown || !recorded.looks?.box) && (direct === anchored[0] || likeness(candidate) === 1);
    if (isAsRecorded(search, candidate) && isSure()) return candidate;
  }

  const pattern = withoutNumbers(label);
  const isSmall = reader.elements.length < SMALL_PAGE;
  const needsPath = !hasAnchor(search) && primary?.kind !== 'role' && !goesByName(search);
  const alike = reader.elements
    .filter((element) => element.localName === recorded.tag && (isSmall || distanceToKey(search, element) < Infinity))
    .filter(
      (element) => ignoreText || recorded.kind === 'region' || withoutNumbers(reader.labelOf(element)) === pattern,
    )
    .filter((element) => !needsPath || pathOf(element) === (recorded.context?.path ?? ''));
  const from = Math.max(0, (inPlace ? alike.indexOf(inPlace) : 0) - READ_LIMIT / 2);
  const matches = alike
    .slice(from, from + READ_LIMIT)
    .map((element) => new Candidate(element, search))
    .filter((candidate) => isAsRecorded(search, candidate));

  // A closed dialog may have left a hidden copy behind.
  const shown = matches.filter((candidate) => candidate.shown);
  const pool = !recorded.twins && recorded.looks?.box && shown.length ? shown : matches;
  const scores = pool.map(likeness);
  const top = scores.reduce((a, b) => Math.max(a, b), 0);
  const best = pool.filter((_, index) => scores[index] === top);
  // Copies have appeared since, and none is exactly the recorded one.
  if (top < 1 && !ignoreText && pool.length > (recorded.namesakes ?? 0) + 1) return undefined;
  const isOneOfMany =
    recorded.twins ?? (!label && !ignoreText && recorded.namesakes && !recorded.context?.rowKey && !hasAnchor(search));
  if (isOneOfMany && top < TWIN_LIKENESS) return undefined;
  if (ignoreText && best.length > 1) return best.find(({ element }) => element === inPlace);
  return best.length === 1 && !recorded.twins ? best[0] : amongTwins(search, best);
}
