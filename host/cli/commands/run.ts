import { Option, type Command } from 'commander';
import { AI_MODES, DEFAULT_AI_TIMEOUT, DEFAULT_MAX_CALLS } from '../../../sdk/model/ai-settings.js';
import { RESULTS_FOLDER } from '../../git-ignore.js';
import { amount, repeated, shard, wholeNumber } from '../option-values.js';
import type { RunFlags } from '../run-flags.js';
import { forceOption, withAppOptions, withBrowserOptions } from '../session-options.js';
import { expandWildcards } from '../wildcards.js';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description(
      "Run flows in a browser, with real input. It also runs WebCure's scripts and LLM-Web-Pilot's batch files.",
    )
    .argument('<paths...>', 'flow files and folders to search for *.flow.json, or scripts')
    .optionsGroup('What to run against:');
  withAppOptions(command)
    .option('--save-storage-state <file>', 'save them after a flow has passed')
    .optionsGroup('Which flows:')
    .option('--tag <tag>', 'only those with this tag; may be repeated', repeated)
    .option('--suite <name>', 'only those in this suite; may be repeated', repeated)
    .option('--shard <i/n>', 'only the i-th of n equal parts', shard)
    .optionsGroup('How:')
    .option('--workers <n>', 'flows to run at once', wholeNumber(1, 64), 1)
    .option('--retries <n>', 'more tries for a flow that fails', wholeNumber(0, 10));
  withBrowserOptions(command)
    .option('--headed', 'show the browser')
    .option('--cron <schedule>', 'keep running on this schedule, such as "*/15 * * * *"')
    .optionsGroup('Healing:')
    .addOption(new Option('--strict', 'fail a step that would heal').conflicts('update'))
    .option(
      '--update',
      "write passed runs' heals and imported steps' fingerprints into the flow files, except a model's picks",
    )
    .addOption(new Option('--frozen', 'change no flow file, which is the default').conflicts('update'))
    .optionsGroup('AI (set HEAL_AI_BASE_URL, HEAL_AI_MODEL and HEAL_AI_KEY):')
    .addOption(
      new Option('--ai <mode>', 'full asks a model for an element that is lost').choices(AI_MODES).default('off'),
    )
    .option('--ai-max-calls <n>', 'the most calls, for all flows together', wholeNumber(0, 10_000), DEFAULT_MAX_CALLS)
    .option('--ai-max-cost <dollars>', 'make no more calls once they have cost this much', amount)
    .option('--ai-timeout <ms>', 'how long a call may take', wholeNumber(100, 600_000), DEFAULT_AI_TIMEOUT)
    .optionsGroup('Reports:')
    .option('--junit <file>', 'JUnit XML')
    .option('--json <file>', 'every run with its steps and heals')
    .option('--html <file>', 'one self-contained page')
    .option('--webhook <url>', 'post the summary there as JSON')
    .option('--out <folder>', 'for screenshots, pages, videos and downloads', RESULTS_FOLDER)
    .addOption(forceOption())
    .option('--video', 'film each flow')
    .option('--pictures', 'take a screenshot after each step, for the Markdown export')
    .addOption(
      new Option('--format <name>', "how a script's report is printed (default: json)").choices(['json', 'pretty']),
    )
    .option('--verbose', "print each step, and the app's console and requests")
    .action(async (paths: string[], flags: RunFlags) => {
      const { runCommand } = await import('../run-command.js');
      process.exitCode = await runCommand(expandWildcards(paths), flags);
    });
}
