import type { Command } from 'commander';
import type { SessionFlags } from '../../agent/open-session.js';
import { withSessionOptions } from '../session-options.js';

export function addDo(program: Command): void {
  withSessionOptions(program.command('do'))
    .description('Run commands in a new browser, and print their results as JSON.')
    .argument('<commands>', 'such as "goto http://localhost:3000; click #save; text #result"')
    .option('--headed', 'show the browser')
    .action(async (chain: string, flags: SessionFlags) => {
      const { doCommand } = await import('../do-command.js');
      process.exitCode = await doCommand(chain, flags);
    });
}
