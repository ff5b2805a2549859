import { approveHeal, healApplies, rejectHeal } from '../../sdk/flow/heal-review.js';
import { usageError } from '../../sdk/model/problem.js';
import { healText } from '../../sdk/results/run-text.js';
import { changeFlowFile } from '../run/flow-files.js';
import { readProposals } from '../run/proposals.js';
import { say } from './terminal.js';

export interface ApproveFlags {
  step?: string;
  reject?: boolean;
}

export async function approveCommand(path: string, flags: ApproveFlags): Promise<void> {
  const { flow: file, heals } = await readProposals(path);
  const chosen = heals.filter(({ step }) => String(step) === (flags.step ?? String(step)));
  if (!chosen.length) {
    const why = `It has heals for these steps: ${heals.map(({ step }) => step).join(', ') || 'none'}.`;
    throw usageError(`${path} has no such heal.`, why, 'Name one of them with --step.');
  }
  const [decide, verb] = flags.reject ? [rejectHeal, 'Rejected'] : [approveHeal, 'Approved'];
  const lines: string[] = [];
  const changed = await changeFlowFile(file, (written) =>
    chosen.reduce((flow, heal) => {
      const applies = healApplies(flow, heal);
      lines.push(
        applies ? `${verb} step ${heal.step}: ${healText(heal)}` : `Step ${heal.step} has changed, and was left alone.`,
      );
      return applies ? decide(flow, heal) : flow;
    }, written),
  );
  if (!changed) {
    const why = 'The steps have changed since that run, or these heals are approved already.';
    throw usageError(`The proposals no longer fit ${file}.`, why, 'Run the flow again.');
  }
  say([...lines, `Wrote ${file}.`].join('\n'));
}
