import { Command } from 'commander';
import { VERSION } from '../dist-folder.js';
import { addApprove } from './commands/approve.js';
import { addCall } from './commands/call.js';
import { addDemo } from './commands/demo.js';
import { addDismiss } from './commands/dismiss.js';
import { addDo } from './commands/do.js';
import { addDoctor } from './commands/doctor.js';
import { addExport } from './commands/export.js';
import { addFix } from './commands/fix.js';
import { addImport } from './commands/import.js';
import { addMcp } from './commands/mcp.js';
import { addRecord } from './commands/record.js';
import { addReport } from './commands/report.js';
import { addReview } from './commands/review.js';
import { addRun } from './commands/run.js';
import { addServe } from './commands/serve.js';
import { addStart } from './commands/start.js';
import { addVary } from './commands/vary.js';

/** Each adds one subcommand, and loads its heavy parts only when it runs. */
const SUBCOMMANDS = [
  addRun,
  addReview,
  addReport,
  addApprove,
  addFix,
  addVary,
  addDismiss,
  addRecord,
  addStart,
  addDemo,
  addImport,
  addExport,
  addMcp,
  addDo,
  addServe,
  addCall,
  addDoctor,
];

export const program = new Command('heal')
  .description('Record UI tests in the browser, and replay them with self-healing element lookup.')
  .version(VERSION)
  .addHelpText('after', '\nExit codes: 0 passed, 1 a test failed, 2 wrong usage or input.')
  .showHelpAfterError('Add --help to see the usage.')
  .exitOverride();
for (const add of SUBCOMMANDS) add(program);
