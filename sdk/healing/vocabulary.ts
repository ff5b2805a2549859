import { memoised, wordsOf } from '../fingerprint/words.js';

const groups = (list: string): string[][] => list.split(',').map((group) => group.trim().split(' '));

/** A text with more words than this is a sentence, and no label. */
export const LABEL_WORDS = 8;

const SYNONYMS = groups(`
  delete remove trash erase, edit modify change, add new create plus, search find, previous prev back, next continue proceed, save apply update,
   close dismiss, settings preferences options, signup register join, signin login,
  signout logout, cart basket bag, help support faq, phone telephone tel, shop store, submit send place confirm complete finish done ok okay yes, buy purchase, careers jobs,
  docs documentation doc, zip postcode, show open view see`);

/** Words in one line undo or exclude each other; those joined by a slash are on the same side. */
const OPPOSITES = groups(`
  save/submit/accept/approve/allow/agree/next/keep cancel/discard/reject/decline/deny/disagree/reset/previous/close/no/skip,
  add delete edit copy, edit show, show/expand close/hide/collapse, start/play/resume stop/pause, signin signout signup,
  enable/activate/on disable/deactivate/off, up down, left right, first last, undo redo, in out, more less/fewer,
  increase/increment/add decrease/decrement/minus, upload/import download/export, buy sell, min/minimum/minimize max/maximum/maximize,
  ascending/asc descending/desc, deposit withdraw, grant revoke, include exclude, archive/delete restore, from to, all none,
  start end, before after, old/current add, true false, public private`).map((line) =>
  line.map((side) => side.split('/')),
);

const SYMBOLS = new Map(
  groups('close × ✕ ✖ ⨯, next › » > → ❯, previous ‹ « < ← ❮, add +, minus - −, more ⋮ ⋯ …, menu ☰').flatMap(
    ([word = '', ...symbols]) => symbols.map((symbol) => [symbol, word]),
  ),
);

/** The word that a lone symbol stands for, else the text itself. */
export const spelledOut = (text: string): string => SYMBOLS.get(text) ?? text;

const DESTRUCTIVE = new Set([
  'delete',
  'discard',
  'reset',
  'clear',
  'cancel',
  'signout',
  'revoke',
  'destroy',
  'not',
  'dont',
]);
const FILLER = new Set('a an the your my our us to of and for now here please'.split(' '));

const CANONICAL = new Map(SYNONYMS.flatMap((group) => group.map((word) => [word, group[0] ?? word])));

export function stem(word: string): string {
  return CANONICAL.get(word) ?? (word.length > 3 ? word.replace(/ies$/, 'y').replace(/([^s])s$/, '$1') : word);
}

const phrased = (text: string): readonly string[] =>
  wordsOf(
    spelledOut(text)
      .replace(/\b(e)-(?=\p{L})/giu, '$1')
      .replace(
        /\b(?:sign|log)[ -]?(in|on|out|off|up)\b/gi,
        (_, end: string) => `sign${{ on: 'in', off: 'out' }[end.toLowerCase()] ?? end}`,
      ),
  );

/** The words that carry a label's meaning, each in one form for all its synonyms. */
export const meaningOf = memoised((text): readonly string[] => {
  const words = phrased(text);
  const telling = words.filter((word) => !FILLER.has(word));
  return (telling.length ? telling : words).map(stem);
});

/** Whether the second wording asks for the reverse of the first, or for something destructive that it did not.
 * `hints` are the words in the recorded markup, which may have said it all along. */
export function contradicts(before: string, now: string, hints: readonly string[]): boolean {
  const forms = (text: string): Set<string> => new Set(phrased(text).map((word) => CANONICAL.get(word) ?? word));
  const [had, has] = [forms(before), forms(now)];
  // In a sentence, a verb no longer says what the element does.
  if (had.size > LABEL_WORDS || has.size > LABEL_WORDS) return false;
  const gone = [...had].filter((word) => !has.has(word));
  const come = [...has].filter((word) => !had.has(word));
  const negates = (a: string, b: string): boolean =>
    b.length > 2 && ['un', 'dis', 'de', 'in', 'non'].some((prefix) => a === prefix + b);
  const sideOf = (line: string[][], word: string): number => line.findIndex((side) => side.includes(word));
  const wayOut = (words: Iterable<string>): boolean =>
    [...words].some((word) => DESTRUCTIVE.has(word) || word === 'close');
  return (
    (come.some((word) => DESTRUCTIVE.has(word) && !hints.includes(word)) && !wayOut(gone)) ||
    (come.includes('all') && !gone.length) ||
    gone.some((a) =>
      come.some(
        (b) =>
          negates(a, b) ||
          negates(b, a) ||
          OPPOSITES.some((line) => sideOf(line, a) >= 0 && sideOf(line, b) >= 0 && sideOf(line, a) !== sideOf(line, b)),
      ),
    )
  );
}
