import type { Command } from 'commander';

export function addVary(program: Command): void {
  program
    .command('vary')
    .description('Replace a text that a flow types, wherever the flow types, picks or checks it.')
    .argument('<flow>', 'the flow file')
    .argument('<text>', 'as it was typed, such as mira@example.test')
    .argument('<template>', "what takes its place, such as 'mira+${unique}@example.test'")
    .action(async (file: string, text: string, template: string) =>
      (await import('../edit-commands.js')).varyCommand(file, { text, template }),
    );
}
