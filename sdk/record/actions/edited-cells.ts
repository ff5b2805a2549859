import { cellOf } from '../../dom/controls.js';
import { isTarget } from '../../model/target.js';
import type { RecorderContext } from '../context.js';
import { columnHeader } from '../../fingerprint/context.js';

/** A person may click a cell, and then click it again or press Enter. */
const MAX_OPENING_STEPS = 3;

/** A cell that opens for editing holds another value after each run, so the steps that opened it go by its row and column. */
export function forgetCellValue({ stepList }: RecorderContext, field: Element): void {
  const cell = cellOf(field);
  for (const entry of cell ? stepList.entries.slice(-MAX_OPENING_STEPS) : []) {
    const { target } = entry.step.args;
    const { element } = entry;
    if (!element || !isTarget(target) || element === field) continue;
    const { kind, context: { row, rowKey, caption } = {} } = target.fingerprint ?? {};
    if (entry.cell !== cell || kind !== 'plain' || !rowKey || !caption || !columnHeader(field)) continue;
    const name = `the ${caption} cell${row ? ` in the '${row}' row` : ''}`;
    stepList.revise(entry, { args: { ...entry.step.args, target: { ...target, name, anyText: true } } });
  }
}
