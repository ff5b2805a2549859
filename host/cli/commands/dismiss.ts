import type { Command } from 'commander';

export function addDismiss(program: Command): void {
  program
    .command('dismiss')
    .description('Have a flow press a button whenever it shows, such as that of a cookie notice.')
    .argument('<flow>', 'the flow file')
    .argument('<text>', "the button's text, such as 'Accept all'")
    .action(async (file: string, text: string) => (await import('../edit-commands.js')).dismissCommand(file, text));
}
