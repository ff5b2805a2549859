/** How many nominees the judge reads in full. */
export const SHORTLIST_SIZE = 40;

/** For how many of the best it reads the group around them too, and how far they may trail in log-odds. */
export const GROUPS_READ = 10;
export const GROUPS_WITHIN = 8;

/** The log-odds of a candidate about which nothing is known, against "the element is gone". */
export const PRIOR = -6.7;

/** A candidate is a known look-alike when it has this much more of that one's marks than of the target's. */
export const LOOK_ALIKE_MARGIN = 0.5;

/** The share of its marks that one of several identical or nameless elements must have kept to count as unchanged. */
export const TWIN_LIKENESS = 0.85;

/** What each signal adds to a candidate's log-odds when it fires fully. Fitted by bench/tuning/fit.mjs. */
export const WEIGHTS = {
  // Text
  sameVisibleText: 5.1,
  uniqueText: 0.5,
  sameText: 0.2,
  sameOtherText: 5.8,
  similarText: 2.7,
  sameMeaning: 1,
  textExtended: 0.2,
  textShortened: 0.2,
  wordsReplaced: -0.6,
  otherText: -1.2,
  textLost: -0.9,
  textGained: -0.1,

  // Attributes
  sameTestId: 5,
  otherTestId: -2,
  sameId: 4.5,
  otherId: -0.3,
  sameFieldName: 4.1,
  otherFieldName: -1.5,
  sameType: 1.1,
  otherType: -1.4,
  sameAttributes: 1.6,
  otherAttributes: -1.3,
  sameClasses: 1,
  keepsTellingClass: 0.8,
  sameHints: 0.9,
  rareHint: 1.5,
  hintInText: 2.6,
  opposedHints: -3.1,
  sameOptions: 2.5,
  sameTag: 1,
  sameRole: 1,
  otherRole: -0.2,
  otherKind: -1.2,
  otherLevel: -0.8,
  sameDestination: 3,
  samePath: 2.8,
  similarDestination: 3.3,
  otherDestination: -0.3,
  destinationLost: -0.4,

  // Structure
  sameRow: 1.1,
  knownByRow: 2.8,
  sameCell: 3,
  otherRow: -2,
  sameContainer: 0.2,
  knownByContainer: 1.3,
  onlyOfItsKind: 2.6,
  onlyOfItsTag: 0.7,
  sameContent: 3.6,
  sameSurroundings: 0.9,
  sameSection: 0.2,
  otherSection: -1.1,
  otherScreen: -0.5,
  sameCaption: 0.1,
  knownByCaption: 2.8,
  otherCaption: -1.4,
  sameNeighbours: 0.5,
  betweenSameNeighbours: 0.2,
  sameAncestors: 0.5,
  sameNesting: 0.2,
  samePlace: 0.6,
  unlikeLookAlikes: 1.8,
  likeLookAlike: -5.5,
  hadNamesakes: -1.3,

  // Group
  sameGroup: 0.5,
  otherGroup: -1.6,
  sameRank: 0.3,
  knownByRank: 2.1,
  otherRank: -0.4,
  leftOut: -0.7,
  restyled: 0.6,

  // Looks
  sameIcon: 0.5,
  knownByIcon: 4.7,
  otherIcon: -2.1,
  iconLost: -2.4,
  inert: -1.5,
  awaitsTyping: 2.6,
  sameNeighbourhood: 0.3,
  hidden: -5.3,
  displaced: -1.7,
  close: 2,
  sameArea: 1.7,
  sameSize: 1.4,

  // Navigation
  leadsToSamePage: 7,
  otherPage: -1,
};

export type SignalName = keyof typeof WEIGHTS;
