import type { Command } from 'commander';
import type { ServeFlags } from '../serve-command.js';
import { portNumber } from '../option-values.js';
import { withAttachOptions, withSessionOptions } from '../session-options.js';

export function addServe(program: Command): void {
  withAttachOptions(withSessionOptions(program.command('serve')))
    .description('Keep a browser open for commands over HTTP, from files, and from "heal <command> key=value".')
    .option('--headed', 'show the browser')
    .option('--port <n>', 'the port to listen on; if it is taken, the next free one', portNumber, 5678)
    .option('--bridge <folder>', 'the folder of input.json, output.json and cli.js', '.heal')
    .action(async (flags: ServeFlags) => (await import('../serve-command.js')).serveCommand(flags));
}
