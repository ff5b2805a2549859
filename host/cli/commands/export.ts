import { Option, type Command } from 'commander';
import { EXPORT_FORMATS } from '../../../sdk/formats/export/exported.js';
import type { ExportFlags } from '../export-command.js';
import { forceOption } from '../session-options.js';
import { expandWildcards } from '../wildcards.js';

export function addExport(program: Command): void {
  program
    .command('export')
    .description('Write flows as tests that run without Heal, or as a document.')
    .argument('<paths...>', 'flow files, and folders to search for *.flow.json')
    .addOption(new Option('--to <format>', 'what to write').choices(EXPORT_FORMATS).makeOptionMandatory())
    .option('--out <folder>', 'where the files go', '.')
    .option('--base-url <url>', "the app's URL (or HEAL_BASE_URL); Playwright Test can take it from its own config")
    .option('--with-healer', 'for playwright and pytest: find elements with the healer, from a file beside the test')
    .option('--run <file>', 'for markdown: take the screenshots from this report of "heal run --pictures --json"')
    .addOption(forceOption())
    .action(async (paths: string[], flags: ExportFlags) =>
      (await import('../export-command.js')).exportCommand(expandWildcards(paths), flags),
    );
}
