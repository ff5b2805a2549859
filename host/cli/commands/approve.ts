import type { Command } from 'commander';
import type { ApproveFlags } from '../approve-command.js';

export function addApprove(program: Command): void {
  program
    .command('approve')
    .description("Approve a changed text or a model's pick, and update the flow file. Calls no model.")
    .argument('<proposals>', 'a proposals.json that "heal run" has written')
    .option('--step <n>', 'only the heal of this step, such as 4 or 3.2')
    .option('--reject', 'keep the step as it is, and never offer that element for it again')
    .action(async (path: string, flags: ApproveFlags) =>
      (await import('../approve-command.js')).approveCommand(path, flags),
    );
}
