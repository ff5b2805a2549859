#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, CommanderError } from 'commander';
import { HealError, problemOf } from '../../sdk/model/problem.js';
import { DIST } from '../dist-folder.js';
import { addDemo } from './commands/demo.js';
import { addDoctor } from './commands/doctor.js';
import { addExport } from './commands/export.js';
import { addImport } from './commands/import.js';
import { addRecord } from './commands/record.js';
import { addRun } from './commands/run.js';
import { addStart } from './commands/start.js';
import { warn } from './terminal.js';

/** Each adds one subcommand, and loads its heavy parts only when it runs. */
const SUBCOMMANDS = [addRun, addRecord, addStart, addDemo, addImport, addExport, addDoctor];

const { version } = JSON.parse(readFileSync(join(DIST, '../package.json'), 'utf8')) as { version: string };

const program = new Command('heal')
  .description('Record UI tests in the browser, and replay them with self-healing element lookup.')
  .version(version)
  .addHelpText('after', '\nExit codes: 0 passed, 1 a test failed, 2 wrong usage or input.')
  .showHelpAfterError('Add --help to see the usage.')
  .exitOverride();
for (const add of SUBCOMMANDS) add(program);

// A reader that has had enough, as in `heal run | head`, is no reason to leave a browser behind.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    const { code, what, why, next } = problemOf(error);
    warn([what, why, next].filter(Boolean).join('\n'));
    process.exitCode = error instanceof HealError && code.startsWith('invalid-') ? 2 : 1;
  }
}
