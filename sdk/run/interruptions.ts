// Notices that may come at any time, and the steps that dismiss them.
import { describeStep, targetsOf } from '../commands/catalogue.js';
import type { Step } from '../model/step.js';
import { runStep, withVariables, type RunState, type StepRunResult } from './run-step.js';

/** One that comes back more often is no passing notice. */
const MAX_PER_STEP = 5;

export class Interruptions {
  readonly #always: readonly Step[];
  /** The optional clicks that have not been made yet. A notice may come earlier or later than it did at recording. */
  readonly #optional: Set<Step>;
  readonly #run: RunState;

  constructor(listed: readonly Step[], steps: readonly Step[], run: RunState) {
    this.#always = listed.filter(({ disabled }) => !disabled);
    this.#optional = new Set(
      steps.filter(({ optional, disabled, command }) => optional && !disabled && command === 'click'),
    );
    this.#run = run;
  }

  /** Where the step's element is, if it can be pressed now. */
  async #boxOf(step: Step, heal: boolean): Promise<string | undefined> {
    const { stage, settings } = this.#run;
    const [, target] = targetsOf(step)[0] ?? [];
    const { threshold, testIdAttributes } = settings;
    const found = target && (await stage.find(withVariables(target, this.#run), { heal, threshold, testIdAttributes }));
    const aim =
      found && 'element' in found && (await found.element.call('isShown')) && (await found.element.call('aim'));
    return aim && aim.state === 'ready' ? aim.box : undefined;
  }

  async #due(current: Step, isCovered: boolean): Promise<Step | undefined> {
    const heal = isCovered && this.#run.settings.healing === 'on';
    const boxOf = (step: Step): Promise<string | undefined> => this.#boxOf(step, heal).catch(() => undefined);
    for (const step of [...this.#always, ...(isCovered ? this.#optional : [])]) {
      const box = step === current ? undefined : await boxOf(step);
      // The job's own "OK" is for the job to press.
      if (box !== undefined && box !== (await boxOf(current))) return step;
    }
    return undefined;
  }

  /** Runs the step, and first whatever is due before it has acted. */
  async around(step: Step): Promise<StepRunResult> {
    const notes: string[] = [];
    const due = (isCovered: boolean): Promise<Step | undefined> => this.#due(step, isCovered);
    for (;;) {
      const { interruptedBy, ...result } = await runStep(
        step,
        this.#run,
        notes.length < MAX_PER_STEP ? due : undefined,
      );
      if (!interruptedBy) {
        if (result.status !== 'skipped') this.#optional.delete(step);
        return notes.length ? { ...result, notes: [...notes, ...(result.notes ?? [])] } : result;
      }
      const { problem } = await runStep(
        { ...interruptedBy, optional: true, outcome: undefined, pause: undefined, lateBy: undefined },
        this.#run,
      );
      const description = describeStep(interruptedBy);
      if (problem)
        return { status: 'failed', problem, notes: [...notes, `That was the interruption: ${description}.`] };
      this.#optional.delete(interruptedBy);
      notes.push(`Dismissed an interruption first: ${description}.`);
    }
  }
}
