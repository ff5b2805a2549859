import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { DIST } from '../dist-folder.js';
import { addApprove } from './commands/approve.js';
import { addDemo } from './commands/demo.js';
import { addDoctor } from './commands/doctor.js';
import { addExport } from './commands/export.js';
import { addImport } from './commands/import.js';
import { addRecord } from './commands/record.js';
import { addRun } from './commands/run.js';
import { addStart } from './commands/start.js';

/** Each adds one subcommand, and loads its heavy parts only when it runs. */
const SUBCOMMANDS = [addRun, addApprove, addRecord, addStart, addDemo, addImport, addExport, addDoctor];

const { version } = JSON.parse(readFileSync(join(DIST, '../package.json'), 'utf8')) as { version: string };

export const program = new Command('heal')
  .description('Record UI tests in the browser, and replay them with self-healing element lookup.')
  .version(version)
  .addHelpText('after', '\nExit codes: 0 passed, 1 a test failed, 2 wrong usage or input.')
  .showHelpAfterError('Add --help to see the usage.')
  .exitOverride();
for (const add of SUBCOMMANDS) add(program);
