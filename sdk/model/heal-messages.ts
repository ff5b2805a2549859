// A heal in a person's words.
import type { Fingerprint } from './fingerprint.js';
import type { Heal } from './run.js';

type Change = Pick<Heal, 'before' | 'after' | 'opener'>;

const NOUNS: Record<string, string> = {
  textbox: 'text field',
  searchbox: 'search field',
  combobox: 'drop-down',
  menuitem: 'menu item',
  radio: 'radio button',
  spinbutton: 'number field',
  img: 'image',
  listitem: 'list item',
  gridcell: 'cell',
};

const quoted = (text: string): string => JSON.stringify(text);

const nounOf = ({ role, tag }: Fingerprint): string => (role ? (NOUNS[role] ?? role) : `<${tag}>`);

const withArticle = (noun: string): string => `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;

/** What a person reads on it, else what a screen reader does. */
const wordsOn = ({ name, text, kind }: Fingerprint): string | undefined =>
  kind !== 'choice' && /[\p{L}\p{N}]/u.test(text ?? '') ? text : (name ?? text);

export const hasNewWording = ({ before, after }: Change): boolean =>
  wordsOn(before)?.toLowerCase() !== wordsOn(after)?.toLowerCase();

function wordingChange(heal: Change): string | false {
  const [was, now] = [wordsOn(heal.before), wordsOn(heal.after)];
  if (!hasNewWording(heal)) return false;
  if (was && now) return `now says ${quoted(now)}, not ${quoted(was)}`;
  return now ? `is now called ${quoted(now)}` : `no longer says ${quoted(was ?? '')}`;
}

/** What is different, with its wording first. Each part goes on from the element's name: "is now a link, not a button". */
export function changesOf(heal: Change): string[] {
  const { before, after, opener } = heal;
  const differs = (of: (fingerprint: Fingerprint) => string | undefined): boolean => of(before) !== of(after);
  const { section, row } = after.context ?? {};
  const [anchor] = before.selectors;
  const lostAnchor =
    /^(testId|id)$/.test(anchor?.kind ?? '') && !after.selectors.some(({ value }) => value === anchor?.value);
  const changes = [
    wordingChange(heal),
    opener && `is now behind ${opener.name}, which takes one more click`,
    differs(nounOf) &&
      !!(before.role ?? after.role) &&
      `is now ${withArticle(nounOf(after))}, not ${withArticle(nounOf(before))}`,
    lostAnchor && `no longer has its ${anchor?.kind === 'id' ? 'id' : 'test id'} ${anchor?.value}`,
    section && differs(({ context }) => context?.section) && `is now under ${quoted(section)}`,
    row && before.context?.row && differs(({ context }) => context?.row) && `is now in the row ${quoted(row)}`,
    !before.text && differs(({ icon, drawing }) => `${icon} ${drawing}`) && 'has a new icon',
  ].filter((change) => typeof change === 'string');
  return changes.length ? changes : ['has new markup'];
}

/** Such as: 'Save' is now a link, not a button. */
export const healSentence = (heal: Change & Pick<Heal, 'targetName'>): string =>
  `${heal.targetName} ${new Intl.ListFormat('en').format(changesOf(heal))}`;
