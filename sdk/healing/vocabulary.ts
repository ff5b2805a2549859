import { memoised, wordsOf } from '../fingerprint/words.js';

const groups = (list: string): string[][] => list.split(',').map((group) => group.trim().split(' '));

/** A text with more words than this is a sentence, and no label. */
export const LABEL_WORDS = 8;

const SYNONYMS = groups(`
  delete remove trash erase loschen löschen supprimer eliminar borrar excluir elimina verwijderen usun usuń удалить, cancel abbrechen annuler cancelar annulla,
  no non nein nao, edit modify change, add new create plus, search find, previous prev back, next continue proceed, save apply update,
   close dismiss, settings preferences options, signup register join, signin login,
  signout logout, cart basket bag, help support faq, phone telephone tel, shop store, submit send place confirm complete finish done ok okay yes oui ja si, buy purchase, careers jobs,
  docs documentation doc, zip postcode, show open view see`);

/** Words in one line undo or exclude each other; those joined by a slash are on the same side. */
const OPPOSITES = groups(`
  save/submit/accept/approve/allow/agree/next/keep cancel/block/discard/reject/decline/deny/disagree/reset/previous/close/no/skip,
  add delete edit copy, edit show, show/expand close/hide/collapse, start/play/resume stop/pause, signin signout signup,
  enable/activate/on disable/deactivate/suspend/off, up down, left right, first last, undo redo, in out, more less/fewer,
  increase/increment/add decrease/decrement/minus, join/signup leave, upgrade downgrade, am pm,
  save/submit/add upload/import download/export print share search refresh, buy sell, min/minimum/minimize max/maximum/maximize,
  ascending/asc descending/desc, deposit withdraw, grant revoke, include exclude, archive/delete restore, from to, all none,
  start end, before after, old/current add, true false, public private,
  error/danger/failed/failure success/successful/succeeded, billing shipping/delivery, sender recipient, departure arrival`).map(
  (line) => line.map((side) => side.split('/')),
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
  'terminate',
  'purge',
  'wipe',
  'not',
  'dont',
]);
/** The number beside one of these says how much is spent or lost. */
export const SPENDING = new Set('delete buy sell pay submit transfer withdraw deposit'.split(' '));
const OTHER_ACTION = new Set('all as and with without later another only'.split(' '));
export const FILLER = new Set('a an the your my our us to of and for now here please'.split(' '));

const CANONICAL = new Map(SYNONYMS.flatMap((group) => group.map((word) => [word, group[0] ?? word])));

const canonical = (word: string): string => CANONICAL.get(word) ?? word;

export function stem(word: string): string {
  return (
    CANONICAL.get(word) ??
    (word.length > 3
      ? word
          .replace(/(?<=...)our/, 'or')
          .replace(/ies$/, 'y')
          .replace(/([^s])s$/, '$1')
      : word)
  );
}

/** Words that name nothing in particular: "Save changes" is "Save". */
export const NEUTRAL = new Set(
  'changes edits form page item file data info information entry row record details settings this it go more required optional'
    .split(' ')
    .map(stem),
);

/** The text with each phrase that the lexicon knows as one word. */
export const phrase = (text: string): string =>
  spelledOut(text)
    // Without spaces, these would fall apart into single characters.
    .replace(/削除|删除|刪除|삭제/g, ' delete ')
    .replace(/キャンセル|取消|취소/g, ' cancel ')
    .replace(/\b(e)-(?=\p{L})/giu, '$1')
    .replace(
      /\b(?:sign|log)[ -]?(in|on|out|off|up)\b/gi,
      (_, end: string) => `sign${{ on: 'in', off: 'out' }[end.toLowerCase()] ?? end}`,
    );

const phrased = (text: string): readonly string[] => wordsOf(phrase(text));

/** The words that carry a label's meaning, each in one form for all its synonyms. */
export const meaningOf = memoised((text): readonly string[] => {
  const words = phrased(text);
  const telling = words.filter((word) => !FILLER.has(word));
  return (telling.length ? telling : words).map(stem);
});

const sideOf = (line: string[][], word: string): number => line.findIndex((side) => side.includes(word));

const negates = (a: string, b: string): boolean =>
  b.length > 2 && ['un', 'dis', 'de', 'in', 'non'].some((prefix) => a === prefix + b);

const onlyIn = (these: readonly string[], those: readonly string[]): string[] =>
  these.map(canonical).filter((word) => !those.map(canonical).includes(word));

/** Whether a word has given way to its opposite. */
export function areOpposed(had: readonly string[], has: readonly string[]): boolean {
  const [gone, come] = [onlyIn(had, has), onlyIn(has, had)];
  return OPPOSITES.some((line) => {
    const sides = (words: string[]): number[] => words.map((word) => sideOf(line, word)).filter((side) => side >= 0);
    return sides(gone).some((side) => sides(come).some((other) => other !== side));
  });
}

/**
 * Whether the second text asks for the reverse of the first, or for something destructive that it did not.
 * `hints` are the words in the recorded markup, which may have said it all along.
 */
export function contradicts(before: string, now: string, hints: readonly string[]): boolean {
  const [had, has] = [phrased(before), phrased(now)];
  // In a sentence, a verb no longer says what the element does.
  if (had.length > LABEL_WORDS || has.length > LABEL_WORDS) return false;
  if (had.some((a) => !has.includes(a) && has.some((b) => !had.includes(b) && (negates(a, b) || negates(b, a)))))
    return true;

  const [gone, come] = [onlyIn(had, has), onlyIn(has, had)];
  const wasWayOut = gone.some((word) => DESTRUCTIVE.has(word) || word === 'close');
  if (!wasWayOut && come.some((word) => DESTRUCTIVE.has(word) && !hints.includes(word))) return true;
  return areOpposed(had, has);
}

/** Whether the text grew into another action ("Save all", "Sign in with…") or into a state ("Following"). */
export function outgrows(before: string, now: string): boolean {
  const [had, has] = [phrased(before), phrased(now)];
  const [verb = '', first = ''] = [had[0], has[0]];
  if (had.length === 1 && has.length === 1)
    return first.startsWith(verb) && /^(e?d|ing)$/.test(first.slice(verb.length));
  const added = had.every((word, index) => word === has[index]) ? (has[had.length] ?? '') : '';
  const isVerb = OPPOSITES.some((line) => sideOf(line, canonical(verb)) >= 0);
  return OTHER_ACTION.has(added) && (added !== 'and' || isVerb);
}
