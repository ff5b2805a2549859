import { composedClosest } from '../../dom/composed.js';
import { nameOf } from '../../dom/name.js';
import { rootOf } from '../../dom/tree.js';
import { DESTRUCTIVE, SYMBOLS, SYNONYMS } from '../../healing/lexicon.js';
import type { Fingerprint, Kind } from '../../model/fingerprint.js';
import { MAX_NAME_LENGTH } from '../../model/target.js';

const FIELD_NOUNS: Partial<Record<Kind, string>> = {
  text: 'field',
  choice: 'list',
  toggle: 'checkbox',
  file: 'file field',
  range: 'slider',
};
const TAG_NOUNS: Record<string, string | undefined> = {
  a: 'link',
  img: 'image',
  svg: 'icon',
  i: 'icon',
  td: 'cell',
  tr: 'row',
  tbody: 'table',
  table: 'table',
  ul: 'list',
  ol: 'list',
  li: 'item',
  iframe: 'frame',
  canvas: 'canvas',
  body: 'page',
  html: 'page',
};

function short(text: string | undefined): string {
  // The hash that stands for private text means nothing to a person.
  const letters = [
    ...(text ?? '')
      .replace(/(?<=•••)[a-z]{5}/g, '')
      .replace(/\s*[:*]+\s*$/, '')
      .trim(),
  ];
  return letters.length > MAX_NAME_LENGTH
    ? `${letters
        .slice(0, MAX_NAME_LENGTH - 1)
        .join('')
        .trim()}…`
    : letters.join('');
}

/** `first_name` and `firstName` become `first name`. */
const inWords = (identifier: string | undefined): string =>
  short(
    identifier
      ?.replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[^\p{L}]+/gu, ' ')
      .toLowerCase(),
  );

/** The telling part of an icon's class names, such as `icon icon-trash icon-lg`. */
function gistOf(classes = ''): string {
  const gists = classes.split(' ').map((name) =>
    inWords(name.replace(/^[^-_]+[-_]+/, ''))
      .replace(/\b(icons?|btn|button|svg|png)\b/g, '')
      .trim(),
  );
  return gists.find((gist) => gist.length > 2) ?? '';
}

/** Most class names say how an element is built. One that names an action says what it is for. */
const actionIn = (classes = ''): string | undefined =>
  classes
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .find(
      (word) =>
        word.length > 2 && (SYNONYMS.has(word) || DESTRUCTIVE.has(word) || [...SYMBOLS.values()].includes(word)),
    );

function ownName(fingerprint: Fingerprint): { words: string; isSpecific: boolean; isBare?: true } {
  const { kind = 'plain', attributes = {} } = fingerprint;
  const context = fingerprint.context?.captionIsShared ? undefined : fingerprint.context;
  const isField = kind in FIELD_NOUNS || !!fingerprint.editor || fingerprint.tag === 'label';
  const isCollection = ['ul', 'ol', 'table', 'tbody'].includes(fingerprint.tag);
  const caption = fingerprint.tag === 'label' && fingerprint.text ? undefined : context?.caption;
  const label = short(
    isField
      ? (fingerprint.name ?? fingerprint.wrapperLabel ?? caption ?? fingerprint.text)
      : (fingerprint.name ?? fingerprint.wrapperLabel ?? (isCollection ? '' : fingerprint.text)),
  );
  if (/[\p{L}\p{N}]/u.test(label)) return { words: isField ? label : `'${label}'`, isSpecific: !fingerprint.namesakes };

  const noun =
    (fingerprint.editor ? 'editor' : FIELD_NOUNS[kind]) ??
    TAG_NOUNS[fingerprint.tag] ??
    (kind === 'press' ? 'button' : (fingerprint.role ?? (kind === 'region' ? 'area' : 'element')));
  if (noun === 'page') return { words: 'the page', isSpecific: true };
  const beside = short(fingerprint.context?.caption);
  const hint =
    label ||
    inWords(attributes.name) ||
    gistOf(fingerprint.icon) ||
    inWords(attributes['data-testid'] ?? attributes.id) ||
    actionIn(fingerprint.classes) ||
    (isCollection && /\p{L}/u.test(beside) ? beside : '');
  if (hint && hint !== noun) return { words: `the ${hint} ${noun}`, isSpecific: false };
  return /\p{L}/u.test(beside)
    ? { words: `the ${noun} beside '${beside}'`, isSpecific: false }
    : { words: `the ${noun}`, isSpecific: false, isBare: true };
}

/** What a tester would call the element: Email, 'Save', 'Delete' in the 'Ada' row. */
export function targetName(fingerprint: Fingerprint): string {
  const { words, isSpecific, isBare } = ownName(fingerprint);
  const [row, section] = [short(fingerprint.context?.row), short(fingerprint.context?.section)];
  if (isSpecific) return words;
  if (row && !words.includes(row)) return `${words} in the '${row}' row`;
  return (isBare ?? fingerprint.namesakes) && section && !words.includes(section)
    ? `${words} under '${section}'`
    : words;
}

/** For an item of a menu or list box: "the Options menu". `opener` is the name of what was pressed before. */
export function menuName(item: Element, opener: string | undefined): string | undefined {
  const list =
    composedClosest(item, '[role^=menuitem], [role=option]') && composedClosest(item, '[role=menu], [role=listbox]');
  if (!list) return undefined;
  const id = CSS.escape(list.id);
  const trigger = id ? rootOf(list).querySelector(`[aria-controls~=${id}], [aria-owns~=${id}]`) : null;
  const name = short((trigger && nameOf(trigger)) || nameOf(list) || opener);
  const noun = list.role === 'menu' ? 'menu' : 'list';
  return name.toLowerCase().endsWith(noun) ? `the ${name}` : `the ${name} ${noun}`.replace('  ', ' ');
}
