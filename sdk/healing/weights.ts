/** How many nominees the judge reads in full. */
export const SHORTLIST_SIZE = 40;

/** For how many of the best it reads the group around them too, and how far they may trail in log-odds. */
export const GROUPS_READ = 10;
export const GROUPS_WITHIN = 8;

/** The log-odds of a candidate about which nothing is known, against "the element is gone". */
export const PRIOR = -6.5;

/** A candidate is a known look-alike when it has this much more of that one's marks than of the target's. */
export const LOOK_ALIKE_MARGIN = 0.5;

/** The share of its marks that one of several identical or nameless elements must have kept to count as unchanged. */
export const TWIN_LIKENESS = 0.85;

/** What each signal adds to a candidate's log-odds when it fires fully. Fitted by bench/tuning/fit.mjs. */
export const WEIGHTS = {
  // Text
  sameVisibleText: 5.1,
  uniqueText: 0.6,
  sameText: 0.2,
  sameOtherText: 5.8,
  similarText: 2.5,
  sameMeaning: 1.1,
  textExtended: 0.2,
  textShortened: 0.2,
  wordsReplaced: -0.5,
  otherText: -1.1,
  textLost: -1,
  textGained: -0.1,

  // Attributes
  sameTestId: 5,
  otherTestId: -2,
  sameId: 4.5,
  sameFieldName: 4,
  otherFieldName: -1.4,
  sameType: 1.1,
  otherType: -1.4,
  sameAttributes: 1.3,
  otherAttributes: -1.4,
  sameClasses: 1,
  sameHints: 0.9,
  rareHint: 1.5,
  hintInText: 2.7,
  opposedHints: -3.1,
  sameOptions: 2.5,
  sameTag: 1,
  sameRole: 1,
  otherKind: -1,
  sameDestination: 3,
  samePath: 2.8,
  similarDestination: 3.3,
  otherDestination: -0.3,
  destinationLost: -0.5,

  // Structure
  sameRow: 1.1,
  knownByRow: 2.9,
  sameCell: 3,
  otherRow: -2,
  knownByContainer: 0.9,
  onlyOfItsKind: 2.6,
  onlyOfItsTag: 0.8,
  sameContent: 3.7,
  sameSurroundings: 0.8,
  sameSection: 0.2,
  otherSection: -1.2,
  otherScreen: -0.5,
  sameCaption: 0.1,
  knownByCaption: 2.5,
  otherCaption: -1.4,
  sameNeighbours: 0.5,
  sameAncestors: 0.5,
  samePlace: 0.6,
  unlikeLookAlikes: 2,
  likeLookAlike: -5.6,
  hadNamesakes: -1.2,

  // Group
  sameGroup: 0.5,
  otherGroup: -1.6,
  sameRank: 0.5,
  knownByRank: 2,
  otherRank: -0.4,
  leftOut: -0.8,
  restyled: 0.6,

  // Looks
  sameIcon: 0.4,
  knownByIcon: 4.7,
  otherIcon: -2,
  iconLost: -2.4,
  inert: -1.4,
  awaitsTyping: 2.6,
  hidden: -5.6,
  displaced: -1.8,
  close: 1.8,
  sameArea: 1.6,
  sameSize: 1.4,

  // Navigation
  leadsToSamePage: 7,
  otherPage: -1,
};

export type SignalName = keyof typeof WEIGHTS;
