import type { Step } from '../model/step.js';

export const LOOPS = ['while', 'times', 'forEach'];
export const OPENERS = ['if', 'do', ...LOOPS];
export const BRANCHES = ['elseIf', 'else'];
export const CLOSERS = ['end', 'repeatIf'];

export const isControlFlow = (command: string): boolean => [OPENERS, BRANCHES, CLOSERS].flat().includes(command);

/** An `if` or a loop. `parts` holds the indexes of its own steps, from the one that opens it to the one that closes it. */
export interface Block {
  kind: string;
  parts: number[];
}

export interface Blocks {
  /** By the index of each of a block's own steps. */
  at: Map<number, Block>;
  /** The first step that is out of place. */
  fault?: { index: number; why: string };
}

/** Steps that are switched off do not count. */
export function blocksOf(steps: readonly Step[]): Blocks {
  const at = new Map<number, Block>();
  const open: Block[] = [];
  for (const [index, { command, disabled }] of steps.entries()) {
    if (disabled || !isControlFlow(command)) continue;
    if (OPENERS.includes(command)) open.push({ kind: command, parts: [] });
    const block = open.at(-1);
    const afterElse = steps[block?.parts.at(-1) ?? -1]?.command === 'else';
    const misplaced = BRANCHES.includes(command)
      ? block?.kind !== 'if' || afterElse
      : CLOSERS.includes(command) && (block?.kind === 'do') !== (command === 'repeatIf');
    if (!block || misplaced) return { at, fault: { index, why: `"${command}" has nothing before it to belong to.` } };
    block.parts.push(index);
    at.set(index, block);
    if (CLOSERS.includes(command)) open.pop();
  }
  const [{ kind, parts: [index = 0] } = { kind: '', parts: [] }] = open;
  return kind ? { at, fault: { index, why: `"${kind}" has no "${kind === 'do' ? 'repeatIf' : 'end'}".` } } : { at };
}
