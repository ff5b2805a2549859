export const DEFAULT_THRESHOLD = 0.85;

/** How many nominees the judge reads in full. */
export const SHORTLIST_SIZE = 40;

/** The log-odds of a candidate about which nothing is known, against "the element is gone". */
export const PRIOR = -6;

/** A candidate is a known look-alike when it has this much more of that one's marks than of the target's. */
export const LOOK_ALIKE_MARGIN = 0.5;

/** What each signal adds to a candidate's log-odds when it fires fully. */
export const WEIGHTS = {
  sameWording: 6,
  sameText: 0.5,
  sameOtherWording: 5,
  similarWording: 3.5,
  wordingExtended: 0.7,
  wordingShortened: 0.5,
  otherWording: -1.5,
  wordingLost: -0.5,
  wordingGained: -0.3,
  sameTestId: 5,
  otherTestId: -2,
  sameId: 4.5,
  otherId: -1,
  sameFieldName: 4,
  otherFieldName: -1.5,
  sameType: 1,
  otherType: -1.5,
  sameAttributes: 1.5,
  otherAttributes: -1,
  sameClasses: 1,
  sameHints: 1.5,
  rareHint: 1.5,
  hintInWording: 3,
  sameTag: 0.5,
  sameRole: 0.5,
  otherKind: -1.5,
  otherLevel: -0.5,
  sameDestination: 4,
  samePath: 3,
  similarDestination: 2,
  otherDestination: -1,
  destinationLost: -0.5,
  leadsToSamePage: 5,
  sameRow: 3,
  otherRow: -2,
  sameSurroundings: 0.7,
  sameSection: 0.7,
  otherSection: -1,
  sameCaption: 0.3,
  knownByCaption: 3,
  otherCaption: -1,
  sameNeighbours: 1.5,
  betweenSameNeighbours: 0.5,
  sameAncestors: 1.5,
  sameNesting: 0.5,
  samePlace: 0.3,
  unlikeLookAlikes: 1.5,
  likeLookAlike: -5,
  hadNamesakes: -1,
  samePicture: 1,
  knownByPicture: 4,
  otherPicture: -1.5,
  sameNeighbourhood: 0.3,
  hidden: -3,
  close: 1,
  sameArea: 1.5,
  sameSize: 0.7,
};

export type SignalName = keyof typeof WEIGHTS;
