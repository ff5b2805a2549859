import type { Command } from 'commander';
import type { FixFlags } from '../fix-command.js';

export function addFix(program: Command): void {
  program
    .command('fix')
    .description('In a Playwright project, rewrite the locators that the last run healed.')
    .argument('[results]', "Playwright's output folder, or a folder above it", '.')
    .option('--dry-run', 'show the changes, and write nothing')
    .action(async (folder: string, flags: FixFlags) => (await import('../fix-command.js')).fixCommand(folder, flags));
}
