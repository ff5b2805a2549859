// Every word that the healer knows. A word that is not here is only ever the same as itself.
const words = (list: string): string[] => list.trim().split(/\s+/);
const groups = (list: string): string[][] => list.split(',').map(words);
const byFirst = (list: string): Map<string, string> =>
  new Map(groups(list).flatMap((group) => group.map((word) => [word, group[0] ?? word])));

/** Each word, with the first of those that say the same. */
export const SYNONYMS = byFirst(`
  delete remove trash erase loschen löschen supprimer eliminar borrar excluir elimina verwijderen usun usuń удалить,
  cancel abbrechen annuler cancelar annulla, no non nein nao, edit modify change, add new create plus, search find,
  previous prev back, next continue proceed, save apply update, close dismiss, settings preferences options,
  signup register join, signin login, signout logout, cart basket bag, help support faq, phone telephone tel,
  shop store, submit send place confirm complete finish done ok okay yes oui ja si, buy purchase,
  docs documentation doc, zip postcode, show open view see`);

/** The same for the names of icons, which say what is drawn. */
export const PICTURES = byFirst(`
  next right forward, previous left backward, delete bin, edit pencil pen, close times xmark cross, minus dash,
  settings cog gear, submit check checkmark tick, search magnify magnifying magnifier, menu bars hamburger,
  more ellipsis dots kebab, calendar date event, refresh reload sync, filter funnel`);

export const SYMBOLS = byFirst(
  'close × ✕ ✖ ⨯, next › » > → ❯, previous ‹ « < ← ❮, add +, minus - −, more ⋮ ⋯ …, menu ☰',
);

/** What a button is called that holds the controls which did not fit. */
export const MENU_WORDS = new Set(words('more overflow action settings'));

/** Words in markup that say nothing of what a control does. */
export const MARKUP_FILLER = new Set(
  words(`
    btn button link item icon input field form control text nav wrapper container www com html js fa svg png
    arrow chevron angle caret solid regular outline outlined fill filled alt`),
);

/** Words in one line undo or exclude each other; those joined by a slash are on the same side. */
export const OPPOSITES = groups(`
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

export const DESTRUCTIVE = new Set(
  words('delete discard reset clear cancel signout revoke destroy terminate purge wipe not dont'),
);

/** The number beside one of these says how much is spent or lost. */
export const SPENDING = new Set(words('delete buy sell pay submit transfer withdraw deposit'));

/** After a verb, each of these makes another action of it. */
export const OTHER_ACTION = new Set(words('all as and with without later another only'));

export const FILLER = new Set(words('a an the your my our us to of and for now here please'));

/** Words that name nothing in particular: "Save changes" is "Save". */
export const NEUTRAL = words(`
  changes edits form page item file data info information entry row record details settings this it go more required
  optional`);

/** Verbs with consequences. One can be reworded as another of its group. */
export const VERBS = groups(`
  save store keep apply add set, add insert invite attach upload import, edit rename customize manage, buy pay order checkout book reserve subscribe,
  buy add, pay donate tip, transfer send, withdraw, deposit, refund, send post publish share reply comment, send invite request email,
  publish release deploy launch, download export save, download install, print, copy duplicate clone, move, merge, archive, restore recover,
  approve accept allow agree, reject decline deny, reject cancel, cancel discard close, delete destroy discard clear, clear reset, deactivate disable suspend,
  revoke delete, block ban, report flag, unsubscribe leave, signout, upgrade`);

/** These only set off whatever the page is about, so any verb can be reworded as one of them. */
export const GENERAL_VERBS = new Set(
  words(
    'submit place confirm complete finish done ok okay yes next continue proceed go get start try let lets signup register join',
  ),
);

/** These spend money, or reach other people. */
export const FINAL_VERBS = words('pay transfer withdraw refund send publish approve reject deactivate block upgrade');
