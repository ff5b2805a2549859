// Every reason to refuse a candidate. Their order decides nothing but which reason is shown.
import { isFieldKind } from '../../fingerprint/kind.js';
import { hasIdentity } from '../evidence.js';
import { canStandIn } from '../search.js';
import { LOOK_ALIKE_MARGIN } from '../weights.js';
import * as content from './content.js';
import * as model from './model.js';
import * as place from './place.js';
import { hasCode, hasProof } from './proof.js';
import type { Case, Rule } from './rule.js';

const TABLE = {
  otherKind: {
    reason: 'it is another kind of control',
    refuses: (one) => !canStandIn(one, one.candidate.element),
  },
  noControl: {
    reason: 'it is no control',
    refuses: ({ recorded, candidate, signals }) =>
      signals.inert &&
      (isFieldKind(recorded.kind) || /^(heading|paragraph|alert|status)$/.test(candidate.identity.role ?? '')) &&
      !hasCode(signals) &&
      !signals.sameClasses,
  },
  onePassword: {
    reason: 'only one of the two is a password field',
    refuses: ({ recorded, candidate, signals }) =>
      (recorded.attributes?.type === 'password') !== (candidate.identity.attributes?.type === 'password') &&
      !hasProof(signals),
  },

  otherRow: { reason: 'it is in another row', refuses: place.isInOtherRow },
  otherMonth: {
    reason: ({ candidate }) => `it is a day in ${candidate.context.section}`,
    refuses: place.isInOtherMonth,
  },
  otherScreen: {
    reason: ({ recorded, candidate }) =>
      `it is under "${candidate.context.section}", and "${recorded.context?.section}" has gone`,
    refuses: place.isOnOtherScreen,
  },
  otherFieldName: { reason: 'it has another field name', refuses: place.hasOtherFieldName },
  otherHeading: { reason: 'it stands under another heading or caption', refuses: place.isUnderOtherHeading },

  lacksVariable: {
    reason: (one) => `it does not say "${content.lackingVariable(one)}"`,
    refuses: content.lackingVariable,
  },
  otherNumber: { reason: 'it has another number', refuses: content.hasOtherNumber },
  empty: {
    reason: 'it is empty',
    refuses: (one) =>
      one.signals.textLost &&
      one.candidate.identity.kind === 'plain' &&
      one.recorded.text &&
      !content.isVouchedFor(one),
  },
  lookAlike: { reason: 'it is a look-alike that was there at recording', refuses: place.isLookAlike },
  knownElement: { reason: 'it was there at recording, as another element', refuses: place.wasAnotherElement },

  otherIcon: { reason: 'it has another icon', refuses: content.hasOtherIcon, remedy: 'outcome' },
  unfittingText: { reason: 'it has text that does not fit', refuses: content.hasUnfittingText, remedy: 'outcome' },
  otherFigures: {
    reason: content.saysOtherwise,
    refuses: (one) => one.rewording()?.of === 'figures',
    remedy: 'person',
  },
  otherWords: { reason: content.saysOtherwise, refuses: content.hasOtherWords, remedy: 'outcome' },
  onlyPosition: {
    reason: 'only its position agrees',
    refuses: ({ signals }) => !hasIdentity(signals),
    remedy: 'identity',
  },

  otherSort: { reason: 'it is another sort of element', refuses: model.isOtherSort, onlyForModel: true },
  notShown: {
    reason: 'it is hidden',
    // A styled checkbox or file field is often hidden behind its label.
    refuses: ({ recorded, candidate, signals }) => !candidate.shown && (!isFieldKind(recorded.kind) || signals.hidden),
    onlyForModel: true,
  },
  nearLookAlike: {
    reason: 'it resembles another element that was there at recording',
    refuses: ({ signals }) => (signals.likeLookAlike ?? 0) >= LOOK_ALIKE_MARGIN / 2,
    onlyForModel: true,
  },
  undescribed: {
    reason: 'nothing about it can be put in words',
    refuses: ({ candidate }) => !model.isDescribed(candidate.identity, candidate.context),
    onlyForModel: true,
  },
  otherAction: { reason: 'it does something else', refuses: model.doesOtherThing, onlyForModel: true },
  otherMarkup: { reason: 'its markup says something else', refuses: model.markupDisagrees, onlyForModel: true },
  elsewhere: { reason: 'it stands elsewhere', refuses: model.standsElsewhere, onlyForModel: true },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof TABLE;

export const RULES: Record<RuleName, Rule> = TABLE;

export const refusalsOf = (one: Case, forModel = false): RuleName[] =>
  (Object.keys(RULES) as RuleName[]).filter(
    (name) => (forModel || !RULES[name].onlyForModel) && RULES[name].refuses(one),
  );

export function reasonOf(name: RuleName, one: Case): string {
  const { reason } = RULES[name];
  return typeof reason === 'string' ? reason : reason(one);
}
