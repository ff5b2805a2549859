import { Option, type Command } from 'commander';
import { BROWSER_NAMES } from '../../browser/launch.js';
import type { DoctorFlags } from '../doctor-command.js';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('Check that this machine can run flows.')
    .option('--base-url <url>', 'also check that the app answers there (or HEAL_BASE_URL)')
    .addOption(new Option('--browser <name>', 'the browser to try').choices(BROWSER_NAMES))
    .action(async (flags: DoctorFlags) => {
      process.exitCode = await (await import('../doctor-command.js')).doctorCommand(flags);
    });
}
