export const DEFAULT_THRESHOLD = 0.85;

/** How many nominees the judge reads in full. */
export const SHORTLIST_SIZE = 40;

/** The log-odds of a candidate about which nothing is known, against "the element is gone". */
export const PRIOR = -6.4;

/** A candidate is a known look-alike when it has this much more of that one's marks than of the target's. */
export const LOOK_ALIKE_MARGIN = 0.5;

/** The share of its marks that one of several identical elements must have kept to count as unchanged. */
export const TWIN_LIKENESS = 0.9;

/** Wording in which some words gave way to others needs this share of them unchanged, or other proof. */
export const KEPT_WORDS = 0.7;

/** What each signal adds to a candidate's log-odds when it fires fully. */
export const WEIGHTS = {
  sameWording: 5.8,
  sameText: 0.2,
  sameOtherWording: 5.2,
  similarWording: 3.2,
  wordingExtended: 0.6,
  wordingShortened: 0.3,
  otherWording: -1.7,
  wordsReplaced: -0.9,
  wordingLost: -0.3,
  wordingGained: -0.2,
  sameTestId: 5,
  otherTestId: -2,
  sameId: 4.5,
  otherId: -0.8,
  sameFieldName: 4,
  otherFieldName: -1.6,
  sameType: 1,
  otherType: -1.3,
  sameAttributes: 1.4,
  otherAttributes: -1.4,
  sameClasses: 0.4,
  sameHints: 1.4,
  rareHint: 1.6,
  hintInWording: 3,
  sameTag: 1,
  sameRole: 0.8,
  otherRole: -0.1,
  onlyOfItsKind: 2.2,
  pictureLost: -2.7,
  otherPage: -1,
  keepsTellingClass: 0.7,
  inert: -1.6,
  otherScreen: -0.6,
  sameMeaning: 1.5,
  uniqueWording: 1.2,
  awaitsTyping: 2.5,
  otherKind: -1.4,
  otherLevel: -0.3,
  sameDestination: 3,
  samePath: 2.9,
  similarDestination: 1.6,
  otherDestination: -1.7,
  destinationLost: -0.5,
  leadsToSamePage: 7,
  sameRow: 1.3,
  knownByRow: 3.3,
  sameContainer: 0.2,
  knownByContainer: 1.5,
  otherRow: -2,
  sameSurroundings: 0.3,
  sameSection: 0.3,
  otherSection: -1.5,
  sameCaption: 0.1,
  knownByCaption: 3.7,
  otherCaption: -0.8,
  sameNeighbours: 1.2,
  betweenSameNeighbours: 0.2,
  sameAncestors: 0.6,
  sameNesting: 0.4,
  samePlace: 0.6,
  unlikeLookAlikes: 1.8,
  likeLookAlike: -4.8,
  hadNamesakes: -0.4,
  samePicture: 1,
  knownByPicture: 5.5,
  otherPicture: -2,
  sameNeighbourhood: 0.6,
  hidden: -4.4,
  displaced: -2,
  close: 1.3,
  sameArea: 1.9,
  sameSize: 1.4,
};

export type SignalName = keyof typeof WEIGHTS;
