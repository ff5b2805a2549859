import { Option, type Command } from 'commander';
import { AI_MODES, DEFAULT_AI_TIMEOUT, DEFAULT_MAX_CALLS } from '../../../sdk/model/ai-settings.js';
import { RESULTS_FOLDER } from '../../git-ignore.js';
import { amount, repeated, shard, wholeNumber } from '../option-values.js';
import type { RunFlags } from '../../run/run-plan.js';
import { forceOption, withAppOptions, withBrowserOptions } from '../session-options.js';
import { withReportOptions } from './report.js';
import { expandWildcards } from '../wildcards.js';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description(
      "Run flows in a browser, with real input. It also runs WebCure's scripts and LLM-Web-Pilot's batch files.",
    )
    .argument('<paths...>', 'flow files and folders to search for *.flow.json, or scripts')
    .optionsGroup('App:');
  withAppOptions(command)
    .option('--save-storage-state <file>', 'save cookies and storage after a flow has passed')
    .addOption(
      new Option('--network <source>', "recorded answers the app's calls from the .flow.har beside each flow")
        .choices(['live', 'recorded'])
        .default('live'),
    )
    .option('--live <pattern>', 'with recorded traffic, let these paths or URLs through; may be repeated', repeated)
    .option('--save-traffic', 'after a flow passes, save its calls and their answers beside it, with secrets masked')
    .optionsGroup('Selecting flows:')
    .option('--tag <tag>', 'only flows with this tag; may be repeated', repeated)
    .option('--suite <name>', 'only flows in this suite; may be repeated', repeated)
    .option('--shard <i/n>', 'only the i-th of n equal parts', shard)
    .optionsGroup('Running:')
    .option('--workers <n>', 'flows to run at once', wholeNumber(1, 64), 1)
    .option('--retries <n>', 'how often to retry a failed flow', wholeNumber(0, 10))
    .addOption(
      new Option('--repeat <n>', 'run each flow this often, to tell flaky from broken')
        .argParser(wholeNumber(2, 1000))
        .conflicts('retries'),
    )
    .addOption(
      new Option(
        '--pace <pace>',
        "recorded keeps the person's pauses; fast never tries a failed flow with them",
      ).choices(['fast', 'recorded']),
    );
  withBrowserOptions(command)
    .option('--headed', 'show the browser')
    .option('--cron <schedule>', 'keep running on this schedule, such as "*/15 * * * *"')
    .optionsGroup('Healing:')
    .addOption(new Option('--strict', 'fail a step that would heal').conflicts('update'))
    .option(
      '--update',
      "after a flow passes, save its heals (except a model's picks), fingerprints and changed outcomes in its file",
    )
    .addOption(
      new Option('--learn', 'after a flow passes, save an outcome for each step that has none').conflicts('update'),
    )
    .option('--update-baselines', "after a flow passes, save its screenshots as the visual check's baselines")
    .addOption(new Option('--no-outcomes', "do not check the steps' outcomes").conflicts('learn'))
    .addOption(new Option('--frozen', 'change no flow file, which is the default').conflicts(['update', 'learn']))
    .optionsGroup('AI (set HEAL_AI_BASE_URL, HEAL_AI_MODEL and HEAL_AI_KEY):')
    .addOption(
      new Option('--ai <mode>', 'with full, ask a model when healing finds no element')
        .choices(AI_MODES)
        .default('off'),
    )
    .option(
      '--ai-max-calls <n>',
      'the maximum number of calls, for all flows together',
      wholeNumber(0, 10_000),
      DEFAULT_MAX_CALLS,
    )
    .option('--ai-max-cost <dollars>', 'make no more calls once they have cost this much', amount)
    .option('--ai-timeout <ms>', 'how long a call may take', wholeNumber(100, 600_000), DEFAULT_AI_TIMEOUT)
    .optionsGroup('Reports:');
  withReportOptions(command)
    .option('--webhook <url>', 'POST a JSON summary to this URL')
    .option(
      '--out <folder>',
      'where to save the results, their report, screenshots, videos and downloads',
      RESULTS_FOLDER,
    )
    .addOption(forceOption())
    .option('--no-capture', 'keep no replay for the report')
    .option('--video', 'record a video of each flow')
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
