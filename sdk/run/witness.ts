// What can confirm an element that is tried.
import { commandNamed, targetsOf } from '../commands/catalogue.js';
import type { Write } from '../model/outcome.js';
import type { Doubt } from '../model/resolution.js';
import { ownId, type Step } from '../model/step.js';
import type { Target } from '../model/target.js';

/**
 * `write`: the step's own write. `value`: a later write, with the step's value in its recorded field. `opens`: the next step's
 * element, and then the next write. `reveals`: that element alone. `texts`: the texts that come and go.
 */
export type Witness = 'write' | 'value' | 'opens' | 'reveals' | 'texts';

export const ownWrites = ({ outcome, checkOutcome, disabled }: Step): Write[] =>
  checkOutcome === false || disabled ? [] : (outcome?.writes?.filter(({ timing }) => !timing) ?? []);

export const givesInput = ({ command, disabled }: Step): boolean =>
  !disabled && commandNamed(command)?.access === 'input';

/** `later` are the steps after it. The further the text is from the recorded one, the more it takes. */
export async function witnessFor(
  step: Step,
  later: readonly Step[],
  doubt: Doubt,
  isShown: (target: Target) => Promise<boolean>,
): Promise<Witness | undefined> {
  if (ownWrites(step).length) return 'write';
  const laterWrites = later.flatMap(ownWrites);
  const isSent = laterWrites.some(({ sends }) =>
    sends?.some((sent) => sent.step === ownId(step.id) && sent.as !== 'record'),
  );
  if (isSent) return doubt === 'other' ? undefined : 'value';

  const next = later.find(givesInput);
  const [, target] = (next && targetsOf(next)[0]) ?? [];
  const opensNext = async (): Promise<boolean> => !!step.effect && !!target?.fingerprint && !(await isShown(target));
  // Where a control was reworded, so was the dialog that it opens. That dialog's write says more than its texts.
  if (doubt === 'similar' && next && ownWrites(next).length && (await opensNext())) return 'opens';

  // Whatever leaves a page takes its texts away, so an element that is only likely needs some that come.
  const texts = step.outcome?.texts ?? '';
  if (doubt === 'similar' ? texts : doubt === 'unsure' && /(^| )[\w=]/.test(texts)) return 'texts';
  if (!(await opensNext())) return undefined;
  return laterWrites.length ? 'opens' : doubt === 'similar' || doubt === 'unsure' ? 'reveals' : undefined;
}
