/** How many nominees the judge reads in full. */
export const SHORTLIST_SIZE = 40;

/** The log-odds of a candidate about which nothing is known, against "the element is gone". */
export const PRIOR = -6.7;

/** A candidate is a known look-alike when it has this much more of that one's marks than of the target's. */
export const LOOK_ALIKE_MARGIN = 0.5;

/** The share of its marks that one of several identical or nameless elements must have kept to count as unchanged. */
export const TWIN_LIKENESS = 0.85;

/** What each signal adds to a candidate's log-odds when it fires fully. Fitted by bench/tuning/fit.mjs. */
export const WEIGHTS = {
  // Text
  sameVisibleText: 5.5,
  uniqueText: 0.6,
  sameText: 0.2,
  sameOtherText: 5.4,
  similarText: 3,
  sameMeaning: 1.1,
  textExtended: 0.5,
  textShortened: 0.2,
  wordsReplaced: -1,
  otherText: -1.6,
  textLost: -0.6,
  textGained: -0.1,

  // Attributes
  sameTestId: 5,
  otherTestId: -2,
  sameId: 4.5,
  otherId: -0.7,
  sameFieldName: 4.1,
  otherFieldName: -1.6,
  sameType: 1.2,
  otherType: -1.3,
  sameAttributes: 1.8,
  otherAttributes: -1.1,
  sameClasses: 0.5,
  keepsTellingClass: 0.7,
  sameHints: 1.6,
  rareHint: 1.6,
  hintInText: 3,
  sameTag: 1,
  sameRole: 0.8,
  otherRole: -0.3,
  otherKind: -1.3,
  otherLevel: -0.3,
  sameDestination: 3.2,
  samePath: 2.9,
  similarDestination: 1.7,
  otherDestination: -1.3,
  destinationLost: -0.4,

  // Structure
  sameRow: 1.2,
  knownByRow: 3.2,
  otherRow: -2,
  sameContainer: 0.2,
  knownByContainer: 1.4,
  onlyOfItsKind: 2.7,
  sameContent: 3.5,
  sameSurroundings: 0.3,
  sameSection: 0.3,
  otherSection: -1.1,
  otherScreen: -0.5,
  sameCaption: 0.4,
  knownByCaption: 3.8,
  otherCaption: -0.8,
  sameNeighbours: 1.3,
  betweenSameNeighbours: 0.2,
  sameAncestors: 1.3,
  sameNesting: 0.8,
  samePlace: 0.6,
  unlikeLookAlikes: 1.7,
  likeLookAlike: -5.1,
  hadNamesakes: -0.7,

  // Looks
  sameIcon: 1.1,
  knownByIcon: 5.5,
  otherIcon: -2.2,
  iconLost: -2.5,
  inert: -1.5,
  awaitsTyping: 2.7,
  sameNeighbourhood: 0.6,
  hidden: -4,
  displaced: -2,
  close: 1.2,
  sameArea: 1.7,
  sameSize: 1.4,

  // Navigation
  leadsToSamePage: 7,
  otherPage: -1,
};

export type SignalName = keyof typeof WEIGHTS;
