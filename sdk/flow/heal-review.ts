import { isAiPick } from '../model/ai.js';
import { stepSources, withSteps } from './expand-components.js';
import { maskFingerprint } from './stored-tokens.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Step } from '../model/step.js';
import type { Flow } from '../model/flow.js';
import { HealError } from '../model/problem.js';
import { MASK } from '../secrets/redactor.js';
import type { Heal, Run } from '../model/run.js';
import { newId } from '../util/id.js';
import { sameData } from '../util/same-data.js';
import { isTarget, MAX_NAME_LENGTH, type Target } from '../model/target.js';

const HISTORY_LIMIT = 3;
const REJECTED_LIMIT = 10;

/** Whatever the healed step points at now. */
export function healedTarget(flow: Flow, heal: Heal): Target | undefined {
  const target = stepSources(flow).get(heal.stepId)?.step.args[heal.argument];
  return isTarget(target) ? target : undefined;
}

function targetOf(flow: Flow, heal: Heal): Target | undefined {
  const target = healedTarget(flow, heal);
  if (!target?.fingerprint) return undefined;
  return sameData(maskFingerprint(target.fingerprint), maskFingerprint(heal.before)) ? target : undefined;
}

/** False once the step has been deleted, pointed at another element, or healed by another proposal. */
export const healApplies = (flow: Flow, heal: Heal): boolean => !!targetOf(flow, heal);

/** All that a run leaves for review: its heals if it passed, and the reworded elements that made it fail. */
export const proposalsOf = (run: Run): Heal[] => [...run.heals, ...run.steps.flatMap(({ offers = [] }) => offers)];

/** The heals of a run that a setting may accept: not a model's pick, nor what was found on the pages that it led to. */
export function unattendedHeals(heals: readonly Heal[]): Heal[] {
  const firstPick = heals.findIndex(isAiPick);
  return heals.slice(0, firstPick < 0 ? undefined : firstPick);
}

function changeTarget(flow: Flow, heal: Heal, change: (target: Target) => Target, opener?: Target): Flow {
  const target = targetOf(flow, heal);
  if (!target) {
    throw new HealError({
      code: 'invalid-usage',
      what: `The heal of ${heal.targetName} no longer fits "${flow.name}".`,
      why: 'The step has changed since the run that proposed it.',
      next: 'Run the flow again for a fresh proposal.',
    });
  }
  const replace = target.replace && { replace: target.replace };
  const added = opener ? [{ id: newId(), command: 'click', args: { target: { ...opener, ...replace } } }] : [];
  return withTarget(flow, heal, change(target), (steps) => [...steps, ...added]);
}

/** `earlier` changes the steps before the healed one. */
function withTarget(flow: Flow, heal: Heal, target: Target, earlier = (steps: Step[]): Step[] => steps): Flow {
  const source = stepSources(flow).get(heal.stepId);
  if (!source) return flow;
  const { step, component } = source;
  const { steps } = component ?? flow;
  const at = steps.indexOf(step);
  const changed = { ...step, args: { ...step.args, [heal.argument]: target } };
  return withSteps(flow, component?.id, [...earlier(steps.slice(0, at)), changed, ...steps.slice(at + 1)]);
}

const approvedFingerprint = ({ before, after }: Heal): Fingerprint => ({
  ...after,
  navigation: { ...before.navigation, ...after.navigation },
});

const rejectedFingerprint = ({ opener, after }: Heal): Fingerprint => opener?.fingerprint ?? after;

/** A name that quotes the element's old text gets the new one. One that a person gave stays. */
function renamed(name: string, { before, after }: Heal): string {
  const [was, now] = [before, after].map((fingerprint) => fingerprint.name ?? fingerprint.text);
  if (!was || !now || now.length > MAX_NAME_LENGTH || now.includes(MASK)) return name;
  if (name === was) return now;
  return name.startsWith(`'${was}'`) ? `'${now}'${name.slice(was.length + 2)}` : name;
}

/** Points the step at the new element. The old one stays in its history, so a rollback of the app still passes. */
export function approveHeal(flow: Flow, heal: Heal): Flow {
  return changeTarget(
    flow,
    heal,
    ({ hovered, ...target }) => ({
      ...target,
      name: renamed(target.name, heal),
      ...(heal.frames && { frames: heal.frames }),
      fingerprint: approvedFingerprint(heal),
      history: [heal.before, ...(target.history ?? [])].slice(0, HISTORY_LIMIT),
    }),
    heal.opener,
  );
}

/** Keeps the step as it is, and never proposes that element for it again. */
export function rejectHeal(flow: Flow, heal: Heal): Flow {
  return changeTarget(flow, heal, (target) => ({
    ...target,
    rejected: [rejectedFingerprint(heal), ...(target.rejected ?? [])].slice(0, REJECTED_LIMIT),
  }));
}

const unlessEmpty = <T>(list: T[] | undefined): T[] | undefined => (list?.length ? list : undefined);

/** `replaced` is the target before the approval, where that was kept. Undefined if the step points at yet another element by now. */
export function withoutApproval(flow: Flow, heal: Heal, replaced?: Target): Flow | undefined {
  const target = healedTarget(flow, heal);
  if (!target || !sameData(target.fingerprint, approvedFingerprint(heal))) return undefined;
  const { fingerprint, frames, hovered, history } = replaced ?? {
    ...target,
    fingerprint: heal.before,
    history: unlessEmpty(target.history?.slice(1)),
  };
  const name = renamed(target.name, { ...heal, before: heal.after, after: heal.before });
  const isOpener = ({ args: { target: pressed } }: Step): boolean =>
    !!heal.opener && isTarget(pressed) && sameData(pressed.fingerprint, heal.opener.fingerprint);
  return withTarget(flow, heal, { ...target, name, fingerprint, frames, hovered, history }, (steps) =>
    steps.filter((step, index) => index < steps.length - 1 || !isOpener(step)),
  );
}

/** Undefined if the step is gone. */
export function withoutRejection(flow: Flow, heal: Heal): Flow | undefined {
  const target = healedTarget(flow, heal);
  const rejected = unlessEmpty(target?.rejected?.filter((one) => !sameData(one, rejectedFingerprint(heal))));
  return target && withTarget(flow, heal, { ...target, rejected });
}

export const isRejected = (flow: Flow, heal: Heal): boolean =>
  !!healedTarget(flow, heal)?.rejected?.some((one) => sameData(one, rejectedFingerprint(heal)));
