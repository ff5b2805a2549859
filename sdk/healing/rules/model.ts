// What a model cannot be trusted with. It is told little of the markup, and its word stands in for similar text alone.
import { factsOf } from '../../fingerprint/facts.js';
import { isFieldKind } from '../../fingerprint/kind.js';
import type { Context, Identity } from '../../model/fingerprint.js';
import { actionOf, isFinal, isGeneral, isNamedBy } from '../actions.js';
import { codeHints } from '../code-words.js';
import { hasIdentity } from '../evidence.js';
import { areOpposed, contradicts, meaningOf } from '../meaning.js';
import { isOtherAction } from '../other-action.js';
import type { Case } from './rule.js';

/** Any text on a page could have become a button, but only a control is offered for one. */
export function isOtherSort({ recorded: { kind, tag }, candidate: { identity } }: Case): boolean {
  if (kind === 'plain') return identity.kind !== 'press' && (identity.kind !== 'plain' || identity.tag !== tag);
  return identity.kind !== kind && (kind !== 'choice' || identity.role !== 'combobox');
}

/** A fingerprint knows only the elements that were near its own. One from elsewhere may have been there all along. */
export function standsElsewhere({ signals }: Case): boolean {
  const { sameRow, knownByRow, samePlace, sameNeighbours = 0, close = 0, otherPage } = signals;
  const isInPlace = !otherPage && (!!(sameRow ?? knownByRow ?? samePlace) || sameNeighbours >= 0.4 || close >= 0.4);
  return !isInPlace && !hasIdentity({ ...signals, sameType: 0 });
}

/** Whether it is known to do something else, or destroys, pays or sends where the recorded one did no such thing. */
export function doesOtherThing(one: Case): boolean {
  const { recorded, label, candidate, signals } = one;
  if (one.rewording() && isOtherAction(one, candidate)) return true;
  if (signals.wordsReplaced && contradicts('', candidate.label, [])) return true;
  const action = recorded.kind === 'press' || recorded.kind === 'plain' ? actionOf(candidate.label) : undefined;
  return (
    !!action &&
    isFinal(action) &&
    !isGeneral(label) &&
    !isNamedBy(action, [...meaningOf(label), ...codeHints(recorded)])
  );
}

/** Such as the class `error` for `success`, or what a radio button submits. */
export function markupDisagrees({ recorded, candidate: { identity } }: Case): boolean {
  const [value, valueNow] = [recorded.attributes?.value, identity.attributes?.value];
  const isOtherChoice = recorded.kind === 'toggle' && !!value && !!valueNow && value !== valueNow;
  return isOtherChoice || areOpposed(codeHints(recorded), codeHints(identity));
}

/** Of two bare drawings, a model learns only that both are buttons. */
export function isDescribed(identity: Identity, context: Context | undefined): boolean {
  const { name, text, icon, caption, attributes: { type, ...attributes } = {} } = factsOf(identity, context);
  return !!(name ?? text ?? icon) || Object.keys(attributes).length > 0 || (!!caption && isFieldKind(identity.kind));
}
