// A recorded step waits for its element to become what it was. An agent has named the wrong one, and should hear that at once.
import type { AgentTraits } from '../commands/command.js';
import type { ElementHandle } from '../injected/remote.js';
import type { Problem } from '../model/problem.js';
import type { RunSettings } from '../model/settings.js';
import { isTarget } from '../model/target.js';
import { Deadline } from '../run/deadline.js';
import type { Stage } from '../stage/stage.js';

type Need = NonNullable<AgentTraits['takes']>;

async function takesText(element: ElementHandle): Promise<boolean> {
  const { kind, obstacle } = await element.call('field');
  return !!kind && !(obstacle === 'read-only' && (await element.call('isCombobox')));
}

const NEEDS: Record<
  Need,
  { fits(element: ElementHandle): Promise<boolean>; lack: string; kind: string; next: string }
> = {
  choice: {
    fits: (element) => element.call('takesChoice'),
    lack: 'has no options',
    kind: 'a list',
    next: 'Choose in it with `select`.',
  },
  tick: {
    fits: async (element) => (await element.call('tickState')) !== undefined,
    lack: 'cannot be ticked',
    kind: 'a checkbox, switch or radio button',
    next: 'Set it with `fillForm`.',
  },
  text: { fits: takesText, lack: 'takes no text', kind: 'a text field', next: 'Type into it with `fill`.' },
  value: {
    fits: async (element) => (await element.call('value')) !== undefined,
    lack: 'has no value',
    kind: 'a field',
    next: 'Read it with `getValue`.',
  },
};

async function problemWith(name: string, element: ElementHandle, need: Need): Promise<Problem> {
  const problem = { code: 'target-not-actionable', what: `${name} ${NEEDS[need].lack}.` } as const;
  for (const { fits, kind, next } of [NEEDS.choice, NEEDS.text, NEEDS.tick])
    if (await fits(element)) return { ...problem, why: `It is ${kind}.`, next };
  const next = 'Name another element. If this one opens what you need, press it with `click` first.';
  return { ...problem, why: `It is not ${NEEDS[need].kind}.`, next };
}

/** Why the target can never take the step, if so. Words and selectors may still come to mean another element until the page has settled. */
export async function unfitness(
  target: unknown,
  need: Need,
  stage: Stage,
  { timeout, threshold, testIdAttributes }: RunSettings,
  signal: AbortSignal,
): Promise<Problem | undefined> {
  if (!isTarget(target) || !target.query) return undefined;
  const deadline = new Deadline({ stage, timeout, extendedTimeout: timeout, signal, emit: () => undefined });
  try {
    for (let isFinal = !!target.query.ref; ;) {
      const found = await stage.find(target, { heal: isFinal && !target.query.ref, threshold, testIdAttributes });
      if (!('element' in found) || (await NEEDS[need].fits(found.element))) return undefined;
      if (isFinal) return await problemWith(target.name, found.element, need);
      isFinal = deadline.isSettled({ ...(await stage.activity()), hidden: false }) || !(await deadline.pause());
    }
  } catch {
    // The step itself meets the same trouble, and reports it.
    return undefined;
  }
}
