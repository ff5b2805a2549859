import type { Command } from 'commander';

export function addCall(program: Command): void {
  program
    .command('call')
    .description('Send one command to a running "heal serve". The word "call" may be left out.')
    .argument('<command>', 'such as goto, snapshot or click; help lists them')
    .argument('[key=value...]', 'its arguments')
    .action(async (command: string, assignments: string[]) => {
      const { callCommand } = await import('../call-command.js');
      process.exitCode = await callCommand(command, assignments);
    });
}
