import { WEIGHTS, type SignalName } from './weights.js';

export type Strengths = Partial<Record<SignalName, number>>;

/** The signals that are worth telling a person about, in words. */
const WORDS: Partial<Record<SignalName, string>> = {
  sameVisibleText: 'it has the same text',
  sameOtherText: 'its name, tooltip or placeholder has the same text',
  similarText: 'its text is similar',
  otherText: 'its text is different',
  textLost: 'it has no text',
  sameTestId: 'it has the same test id',
  otherTestId: 'it has another test id',
  sameId: 'it has the same id',
  sameFieldName: 'it has the same field name',
  otherFieldName: 'it has another field name',
  otherType: 'it is another type of field',
  sameAttributes: 'it has the same attributes',
  otherAttributes: 'its attributes are different',
  sameClasses: 'it has the same classes',
  sameHints: 'its markup uses the same words',
  hintInText: 'its markup and text name the same thing',
  otherKind: 'it is another kind of element',
  sameDestination: 'it has the same URL',
  samePath: 'it links to the same page',
  similarDestination: 'it has a similar URL',
  otherDestination: 'it leads elsewhere',
  leadsToSamePage: 'it leads to the page that the step led to',
  sameRow: 'it is in the same row',
  knownByRow: 'it is in the same row',
  knownByContainer: 'it is in the same container',
  wordsReplaced: 'some of its words are different',
  onlyOfItsKind: 'it is still the only one of its kind',
  otherPage: 'this is another page',
  iconLost: 'it has text in place of the icon',
  inert: 'nothing suggests that it can be pressed',
  awaitsTyping: 'it has the focus, as it had at recording',
  sameContent: 'it has the same content',
  otherRow: 'it is in another row',
  sameSection: 'it is under the same heading',
  otherSection: 'it is under another heading',
  knownByCaption: 'it follows the same caption',
  otherCaption: 'it follows another caption',
  sameNeighbours: 'it has the same neighbours',
  sameAncestors: 'it is in the same part of the page',
  likeLookAlike: 'it resembles another element that was there at recording',
  sameOptions: 'it has the same options',
  opposedHints: 'its markup says the opposite',
  knownByRank: 'it has the same place among its neighbours',
  otherRank: 'it has the place of one of the neighbours',
  sameIcon: 'it has the same icon',
  knownByIcon: 'it has the same icon',
  otherIcon: 'it has another icon',
  hidden: 'it is hidden',
  close: 'it is in the same position',
};

/** Signals that say what an element is. The others say only where it is, which never heals. */
const IDENTITY =
  /^(same(VisibleText|OtherText|TestId|Id|FieldName|Type|Attributes|Hints|Destination|Path|Icon|Content)|similar|text(Ext|Short)|rareHint|hintIn|leadsTo|knownBy|onlyOfItsKind|sameOptions|awaitsTyping)/;

const entriesOf = (strengths: Strengths): [SignalName, number][] => Object.entries(strengths) as [SignalName, number][];

export const hasIdentity = (strengths: Strengths): boolean =>
  entriesOf(strengths).some(([name, strength]) => strength >= 0.45 && IDENTITY.test(name));

/** Whether nothing in the element itself says what it does. */
export const isKnownByPlace = (strengths: Strengths): boolean =>
  !hasIdentity({ ...strengths, knownByRank: 0, knownByRow: 0, knownByCaption: 0 });

export const sumOf = (strengths: Strengths): number =>
  entriesOf(strengths).reduce((sum, [name, strength]) => sum + WEIGHTS[name] * strength, 0);

/** The signals that spoke for a candidate (`sign` 1) or against it (-1), weightiest first. */
export function inWords(strengths: Strengths, sign: 1 | -1): string[] {
  return entriesOf(strengths)
    .filter(([name, strength]) => strength >= 0.45 && WEIGHTS[name] * sign > 0)
    .sort(([a, x], [b, y]) => sign * (WEIGHTS[b] * y - WEIGHTS[a] * x))
    .flatMap(([name]) => WORDS[name] ?? []);
}
