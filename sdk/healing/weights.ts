export const DEFAULT_THRESHOLD = 0.85;

/** How many nominees the judge reads in full. */
export const SHORTLIST_SIZE = 40;

/** The log-odds of a candidate about which nothing is known, against "the element is gone". */
export const PRIOR = -6.6;

/** A candidate is a known look-alike when it has this much more of that one's marks than of the target's. */
export const LOOK_ALIKE_MARGIN = 0.5;

/** The share of its marks that one of several identical elements must have kept to count as unchanged. */
export const TWIN_LIKENESS = 0.9;

/** What each signal adds to a candidate's log-odds when it fires fully. */
export const WEIGHTS = {
  sameWording: 5.8,
  sameText: 0.2,
  sameOtherWording: 5.2,
  similarWording: 3.3,
  wordingExtended: 0.8,
  wordingShortened: 0.4,
  otherWording: -1.7,
  wordsReplaced: -1.8,
  wordingLost: -0.2,
  wordingGained: -0.1,
  sameTestId: 5,
  otherTestId: -2,
  sameId: 4.5,
  otherId: -0.7,
  sameFieldName: 4.1,
  otherFieldName: -1.5,
  sameType: 1,
  otherType: -1.3,
  sameAttributes: 1.8,
  otherAttributes: -1.4,
  sameClasses: 0.4,
  sameHints: 1.1,
  rareHint: 2,
  hintInWording: 3.1,
  sameTag: 1,
  sameRole: 0.4,
  otherRole: -0.3,
  onlyOfItsKind: 2.4,
  pictureLost: -2.7,
  otherPage: -1,
  otherKind: -1.7,
  otherLevel: -0.2,
  sameDestination: 3.1,
  samePath: 2.9,
  similarDestination: 1.2,
  otherDestination: -1.6,
  destinationLost: -0.5,
  leadsToSamePage: 5,
  sameRow: 1.2,
  knownByRow: 3.1,
  sameContainer: 0.2,
  knownByContainer: 1.5,
  otherRow: -2,
  sameSurroundings: 0.3,
  sameSection: 0.3,
  otherSection: -1.1,
  sameCaption: 0.1,
  knownByCaption: 2.9,
  otherCaption: -1,
  sameNeighbours: 1,
  betweenSameNeighbours: 0.2,
  sameAncestors: 0.6,
  sameNesting: 0.3,
  samePlace: 0.6,
  unlikeLookAlikes: 2,
  likeLookAlike: -4.8,
  hadNamesakes: -0.4,
  samePicture: 1.3,
  knownByPicture: 4,
  otherPicture: -1.4,
  sameNeighbourhood: 0.6,
  hidden: -4.3,
  displaced: -2,
  close: 1.2,
  sameArea: 2,
  sameSize: 1.4,
};

export type SignalName = keyof typeof WEIGHTS;
