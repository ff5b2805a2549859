import { blocksOf, LOOPS, type Block, type Blocks } from '../flow/blocks.js';
import type { Problem } from '../model/problem.js';
import type { Step } from '../model/step.js';

/** Which step comes next, through a flow's branches and loops. */
export class Walk {
  readonly #blocks: Blocks;
  readonly #rounds = new Map<Block, number>();

  constructor(
    steps: readonly Step[],
    private readonly numberOf: (index: number) => string,
  ) {
    this.#blocks = blocksOf(steps);
  }

  get problem(): Problem | undefined {
    const { fault } = this.#blocks;
    const next = 'Add the step that is missing, or delete this one.';
    return (
      fault && {
        code: 'invalid-step',
        what: `Step ${this.numberOf(fault.index)} is out of place.`,
        why: fault.why,
        next,
      }
    );
  }

  /** How often the body of this step's loop has run. */
  roundAt(index: number): number {
    const block = this.#blocks.at.get(index);
    return (block && this.#rounds.get(block)) ?? 0;
  }

  /** A branch that has run leaves out the others. */
  #following(index: number): number {
    const { parts = [] } = this.#blocks.at.get(index + 1) ?? {};
    return parts.slice(1).includes(index + 1) ? (parts.at(-1) ?? 0) : index + 1;
  }

  /** `value` is what the step returned: for a condition, whether it holds. */
  after(index: number, value: unknown): number {
    const block = this.#blocks.at.get(index);
    if (!block) return this.#following(index);
    const { kind, parts } = block;
    const [start = 0, end = 0] = [parts[0], parts.at(-1)];
    if (kind === 'if') return value === false ? (parts[parts.indexOf(index) + 1] ?? end) : this.#following(index);
    if (value === false) {
      this.#rounds.delete(block);
      return this.#following(end);
    }
    if (index === start) return this.#following(index);
    this.#rounds.set(block, this.roundAt(index) + 1);
    return LOOPS.includes(kind) ? start : this.#following(start);
  }
}
